"""English text with no label on CLEAR's scale, for one model to label and the next to learn."""

import os
import random
import re
from functools import cache
from pathlib import Path

from benchmarks.common import WORK, corpus
from readlevel.text.passage import Passage, analyse
from readlevel.text.windows import window_ranges

NLTK_DATA = Path(os.environ.get("NLTK_DATA", WORK / "nltk_data"))
CEFR = ("A1", "A2", "B1", "B2", "C1", "C2")


def pages(text: str) -> list[Passage]:
    passage = analyse(text, "en")
    return [analyse(" ".join(p.sentences), "en") for p in passage.slices(window_ranges(passage))]


def _shingles(text: str) -> set[str]:
    words = re.findall("[a-z]+", text.lower())
    return {" ".join(words[start : start + 10]) for start in range(len(words) - 9)}


@cache
def _held_out() -> set[str]:
    return set().union(*(_shingles(row["text"]) for row in corpus("clear", "dev", "test")))


def unseen(passages: list[Passage]) -> list[Passage]:
    """Without any that share ten words in a row with CLEAR's dev or test passages."""
    return [p for p in passages if _held_out().isdisjoint(_shingles(p.text))]


def public_domain_pages(per_book: int) -> list[Passage]:
    """From NLTK's selection of Project Gutenberg, verse included, and the inaugural addresses."""
    books = sorted((NLTK_DATA / "corpora" / "gutenberg").glob("*.txt"))
    speeches = sorted((NLTK_DATA / "corpora" / "inaugural").glob("*.txt"))
    # These four have verse numbers or the spelling of the First Folio.
    texts = [b.read_text("latin-1") for b in books if not b.name.startswith(("bible", "shake"))]
    texts.append("\n\n".join(speech.read_text("latin-1") for speech in speeches))
    rng = random.Random(0)
    samples = (rng.sample(found, min(per_book, len(found))) for found in map(pages, texts))
    return unseen([page for sample in samples for page in sample])


def corpus_pages(name: str) -> list[tuple[Passage, object]]:
    """Each page of a corpus's training texts, with its text's level."""
    rows = corpus(name, "train")
    return [(page, row["level"]) for row in rows for page in unseen(pages(row["text"]))]
