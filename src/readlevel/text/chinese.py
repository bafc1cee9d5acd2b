"""Chinese sentences and words, in simplified characters whatever the source uses."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from operator import ne

from readlevel.text import tokens as t
from readlevel.text.blocks import Span, blocks
from readlevel.text.lexicon import table

HAN = re.compile("[〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]")

_CLOSERS = "”’」』）)》】"
_STOP = re.compile(
    r"([。！？!?｡…](?:\s*+[。！？!?｡…])*+|[.．]++(?![0-9a-zA-Z０-９]))"
    rf"((?:\s*+[{_CLOSERS}])*+)(\s*+[\"'])?"
)
_SENTENCE_MARK = re.compile(r"[。！？，!?,…]|\.\.\.")
_QUOTES = re.compile("[“”‘’「」『』'〝〞]")
_INVISIBLE = re.compile("[\u200b\u200c\u200d\u2060\ufeff\xad]")
_LAYOUT_SPACE = re.compile(r"(?<![A-Za-z\s])\s++|(?<!\s)\s++(?![A-Za-z])|[\r\n]++")
_UNENCODABLE = re.compile("[\ud800-\udfff]")
_ELLIPSIS = re.compile(r"\.{2,}")
_FULL_STOP = re.compile(r"\.(?![0-9a-zA-Z])")
_FULL_WIDTH = tuple(zip(",!?:;()妳祢牠", "，！？：；（）你你它", strict=True))
_UNKNOWN_CHARACTER = "0 14"


def split_sentences(text: str) -> Iterator[Span]:
    for start, end in blocks(text, 10, _runs_on):
        quotes, counted = {'"': 0, "'": 0}, start
        for stop in _STOP.finditer(text, start, end):
            if not _ends_sentence(text, start, stop, end):
                continue
            cut = stop.end(2)
            if stop[3]:
                # A straight quote closes this sentence if one is open, and else opens the next.
                for quote in quotes:
                    quotes[quote] += text.count(quote, counted, cut)
                counted = cut
                cut = stop.end() if quotes[stop[3][-1]] % 2 else cut
            yield start, cut
            start = cut
        yield start, end


def _runs_on(line: str, following: str) -> bool:
    return line[-1] in "，、,；“「" or following[0] in _CLOSERS + '"，。、！？…'


def _ends_sentence(text: str, start: int, stop: re.Match[str], end: int) -> bool:
    marks = "".join(stop[1].split())
    if text[stop.end() : stop.end() + 1] in ("，", "、", ",", "的") and stop.end() < end:
        return False
    if marks in (".", "．"):
        return HAN.match(text, max(0, stop.start() - 1)) is not None
    if marks.strip("….．"):
        return True
    # An ellipsis ends a sentence after a whole clause; after a few characters it is a hesitation.
    clause = _SENTENCE_MARK.split(
        "".join(text[max(start, stop.start() - 24) : stop.start()].split())
    )
    return len(HAN.findall(clause[-1].rpartition("：")[2])) > 4


def normalise(text: str) -> str:
    text = _to_simplified(_LAYOUT_SPACE.sub("", _INVISIBLE.sub("", text)))
    text = _ELLIPSIS.sub("…", unicodedata.normalize("NFKC", _QUOTES.sub('"', text)))
    for narrow, wide in _FULL_WIDTH:
        text = text.replace(narrow, wide)
    return _FULL_STOP.sub("。", text)


def as_written(text: str, words: list[str]) -> list[str]:
    """Simplified words, spelt as the text spells them."""
    simplified = _to_simplified(text)
    if simplified == text or len(simplified) != len(text):
        return words
    found = ((word, simplified.find(word)) for word in words)
    return [word if start < 0 else text[start : start + len(word)] for word, start in found]


def _to_simplified(text: str) -> str:
    # Taiwan's table also turns 著 into 着, but it would damage text that is already simplified.
    # OpenCC works on C strings, which end at the separator.
    text = _UNENCODABLE.sub(" ", text).replace(t.SEPARATOR, "\1")
    simplified = _converter("t2s")(text)
    if simplified != text and sum(map(ne, simplified, text)) > len(text) / 25:
        simplified = _converter("tw2s")(text)
    return simplified.replace("\1", t.SEPARATOR)


@cache
def _converter(name: str) -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(name).convert
    return convert


def split_tokens(normalised: str) -> list[str]:
    import rjieba

    tokens: list[str] = rjieba.cut(normalised, False)
    return tokens


def word_of(token: str) -> str:
    return token if any(map(str.isalnum, token)) else ""


def character(han: str) -> tuple[int, int]:
    """A character's frequency, in hundredths of a Zipf unit, and its strokes."""
    zipf, strokes = table("han").get(han, _UNKNOWN_CHARACTER).split(" ")
    return int(zipf), int(strokes)


@lru_cache(maxsize=1 << 18)
def describe(token: str) -> bytes:
    characters = HAN.findall(token)
    if characters:
        frequencies, strokes = zip(*map(character, characters), strict=True)
        rarest = min(frequencies)
        part = "-" + characters[frequencies.index(rarest)]
        zipf = int(table("zh").get(token, 0))
        return t.pack(t.WORD | t.NATIVE, token, part, zipf, rarest, len(characters), sum(strokes))
    if not word_of(token):
        return t.pack(t.punctuation_flags(token))
    if token[0].isdigit():
        return t.pack(t.WORD | t.NUMBER, "0")
    return t.pack(t.WORD | t.NAME, "A")
