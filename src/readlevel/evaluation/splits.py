"""Splits that neither a group nor a near-duplicate straddles."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from readlevel.evaluation.metrics import Indices
from readlevel.features.core import Floats
from readlevel.text.passage import Passage
from readlevel.text.tokens import WORD

_SHINGLE_WORDS = 8
_SHARED_ENOUGH = 0.5
# A run of words in more texts than this is boilerplate, and pairing them all would be quadratic.
_BOILERPLATE_TEXTS = 25


def independent_groups(passages: Sequence[Passage], names: Sequence[str]) -> Indices:
    """A number for each passage, shared by all that a name or near-duplication connects."""
    count = len(passages)
    first_seen: dict[object, int] = {}
    links = [
        (row, first_seen.setdefault(key, row))
        for row, (passage, name) in enumerate(zip(passages, names, strict=True))
        for key in (name or row, passage.tokens["keys"].tobytes())
    ]
    rows, columns = np.hstack([np.array(links).T, _near_duplicates(passages)])
    graph = sparse.coo_array((np.ones(len(rows)), (rows, columns)), shape=(count, count))
    groups: Indices = connected_components(graph, directed=False)[1].astype(np.intp)
    return groups


def _near_duplicates(passages: Sequence[Passage]) -> Indices:
    """Pairs in which at least half of the shorter text's runs of words are in the other."""
    shingles = list(map(_shingles, passages))
    sizes = np.array(list(map(len, shingles)))
    _, columns, texts = np.unique(np.concatenate(shingles), return_inverse=True, return_counts=True)
    telling = ((texts > 1) & (texts <= _BOILERPLATE_TEXTS))[columns]
    rows = np.repeat(np.arange(len(passages)), sizes)[telling]
    holds = sparse.csr_array(
        (np.ones(len(rows)), (rows, columns[telling])), shape=(len(passages), len(texts))
    )
    shared = (holds @ holds.T).tocoo()
    close = shared.data >= _SHARED_ENOUGH * np.minimum(sizes[shared.row], sizes[shared.col])
    return np.array([shared.row[close], shared.col[close]])


def _shingles(passage: Passage) -> np.typing.NDArray[np.uint64]:
    keys = passage.tokens["keys"][passage.has(WORD), 0].astype(np.uint64)
    hashes = np.zeros(max(0, len(keys) - _SHINGLE_WORDS + 1), np.uint64)
    for offset in range(_SHINGLE_WORDS):
        hashes = hashes * np.uint64(0x9E3779B97F4A7C15) + keys[offset : offset + len(hashes)]
    return np.unique(hashes)


def assign_folds(values: Floats, groups: Indices, count: int, seed: int) -> Indices:
    """Deal whole groups into folds, so that each fold has texts from all along the scale."""
    rng = np.random.default_rng(seed)
    owners = np.unique(groups, return_inverse=True)[1]
    means = np.bincount(owners, values) / np.bincount(owners)
    order = np.lexsort((rng.random(len(means)), means))
    folds: Indices = (np.argsort(order) % min(count, len(means)))[owners]
    return folds
