"""Agreement between labels and predictions, with confidence intervals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from readlevel.core.scale import Scale
from readlevel.features.core import Floats

Indices = NDArray[np.intp]
Metrics = dict[str, float | None]

_RESAMPLES = 300


@dataclass(frozen=True)
class Outcomes:
    """Labels and what was predicted for them, a row for each text."""

    scale: Scale
    values: Floats
    scores: Floats
    ranks: Indices | None = None
    """The predicted levels, where they are not simply those nearest to `scores`."""
    covered: NDArray[np.bool_] | None = None

    @property
    def true_ranks(self) -> Indices:
        return np.searchsorted(self.scale.boundaries, self.values)

    @property
    def predicted_ranks(self) -> Indices:
        nearest = np.searchsorted(self.scale.boundaries, self.scores, side="right")
        return nearest if self.ranks is None else self.ranks

    def __getitem__(self, rows: Indices | NDArray[np.bool_]) -> "Outcomes":
        ranks = None if self.ranks is None else self.ranks[rows]
        covered = None if self.covered is None else self.covered[rows]
        return Outcomes(self.scale, self.values[rows], self.scores[rows], ranks, covered)


def confusion(truth: Indices, predicted: Indices, levels: int) -> Indices:
    return np.bincount(truth * levels + predicted, minlength=levels**2).reshape(levels, levels)


def quadratic_kappa(truth: Indices, predicted: Indices) -> float:
    by_chance = truth.var() + predicted.var() + (truth.mean() - predicted.mean()) ** 2
    return float(1 - np.mean((truth - predicted) ** 2) / by_chance) if by_chance else np.nan


def macro_f1(truth: Indices, predicted: Indices) -> float:
    table = confusion(truth, predicted, max(truth.max(), predicted.max()) + 1)
    mentions = table.sum(0) + table.sum(1)
    return float(np.mean(2 * table.diagonal()[mentions > 0] / mentions[mentions > 0]))


def correlation(a: Floats, b: Floats) -> float:
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else np.nan


def measure(outcomes: Outcomes) -> Metrics:
    """None stands for a metric that these texts leave undefined."""
    values, scores = outcomes.values, outcomes.scores
    if outcomes.scale.levels:
        truth, predicted = outcomes.true_ranks, outcomes.predicted_ranks
        found = {
            "accuracy": np.mean(truth == predicted),
            "adjacent_accuracy": np.mean(np.abs(truth - predicted) <= 1),
            "macro_f1": macro_f1(truth, predicted),
            "quadratic_kappa": quadratic_kappa(truth, predicted),
            "mean_absolute_error": np.mean(
                np.abs(np.take(outcomes.scale.values, predicted) - values)
            ),
        }
    else:
        found = {
            "rmse": np.sqrt(np.mean((scores - values) ** 2)),
            "pearson": correlation(values, scores),
            "mean_absolute_error": np.mean(np.abs(scores - values)),
        }
    found["spearman"] = correlation(rankdata(values), rankdata(scores))
    if outcomes.covered is not None:
        found["interval_coverage"] = np.mean(outcomes.covered)
    return {
        name: None if np.isnan(value) else round(float(value), 4) for name, value in found.items()
    }


def resamples(groups: Indices) -> list[Indices]:
    """Bootstrap samples of rows, drawing whole groups because their texts are not independent."""
    rng = np.random.default_rng(0)
    owners = np.unique(groups, return_inverse=True)[1]
    count, rows = owners.max() + 1, np.arange(len(groups))
    draws = (
        np.bincount(rng.integers(count, size=count), minlength=count) for _ in range(_RESAMPLES)
    )
    return [np.repeat(rows, times[owners]) for times in draws]


def confidence_intervals(outcomes: Outcomes, groups: Indices) -> dict[str, list[float]]:
    """The 95% bootstrap interval of each metric."""
    samples = [measure(outcomes[rows]) for rows in resamples(groups)]
    defined = {name: [v for s in samples if (v := s[name]) is not None] for name in samples[0]}
    return {
        name: np.quantile(v, [0.025, 0.975]).round(4).tolist() for name, v in defined.items() if v
    }
