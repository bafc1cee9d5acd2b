"""Trivial things that give a label away, and so flatter any accuracy measured on the data."""

import re

import numpy as np
from scipy.stats import rankdata

from readlevel.evaluation.dataset import Dataset
from readlevel.evaluation.metrics import correlation

_TELLING_CORRELATION = 0.7
_TELLING_GAP = 0.4


def giveaways(dataset: Dataset) -> list[str]:
    found = []
    by_length = correlation(rankdata(dataset.lengths), rankdata(dataset.values))
    if abs(by_length) >= _TELLING_CORRELATION:
        found.append(
            f"Length alone nearly gives the label away (rank correlation {by_length:.2f}). "
            "A model may misjudge excerpts, and texts of unusual length for their level."
        )
    for rank, level in enumerate(dataset.scale.levels):
        own = dataset.ranks == rank
        name = re.compile(rf"(?<![a-z0-9]){re.escape(level)}(?![a-z0-9])", re.IGNORECASE)
        named = np.array([name.search(passage.text) is not None for passage in dataset.passages])
        if 2 < own.sum() < len(own) and named[own].mean() - named[~own].mean() >= _TELLING_GAP:
            found.append(
                f"The level's name '{level}' is in {named[own].mean():.0%} of its own texts and "
                f"{named[~own].mean():.0%} of the others, which gives the label away. "
                "Remove it from the texts."
            )
    return found
