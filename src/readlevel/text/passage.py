"""A text cut into sentences and words: what every feature and model reads."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from readlevel.core.results import Language
from readlevel.text import chinese, english
from readlevel.text import tokens as t
from readlevel.text.blocks import Span


class Rules(Protocol):
    """What a language's module provides."""

    def split_sentences(self, text: str) -> Iterator[Span]: ...
    def normalise(self, text: str) -> str: ...
    def split_tokens(self, normalised: str) -> list[str]: ...
    def word_of(self, token: str) -> str: ...
    def describe(self, token: str, /) -> bytes: ...


RULES: dict[Language, Rules] = {"en": english, "zh": chinese}

_HAS_WORD = re.compile(r"[^\W_]")
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\0-\x08\x0e-\x1f\ufeff\ud800-\udfff]")
_LATIN_WORD = re.compile(r"[^\W\d_\u2e80-\U000323af]+|[\uac00-\ud7af]")


@dataclass(frozen=True, eq=False)
class Passage:
    language: Language
    text: str
    spans: list[Span]
    """Where each sentence stands in `text`."""
    normalised: str
    """The sentences with layout and typography evened out, each followed by the separator."""
    tokens: t.Tokens

    @cached_property
    def sentences(self) -> list[str]:
        return [" ".join(part.split()) for part in self.normalised.split(t.SEPARATOR)[:-1]]

    @cached_property
    def length(self) -> int:
        """Words in English, Han characters in Chinese."""
        if self.language == "zh":
            return int(self.tokens["size"].sum())
        return int(np.count_nonzero(self.has(t.WORD)))

    @cached_property
    def token_starts(self) -> NDArray[np.intp]:
        """The index in `tokens` at which each sentence starts, and then their end."""
        return np.concatenate(([0], np.flatnonzero(self.has(t.SENTENCE_END)) + 1))

    def has(self, flags: int) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self.tokens["flags"] & flags != 0
        return found

    def words(self) -> list[str]:
        """The word in each of `tokens`; an empty string for bare punctuation."""
        rules = RULES[self.language]
        return list(map(rules.word_of, rules.split_tokens(self.normalised)))

    def slices(self, ranges: Iterable[Span]) -> list["Passage"]:
        """Passages of the given runs of sentences, with offsets into the same text."""
        parts, starts = self.normalised.split(t.SEPARATOR), self.token_starts
        return [
            Passage(
                self.language,
                self.text,
                self.spans[first:last],
                t.SEPARATOR.join([*parts[first:last], ""]),
                self.tokens[starts[first] : starts[last]],
            )
            for first, last in ranges
        ]

    def each_sentence(self) -> list["Passage"]:
        return self.slices((index, index + 1) for index in range(len(self.spans)))

    def even_ranges(self, count: int) -> list[Span]:
        """At most `count` runs of sentences, of about equal length, that cover the passage."""
        starts = self.token_starts
        marks = np.linspace(0, starts[-1], min(count, len(self.spans)) + 1)
        cuts = np.unique(np.searchsorted((starts[:-1] + starts[1:]) / 2, marks)).tolist()
        return list(pairwise(cuts))


def main_script(text: str) -> Language:
    """Chinese if Han characters outnumber the words in alphabets."""
    if text.isascii() or not chinese.HAN.search(text):
        return "en"
    han = len(text) - len(chinese.HAN.sub("", text))
    return "zh" if han >= len(_LATIN_WORD.findall(text)) else "en"


def analyse(text: str, language: Language | None = None) -> Passage:
    language = language or main_script(text)
    rules = RULES[language]
    printable = _UNPRINTABLE.sub(lambda match: " " * len(match[0]), text)
    spans, sentences = [], []
    for start, end in rules.split_sentences(printable):
        padded = printable[start:end]
        if _HAS_WORD.search(padded):
            sentence = padded.lstrip()
            spans.append((end - len(sentence), end))
            sentences.append(sentence)
    normalised = rules.normalise(f" {t.SEPARATOR} ".join([*sentences, ""]))
    rows = b"".join(map(rules.describe, rules.split_tokens(normalised)))
    return Passage(language, text, spans, normalised, np.frombuffer(rows, t.TOKEN))
