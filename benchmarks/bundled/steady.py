"""Take out of a vector its response to names, and to where the encoder's windows are cut."""

import random
from collections.abc import Sequence

import numpy as np

from benchmarks.bundled.names import names_in, renamed
from benchmarks.bundled.student import crop
from readlevel.models.encoder import Encoder
from readlevel.text.english import NAME_KINDS
from readlevel.text.passage import Passage, analyse
from readlevel.text.tokens import key_of
from readlevel.text.windows import WINDOW_LENGTH

# Of reading in halves, writing twice and renaming. More costs accuracy on CLEAR's dev split.
_STEADINESS = (0.15, 0.25, 8.0)
_PENALTY = 0.3


def _states(encoder: Encoder, passages: Sequence[Passage]) -> list[np.ndarray]:
    """Of a stretch of each passage: as it is, read in halves, written twice, and renamed."""
    rng = random.Random(0)
    stretches = [crop(p, round(WINDOW_LENGTH["en"] * rng.uniform(0.3, 1.5)), rng) for p in passages]
    halves = [stretch.slices(stretch.even_ranges(2)) for stretch in stretches]
    in_halves = [np.average(encoder.pool(h)[0], 0, [len(p.tokens) for p in h]) for h in halves]
    twice = [analyse("\n\n".join(stretch.sentences * 2), "en") for stretch in stretches]
    names = sorted({name for passage in passages for name in names_in(passage)})
    strange = [renamed(stretch, names, rng) for stretch in stretches]
    whole, *others = (encoder.pool(texts)[0] for texts in (stretches, twice, strange))
    return [whole, np.array(in_halves), *others]


def steadied(vectors: np.ndarray, encoder: Encoder, passages: Sequence[Passage]) -> np.ndarray:
    """Vectors that rank stretches as before, and give their other forms nearly the same sums."""
    whole, *others = _states(encoder, passages)
    width, spread = encoder.width, whole.std(0)

    def covariance(rows: np.ndarray) -> np.ndarray:
        return (rows / spread).T @ (rows / spread) / len(rows)

    kept = covariance(whole - whole.mean(0)) + _PENALTY * np.eye(width)
    moved = sum(w * covariance(o - whole) for w, o in zip(_STEADINESS, others, strict=True))
    weights = np.linalg.solve(kept + moved, kept @ (vectors[-width:] * spread[:, None]))
    return np.vstack([vectors[:-width], weights / spread[:, None]])


def without_names(vectors: np.ndarray) -> np.ndarray:
    """Word weights in which every name counts the same."""
    keys, evened = list(map(key_of, NAME_KINDS)), vectors.copy()
    evened[keys] = vectors[keys].mean(0)
    return evened
