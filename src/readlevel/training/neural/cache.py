"""A frozen encoder's states, computed once and then read from disk."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from readlevel.training.neural.bodies import Ids, Transformer
from readlevel.training.neural.hardware import fast_precision

CACHE_VARIABLE = "READLEVEL_CACHE"


class StateCache:
    """Under `work`, or in the folder that `READLEVEL_CACHE` names to share it between runs."""

    def __init__(self, body: Transformer, work: Path) -> None:
        self._body = body
        digest = hashlib.sha256(body.config_json())
        for name, weight in body.state_dict().items():
            # The pooler is unused, and random where the checkpoint has none.
            if "pooler" not in name:
                digest.update(weight.cpu().numpy().data)
        self._folder = Path(os.environ.get(CACHE_VARIABLE, work)) / digest.hexdigest()[:16]
        self._folder.mkdir(parents=True, exist_ok=True)

    def states(self, runs: Sequence[Ids]) -> Tensor:
        path = self._folder / f"{hashlib.sha256(repr(runs).encode()).hexdigest()[:32]}.npy"
        if not path.exists():
            with torch.no_grad(), fast_precision(self._body.model.device):
                states = self._body.eval()(runs)
            partial = path.with_name(f"{os.getpid()}.npy")
            np.save(partial, states.half().cpu().numpy())
            partial.replace(path)
        return torch.from_numpy(np.load(path))
