"""The `core` set, which the bundled models use, and the `length` set, which they must not.

Every core feature is a mean over a passage's words, so none grows or shrinks with its length.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from readlevel.core.results import Language
from readlevel.text import tokens as t
from readlevel.text.passage import Passage, analyse

Floats = NDArray[np.float64]

FEATURE_VERSION = 1
"""Saved models name this. A change to any value below needs a new version beside the old one."""

LENGTH_NAMES = ("log_length", "log_sentences")
_LONGEST_SENTENCE = 90
_LOOK_BACK = 50
_MARKS = {
    "names": t.NAME,
    "numbers": t.NUMBER,
    "commas": t.COMMA,
    "colons": t.COLON,
    "quotes": t.QUOTE,
    "asides": t.ASIDE,
    "exclamations": t.EXCLAMATION,
    "sentence_ends": t.SENTENCE_END,
}


class TokenRun:
    """The tokens of several passages of one language, end to end, to be measured at once."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.language = passages[0].language
        self.tokens = np.frombuffer(b"".join(p.tokens.data for p in passages), t.TOKEN)
        self.sizes = np.array([len(passage.tokens) for passage in passages])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.flags = np.ascontiguousarray(self.tokens["flags"])
        self.is_word = self.has(t.WORD)
        self._words = np.maximum(self._total(self.is_word), 1)

    def has(self, flags: int) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self.flags & flags != 0
        return found

    def per_word(self, values: NDArray[np.generic]) -> Floats:
        """Each passage's sum of a value of each token, over its number of words."""
        means: Floats = (self._total(values).T / self._words).T
        return means

    def _total(self, values: NDArray[np.generic]) -> Floats:
        totals: Floats = np.add.reduceat(values, self.starts, dtype=np.float64)
        return totals


def core_features(run: TokenRun) -> Floats:
    return np.column_stack([run.per_word(values) for _, values in _columns(run)])


@cache
def core_names(language: Language) -> tuple[str, ...]:
    return tuple(name for name, _ in _columns(TokenRun([analyse("1", language)])))


def length_features(passages: Sequence[Passage]) -> Floats:
    return np.log1p([(passage.length, len(passage.spans)) for passage in passages])


def _columns(run: TokenRun) -> Iterator[tuple[str, NDArray[np.generic]]]:
    word = run.is_word
    # Names and numbers count as plain short words, so that swapping them changes nothing.
    plain = word & ~run.has(t.NAME | t.NUMBER)
    rarity = np.where(plain, 7 - np.clip(run.tokens["zipf"], 150, 700) / np.float32(100), 2 * word)
    size = np.where(plain, np.minimum(run.tokens["size"], 16), word * np.uint8(3))
    beats = run.tokens["beats"] * plain
    yield "rarity", rarity
    yield "rarity_squared", rarity * rarity
    for zipf in (3, 4, 5):
        yield f"words_under_zipf_{zipf}", rarity > 7 - zipf
    yield "word_length", size
    if run.language == "en":
        yield "long_words", size >= 7
        yield "very_long_words", size >= 10
        yield "extra_syllables", np.clip(beats, 1, 7) - 1
        yield "polysyllables", beats >= 3
        yield "unfamiliar_words", run.has(t.UNFAMILIAR)
    else:
        character = plain * (7 - np.clip(run.tokens["part_zipf"], 250, 700) / np.float32(100))
        yield "character_rarity", character
        yield "uncommon_characters", character > 2
        yield "rare_characters", character > 2.7
        yield "single_character_words", size == 1
        yield "four_character_words", size == 4
        yield "strokes", beats
    for name, flag in _MARKS.items():
        yield name, run.has(flag)
    sentence = _stretch_lengths(run, t.SENTENCE_END)
    yield "log_sentence_length", np.log(sentence) * word
    yield "long_sentences", (sentence > 25) & word
    yield "log_clause_length", np.log(_stretch_lengths(run, t.SENTENCE_END | t.COMMA)) * word
    repeated = plain & (_distance_back(run) <= _LOOK_BACK)
    yield "repeated_words", repeated
    yield "repeated_content_words", repeated & (rarity > 1.5)


def _stretch_lengths(run: TokenRun, ending: int) -> NDArray[np.float32]:
    """For each token, the words in its sentence or clause."""
    ends = np.flatnonzero(run.has(ending))
    words = np.diff(np.cumsum(run.is_word)[ends], prepend=0)
    lengths = np.clip(words, 1, _LONGEST_SENTENCE).astype(np.float32)
    return np.repeat(lengths, np.diff(ends, prepend=-1))


def _distance_back(run: TokenRun) -> NDArray[np.int64]:
    """Tokens since the same word, with the passage read as a ring so that its start is no rarer."""
    count = len(run.flags)
    owner = np.repeat(np.arange(len(run.sizes)), run.sizes)
    word, position = np.divmod(
        np.sort((owner * t.KEY_SPACE + run.tokens["keys"][:, 0]) * count + np.arange(count)), count
    )
    first = np.flatnonzero(np.diff(word, prepend=-1))
    last = np.append(first[1:], count) - 1
    gaps = np.diff(position, prepend=0)
    around = position[first] - position[last] + run.sizes[owner[position[first]]]
    gaps[first] = np.where(first == last, _LOOK_BACK + 1, around)
    distance = np.empty(count, np.int64)
    distance[position] = gaps
    return distance
