"""The `fast` models: word weights learnt from the labels and from larger models' scores."""

import random
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import Ridge

from benchmarks.bundled import english_student as en
from benchmarks.bundled.chinese_scales import graded
from benchmarks.bundled.chinese_student import CMT, difficulty
from benchmarks.bundled.english_scales import passages_of
from benchmarks.bundled.linear import design, fit_words, vector
from benchmarks.common import corpus
from readlevel.features.core import TokenRun, core_features
from readlevel.models.encoder import Encoder
from readlevel.text.passage import Passage

_CHINESE_PAGE = 400


def english(encoder: Encoder, vectors: np.ndarray) -> np.ndarray:
    """The counterpart of each of the student's vectors."""
    clear, rated = corpus("clear", "train"), corpus("cefr_sentences", "train")
    taught = en.taught_examples()
    pages = [example.crops[0] for example in taught]
    difficulties = [en.difficulty(row["easiness"]) for row in clear]
    difficulties += [example.labels[en.CLEAR] for example in taught]
    weights = np.where(np.arange(len(difficulties)) < len(clear), 1, 0.7)
    levels = design(pages, encoder) @ vectors[:, en.CEFR_TEXT]

    loose = random.Random(0).sample([s for page in pages for s in page.each_sentence()], 15_000)
    labels = [
        *map(en.sentence_difficulty, rated),
        *design(loose, encoder) @ vectors[:, en.CEFR_SENTENCE],
    ]
    sentences = passages_of(rated) + loose
    return np.column_stack(
        [
            fit_words(passages_of(clear) + pages, np.array(difficulties), weights, (0.4, 5, 9)),
            fit_words(pages, levels, np.ones(len(pages)), (0.1, 5, 5)),
            fit_words(
                sentences,
                np.array(labels),
                np.where(np.arange(len(labels)) < len(rated), 1, 0.5),
                (0.1, 1.5, 1),
            ),
        ]
    )


def _pages(
    texts: Sequence[tuple[Passage, int]], weight: float
) -> list[tuple[Passage, float, float]]:
    """Pages, so that nothing can be learnt from length, which share their text's weight."""
    found = []
    for passage, grade in texts:
        pages = passage.slices(passage.even_ranges(max(1, round(passage.length / _CHINESE_PAGE))))
        found += [(page, difficulty(grade), weight / len(pages)) for page in pages]
    return found


def chinese(encoder: Encoder, vectors: np.ndarray) -> np.ndarray:
    """CMT's pages keep their grades. CMER's scale is another, so the student labels its pages."""
    readers = [page for page, _, _ in _pages(graded("cmer", "train", "dev"), 1)]
    readers = random.Random(0).sample(readers, 3000)
    taught = design(readers, encoder) @ vectors[:, CMT]
    examples = _pages(graded("cmt", "train"), 1) + [
        (p, label, 0.5) for p, label in zip(readers, taught, strict=True)
    ]
    pages, labels, weights = zip(*examples, strict=True)
    return fit_words(pages, np.array(labels), np.array(weights), (0.1, 8, 5))[:, None]


def chinese_ensemble(encoder: Encoder, vectors: np.ndarray, words: np.ndarray) -> np.ndarray:
    """The student's own output, a ridge on whole texts in place of its crops, and `fast`."""
    passages, grades = zip(*graded("cmt", "train"), strict=True)
    features = core_features(TokenRun(passages))
    inputs = np.hstack([features, encoder.pool(passages, most_windows=10)[0]])
    weights = Ridge(3000).fit(inputs / inputs.std(0), grades).coef_ / inputs.std(0)
    refitted = vector(0, *np.split(weights, [features.shape[1]]))
    return np.column_stack([vectors[:, CMT], refitted, np.pad(words[:, 0], (0, encoder.width))])
