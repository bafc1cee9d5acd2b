"""From sums of difficulty to scores on a scale, fitted on texts that the sums never saw."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import least_squares

from benchmarks.bundled.linear import design
from readlevel.core.scale import Scale
from readlevel.models.encoder import Encoder
from readlevel.text.passage import Passage
from readlevel.training.heads import Head, fit_head

Fit = Callable[[np.ndarray, np.ndarray], Head]


def mix(sums: np.ndarray, values: np.ndarray, scale: Scale, penalty: float) -> Head:
    """A head on the columns of `sums`, held close to their plain mean by the penalty."""
    standard = np.diag(1 / sums.std(0))
    basis = np.column_stack([10 * standard.mean(1), standard])
    head = fit_head((sums - sums.mean(0)) @ basis, values, scale, penalty)
    weights = basis @ head.weights
    return Head(weights, head.link + np.array([[sums.mean(0) @ weights], [0]]))


def equate(sums: np.ndarray, grades: np.ndarray, least: float, most: float) -> np.ndarray:
    """A smooth rising link that gives the sums the spread of the grades.

    Regression would pull every text towards the middle grades. The curve is straight at the top
    and flattens towards `least`; it also flattens, far out, towards `most`.
    """
    centre, deviation = sums.mean(), sums.std()

    def curve(shape: np.ndarray, points: np.ndarray) -> np.ndarray:
        slope, knee, sharpness = shape
        return least + slope / sharpness * np.logaddexp(0, sharpness * (points - knee))

    standard = np.sort(sums - centre) / deviation
    bounds = ([0.1, -6, 0.5], [20, 6, 3])
    shape = least_squares(
        lambda s: curve(s, standard) - np.sort(grades), [3, -1, 2], bounds=bounds
    ).x
    points = np.linspace(-7, 9, 65)
    # The slight tilt keeps the order of texts that are far past either end.
    scores = -np.logaddexp(-curve(shape, points) * 1.5, -most * 1.5) / 1.5 + 0.01 * points
    return np.array([centre + deviation * points, scores])


def held_out_scores(fit: Fit, sums: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each text's score from a head fitted without its tenth of the texts."""
    folds = np.argsort(np.argsort(values, kind="stable")) % 10
    scores = np.zeros(len(values))
    for fold in range(10):
        held = folds == fold
        scores[held] = fit(sums[~held], values[~held])(sums[held])
    return scores


def over(vectors: np.ndarray, head: Head) -> Head:
    """A head on the sums of some vectors, as a head on the columns of `design`."""
    return Head(vectors @ head.weights, head.link)


def sentence_head(
    weights: np.ndarray,
    passages: Sequence[Passage],
    grades: np.ndarray,
    encoder: Encoder | None,
    most: float,
) -> Head:
    """Put lone sentences on the grade scale: a text's sentences average about its own grade."""
    means = []
    for passage in passages:
        sentences = passage.each_sentence()[:12]
        sums = design(sentences, encoder) @ weights
        means.append(np.average(sums, weights=[s.length + 1 for s in sentences]))
    return Head(weights, equate(np.array(means), grades, 0.6, most))
