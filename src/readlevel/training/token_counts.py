"""Passages as sparse rows of token shares, the input that token weights are learnt on."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from readlevel.text.passage import Passage
from readlevel.text.tokens import KEY_SPACE, WORD


def token_shares(passages: Sequence[Passage]) -> sparse.csr_array:
    """A row times a vector of token weights is what `TokenWeights` gives for that passage."""
    keys, shares = [], []
    for passage in passages:
        found, counts = np.unique(passage.tokens["keys"], return_counts=True)
        keys.append(found[found > 0].astype(np.int32))
        shares.append(counts[found > 0] / max(1, int(passage.has(WORD).sum())))
    starts = np.cumsum([0, *map(len, keys)])
    return sparse.csr_array(
        (np.concatenate(shares), np.concatenate(keys), starts), shape=(len(passages), KEY_SPACE)
    )
