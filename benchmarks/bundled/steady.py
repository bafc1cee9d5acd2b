"""Take out of a vector its response to where the encoder's windows happen to be cut."""

import random
from collections.abc import Sequence

import numpy as np

from benchmarks.bundled.student import crop
from readlevel.models.encoder import Encoder
from readlevel.text.passage import Passage, analyse
from readlevel.text.windows import WINDOW_LENGTH

# More steadiness costs more accuracy on CLEAR's dev split.
_STEADINESS, _PENALTY = 0.35, 0.3


def _recut_states(encoder: Encoder, passages: Sequence[Passage]) -> list[np.ndarray]:
    """The states of a stretch of each passage: as it is, read in halves, and written twice."""
    rng, language = random.Random(0), passages[0].language
    stretches = [
        crop(passage, round(WINDOW_LENGTH[language] * rng.uniform(0.3, 1.5)), rng)
        for passage in passages
    ]
    halves = [stretch.slices(stretch.even_ranges(2)) for stretch in stretches]
    in_halves = [np.average(encoder.pool(h)[0], 0, [len(p.tokens) for p in h]) for h in halves]
    twice = [analyse("\n\n".join(stretch.sentences * 2), language) for stretch in stretches]
    return [encoder.pool(stretches)[0], np.array(in_halves), encoder.pool(twice)[0]]


def steadied(vectors: np.ndarray, encoder: Encoder, passages: Sequence[Passage]) -> np.ndarray:
    """Vectors that rank stretches as before, and give their recut forms nearly the same sums."""
    whole, *recut = _recut_states(encoder, passages)
    centre, spread = whole.mean(0), whole.std(0)
    texts = (whole - centre) / spread
    shifts = np.vstack([(other - whole) / spread for other in recut])
    kept = texts.T @ texts / len(texts) + _PENALTY * np.eye(len(centre))
    moved = _STEADINESS * shifts.T @ shifts / len(shifts)
    old = vectors[-len(centre) :]
    new = np.linalg.solve(kept + moved, kept @ (old * spread[:, None])) / spread[:, None]
    return np.vstack([vectors[: -len(centre)], new])
