"""Freeze all or most of an encoder, so that training can skip those layers."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from readlevel.core.errors import UsageError
from readlevel.models.encoder import Encoder, on_all_cores
from readlevel.training.neural.bodies import Transformer
from readlevel.training.neural.cache import Runs, StateCache, States
from readlevel.training.onnx_encoder import ARCHITECTURES


def freeze(body: Transformer, work: Path, int8: Encoder | None = None) -> States:
    """With `int8`, the network learns from the very states that its export will score with."""
    body.requires_grad_(False)
    if int8 is None:
        return StateCache(body, work, body, "whole")

    def quantised(runs: Runs) -> Tensor:
        unframed = [run[1:-1] for run in runs]
        return torch.from_numpy(np.concatenate(on_all_cores(int8.states, unframed)))

    return StateCache(body, work, quantised, "int8")


def freeze_below_top(body: Transformer, tuned: int, work: Path) -> States:
    """For a network that reads one run of each text, and only its first token's state."""
    model = body.model
    if model.config.model_type not in ARCHITECTURES:
        raise UsageError(f"tuned_layers needs one of these encoders: {', '.join(ARCHITECTURES)}.")
    lower, upper = model.encoder.layer[:-tuned], model.encoder.layer[-tuned:]
    body.requires_grad_(False)
    upper.requires_grad_(True)

    def through(layers: Any, states: Tensor) -> Tensor:
        for layer in layers:
            states = layer(states[None])[0]
        return states

    def below(runs: Runs) -> Tensor:
        return through(lower, model.embeddings(torch.tensor(runs, device=model.device))[0])

    cache = StateCache(body, work, below, f"first-{len(lower)}")

    def above(texts: Sequence[Runs]) -> Tensor:
        states = [through(upper[:-1], cache([runs])) for runs in texts]
        lengths = torch.tensor(list(map(len, states)), device=model.device)
        return _first_states(upper[-1], states).float().repeat_interleave(lengths, 0)

    return above


def _first_states(layer: Any, texts: Sequence[Tensor]) -> Tensor:
    """One layer's output for each text's first token, which needs no product for each token."""
    attention, firsts = layer.attention.self, torch.stack([states[0] for states in texts])
    heads, size = attention.num_attention_heads, attention.attention_head_size
    keys, values = (part.weight.view(heads, size, -1) for part in (attention.key, attention.value))
    queries = attention.query(firsts).view(-1, heads, size) / math.sqrt(size)
    # The keys' bias adds the same to every score, so the softmax drops it.
    sought = torch.einsum("ths,hsw->thw", queries, keys)
    found = [(s @ states.T).softmax(1) @ states for s, states in zip(sought, texts, strict=True)]
    mixed = torch.einsum("thw,hsw->ths", torch.stack(found), values).flatten(1)
    attended = layer.attention.output(mixed + attention.value.bias, firsts)
    outputs: Tensor = layer.feed_forward_chunk(attended)
    return outputs
