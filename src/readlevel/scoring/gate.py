"""Decide whether a passage can be given a level at all, and whether it is long enough to trust."""

import re

import numpy as np

from readlevel.core.results import Language
from readlevel.text import tokens as t
from readlevel.text.chinese import HAN
from readlevel.text.passage import Passage, main_script

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "zh": "Chinese"}
UNITS: dict[Language, str] = {"en": "words", "zh": "characters"}
TRUSTED_LENGTH: dict[Language, int] = {"en": 50, "zh": 60}

CLASSICAL = "The text is classical Chinese or classical verse, which the model cannot level."
_OTHER_LANGUAGE = "The text is not English or Chinese prose."
_KANA = re.compile("[\u3041-\u30fa]")
_SENTENCE_END = re.compile(r"[.!?。！？…]")
_CLASSICAL = re.compile("[之乎也矣焉曰兮哉者而其於于则乃吾汝尔皆亦岂遂]")
_MODERN = re.compile("[的了着们这那个吗呢吧啊呀啦哪你她它很把]|什么|怎么|没有")
_CLAUSE = re.compile(f"{HAN.pattern}+")


def refusal(passage: Passage, declared: bool) -> str | None:
    """Why the passage gets no level. A `declared` language may be the lesser part of a text."""
    flags = np.ascontiguousarray(passage.tokens["flags"])
    words, numbers, native, foreign, names = (
        int(np.count_nonzero(flags & kind))
        for kind in (t.WORD, t.NUMBER, t.NATIVE, t.FOREIGN, t.NAME)
    )
    if not words:
        return "There is no text to score."
    if numbers > words / 2:
        return "The text is mostly numbers, not prose."
    if passage.language == "en":
        # One stray word does not make a short sentence foreign.
        outweighs = native >= (foreign - bool(native)) * (0.7 if declared else 1.2)
        readable = outweighs and names <= max(0.75 * words, 3)
    else:
        readable = native > words / 5 and len(_KANA.findall(passage.text)) <= passage.length / 8
    script = main_script(passage.text) if declared else passage.language
    if script != passage.language and (not readable or native < words / 4):
        return f"The text is not {LANGUAGE_NAMES[passage.language]}."
    if not readable:
        return _OTHER_LANGUAGE
    if words < 3 and not _SENTENCE_END.search(passage.normalised):
        return "There is no running prose to score."
    return None


def shortness(passage: Passage) -> str | None:
    language = passage.language
    if passage.length >= TRUSTED_LENGTH[language]:
        return None
    return (
        f"Too little text to trust: {passage.length} of the {TRUSTED_LENGTH[language]} "
        f"{UNITS[language]} needed."
    )


def is_classical(passage: Passage) -> bool:
    """Few modern particles or compounds, and old particles, even lines or rare characters."""
    if passage.language != "zh":
        return False
    text, length = passage.normalised, passage.length
    modern = len(_MODERN.findall(text))
    if length < 20 or modern > length / 22:
        return False
    words = passage.tokens[passage.has(t.NATIVE)]
    compounds = words["size"][(words["size"] > 1) & (words["zipf"] >= 400)].sum() / length
    uncommon = float(np.mean(words["part_zipf"] < 500))
    if compounds <= 0.15 and uncommon >= 0.15 and _is_lyric(text, length):
        return True
    if modern > length / 45 or compounds > 0.3:
        return False
    clauses = [len(clause) for clause in _CLAUSE.findall(text)]
    even = max(clauses.count(5), clauses.count(7)) >= max(4, 0.65 * len(clauses))
    particles = len(_CLASSICAL.findall(text)) / length
    literary = uncommon > 0.1 and particles > 0 and not modern
    return particles > 0.05 or (even and modern <= length / 100) or (literary and length >= 40)


def _is_lyric(text: str, length: int) -> bool:
    """Short uneven lines, as in Song lyrics, without the repetition of a nursery rhyme."""
    clauses = _CLAUSE.findall(text)
    varied = len(set("".join(clauses))) >= min(0.7 * length, 150)
    return length >= 25 and "的" not in text and length <= 7.5 * len(clauses) and varied
