"""Parts of speech for our own sentences: spaCy's in English, and jieba's in Chinese."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from readlevel.core.errors import UsageError, needs_extra
from readlevel.text.passage import Passage

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_MODEL = "en_core_web_sm"
# The parser needs memory in proportion to its input, so an endless sentence goes in pieces.
_MOST_CHARACTERS = 20_000
# jieba's dictionary files the commonest adverb among its leftovers.
_RETAGGED = {"很": "d"}


class Tagged(NamedTuple):
    word: str
    part_of_speech: str
    morphology: str = ""


@cache
def _parser() -> "Language":
    with needs_extra("train"):
        import spacy
    try:
        return spacy.load(_MODEL, exclude=["ner", "lemmatizer"])
    except OSError as error:
        raise UsageError(
            f"This needs spaCy's English model: python -m spacy download {_MODEL}"
        ) from error


def parse_english(passage: Passage) -> Iterator["Doc"]:
    starts = ((s, start) for s in passage.sentences for start in range(0, len(s), _MOST_CHARACTERS))
    return iter(
        _parser().pipe((s[start : start + _MOST_CHARACTERS] for s, start in starts), batch_size=64)
    )


def tagged_sentences(passage: Passage) -> list[list[Tagged]]:
    if passage.language == "en":
        return [
            [Tagged(t.text, t.pos_, str(t.morph)) for t in doc] for doc in parse_english(passage)
        ]
    import rjieba

    return [
        [Tagged(word, _RETAGGED.get(word, tag)) for word, tag in rjieba.tag(sentence, False)]
        for sentence in passage.sentences
    ]
