"""What an encoder's frozen layers give, computed once and then read from disk."""

import hashlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from readlevel.training.neural.bodies import Ids, Transformer
from readlevel.training.neural.hardware import fast_precision

CACHE_VARIABLE = "READLEVEL_CACHE"

States = Callable[[Sequence[Ids]], Tensor]
"""From one text's runs to the states of their tokens, end to end."""


class StateCache:
    """Under `work`, or in the folder that `READLEVEL_CACHE` names to share it between runs."""

    def __init__(self, body: Transformer, work: Path, compute: States, variant: str) -> None:
        """`variant` tells apart the ways in which `compute` may use one `body`."""
        self._body, self._compute = body, compute
        digest = hashlib.sha256(body.config_json())
        for name, weight in body.state_dict().items():
            # The pooler is unused, and random where the checkpoint has none.
            if "pooler" not in name:
                digest.update(weight.cpu().numpy().data)
        root = Path(os.environ.get(CACHE_VARIABLE, work))
        self._folder = root / f"{digest.hexdigest()[:16]}-{variant}"
        self._folder.mkdir(parents=True, exist_ok=True)

    def __call__(self, runs: Sequence[Ids]) -> Tensor:
        path = self._folder / f"{hashlib.sha256(repr(runs).encode()).hexdigest()[:32]}.npy"
        device, training = self._body.model.device, self._body.training
        if not path.exists():
            self._body.eval()
            with torch.no_grad(), fast_precision(device):
                states = self._compute(runs)
            self._body.train(training)
            partial = path.with_name(f"{os.getpid()}.npy")
            np.save(partial, states.half().cpu().numpy())
            partial.replace(path)
        return torch.from_numpy(np.load(path)).to(device).float()
