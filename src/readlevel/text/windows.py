"""The stretches of a passage that an encoder reads at a time."""

from collections.abc import Sequence
from typing import TypeVar

from readlevel.core.results import Language
from readlevel.text.passage import Passage

Item = TypeVar("Item")

WINDOW_LENGTH: dict[Language, int] = {"en": 180, "zh": 140}
_MOST_CHARACTERS: dict[Language, int] = {"en": 4000, "zh": 1000}


def window_ranges(passage: Passage) -> list[tuple[int, int]]:
    """Runs of whole sentences, of about equal length, that cover the passage."""
    return passage.even_ranges(max(1, round(passage.length / WINDOW_LENGTH[passage.language])))


def windows(passage: Passage) -> list[str]:
    """The text of each window. Only an endless sentence is cut."""
    space = " " if passage.language == "en" else ""
    most = _MOST_CHARACTERS[passage.language]
    texts = (space.join(passage.sentences[first:last]) for first, last in window_ranges(passage))
    return [text[start : start + most] for text in texts for start in range(0, len(text), most)]


def spread(items: Sequence[Item], most: int) -> Sequence[Item]:
    """All the items, or `most` of them at even steps."""
    if len(items) <= most:
        return items
    return [items[(2 * step + 1) * len(items) // (2 * most)] for step in range(most)]
