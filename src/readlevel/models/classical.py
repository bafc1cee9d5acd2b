"""Scoring with the classical baselines, from plain arrays in place of pickled estimators."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

from readlevel.features.core import Floats
from readlevel.features.sets import measure_features
from readlevel.models.estimates import softmax
from readlevel.models.linear import WEIGHTS
from readlevel.models.manifest import Features, Manifest, Runtime
from readlevel.models.predictor import MOST_WINDOWS, Files, Predictions
from readlevel.text.passage import Passage

Arrays = Mapping[str, NDArray[Any]]


def _logistic(arrays: Arrays, x: Floats) -> Floats:
    return softmax(x @ arrays["weights"] + arrays["bias"])


def _naive_bayes(arrays: Arrays, x: Floats) -> Floats:
    variances = arrays["variances"]
    distances = ((x[:, None] - arrays["means"]) ** 2 / variances + np.log(variances)).sum(2)
    return softmax(np.log(arrays["priors"]) - distances / 2)


def _svm(arrays: Arrays, x: Floats) -> Floats:
    """One against one: each pair of levels casts a vote, and the margins break ties."""
    vectors, classes = arrays["vectors"], len(arrays["ranks"])
    distances = (x**2).sum(1)[:, None] - 2 * x @ vectors.T + (vectors**2).sum(1)
    margins = np.exp(-arrays["gamma"] * distances) @ arrays["weights"] + arrays["bias"]
    votes, sums = np.zeros((2, len(x), classes))
    for margin, (first, second) in zip(margins.T, combinations(range(classes), 2), strict=True):
        votes[np.arange(len(x)), np.where(margin >= 0, first, second)] += 1
        sums[:, first] += margin
        sums[:, second] -= margin
    return softmax(votes + sums / (3 * (np.abs(sums) + 1)))


def _random_forest(arrays: Arrays, x: Floats) -> Floats:
    """All the trees share one table of nodes, in which a leaf is its own child."""
    nodes = np.tile(arrays["roots"], (len(x), 1))
    for _ in range(min(int(arrays["depth"][0]), len(arrays["children"]))):
        values = np.take_along_axis(x.astype(np.float32), arrays["features"][nodes], 1)
        nodes = arrays["children"][nodes, (values > arrays["thresholds"][nodes]).astype(int)]
    shares: Floats = arrays["shares"][nodes].mean(1)
    return shares


KINDS: dict[str, Callable[[Arrays, Floats], Floats]] = {
    "logistic": _logistic,
    "svm": _svm,
    "random-forest": _random_forest,
    "naive-bayes": _naive_bayes,
}


@dataclass(frozen=True)
class ClassicalPredictor:
    kind: str
    arrays: Arrays
    values: Sequence[float]
    features: Features
    settings: Mapping[str, Any]
    runtime: Runtime = "classical"

    def predict(self, passages: Sequence[Passage], most_windows: int = MOST_WINDOWS) -> Predictions:
        x = (measure_features(self.features.sets, passages) - self.arrays["centre"]) / self.arrays[
            "spread"
        ]
        # A level that had no training text, or no vote, keeps a trace of probability.
        shares = np.full((len(x), len(self.values)), 1e-4)
        shares[:, self.arrays["ranks"]] += KINDS[self.kind](self.arrays, x)
        return Predictions.of_outputs(
            np.log(shares / shares.sum(1, keepdims=True)), self.values, {}
        )

    def files(self) -> Files:
        return {WEIGHTS: save({name: np.ascontiguousarray(a) for name, a in self.arrays.items()})}

    @classmethod
    def from_files(cls, manifest: Manifest, files: Files) -> Self:
        arrays, values = load(files[WEIGHTS]), manifest.scales[0].values
        return cls(manifest.recipe, arrays, values, manifest.features, manifest.settings)
