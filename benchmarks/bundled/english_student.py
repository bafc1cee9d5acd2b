"""The English encoder: MiniLM fine-tuned on CLEAR, both CEFR corpora and the teacher's labels."""

import random

import numpy as np
import torch

from benchmarks.bundled import teacher
from benchmarks.bundled.english_texts import CEFR, corpus_pages, public_domain_pages
from benchmarks.bundled.names import names_in, renamed
from benchmarks.bundled.network import similar_batches
from benchmarks.bundled.student import Example, Student, dev_report, train
from benchmarks.common import WORK, Row, corpus
from readlevel.text.passage import analyse

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CLEAR, CEFR_TEXT, CEFR_SENTENCE = range(3)
# The share of the teacher's pages in each epoch; CLEAR's own labels have the last word.
TAUGHT_SHARES = (1.0, 1.0, 0.3)


def difficulty(easiness: float) -> float:
    return teacher.CLEAR_MEAN - easiness


def cefr_difficulty(rank: float) -> float:
    return 0.6 * (rank - 2.8)


def sentence_difficulty(row: Row) -> float:
    return 0.9 * ((CEFR.index(row["level"]) + CEFR.index(row["second_rater"])) / 2 - 2.5)


def taught_examples() -> list[Example]:
    pages = [
        (page, {CEFR_TEXT: cefr_difficulty(CEFR.index(level))})
        for page, level in corpus_pages("cefr_texts")
    ]
    others = [page for name in ("commoncore", "storybooks") for page, _ in corpus_pages(name)]
    pages += [(page, {}) for page in others + public_domain_pages(110)]
    saved = WORK / "teacher-labels.npy"
    if not saved.exists():
        np.save(saved, teacher.train()([page for page, _ in pages]))
    return [
        Example([page], {**labels, CLEAR: difficulty(float(easiness))})
        for (page, labels), easiness in zip(pages, np.load(saved), strict=True)
    ]


def build() -> Student:
    taught = taught_examples()
    torch.manual_seed(0)
    rng = random.Random(0)
    clear, dev = (
        [
            Example([analyse(row["text"], "en")], {CLEAR: difficulty(row["easiness"])})
            for row in corpus("clear", split)
        ]
        for split in ("train", "dev")
    )
    sentences = [
        Example([analyse(row["text"], "en")], {CEFR_SENTENCE: sentence_difficulty(row)})
        for row in corpus("cefr_sentences", "train")
    ]
    names = [name for example in clear + taught for name in names_in(example.crops[0])]

    def size(example: Example) -> int:
        return len(example.crops[0].normalised)

    def epoch(pages: list[Example]) -> list[list[Example]]:
        passages = [
            Example([renamed(e.crops[0], names, rng)], e.labels) if rng.random() < 0.3 else e
            for e in clear + pages
        ]
        batches = similar_batches(passages, 12, size, rng)
        batches += similar_batches(sentences, 64, size, rng)
        return rng.sample(batches, len(batches))

    shares = (rng.sample(taught, round(share * len(taught))) for share in TAUGHT_SHARES)
    batches = [batch for pages in shares for batch in epoch(pages)]
    student = Student(ENCODER, 6, 0, 3, [example.crops[0] for example in clear + taught])
    train(student, batches, 1.5e-4, "student-en", lambda: dev_report(student, dev), kept_share=0.55)
    return student
