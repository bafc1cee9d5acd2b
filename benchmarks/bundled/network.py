"""The network and the optimiser that the teacher and both students share."""

import logging
import math
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from transformers import AutoModel

log = logging.getLogger(__name__)
Item = TypeVar("Item")
Tokens = Sequence[int]

_WHOLE_LAYERS, _FEWEST_TOKENS = 2, 64


class Network(nn.Module):
    """The first layers of a pretrained encoder, mean-pooled, under linear outputs."""

    def __init__(self, name: str, layers: int, outputs: int, frozen_layers: int = 0) -> None:
        super().__init__()
        # Dropout changes the variance of the states, which biases a regression at scoring time.
        self.body = AutoModel.from_pretrained(
            name,
            num_hidden_layers=layers,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.body.embeddings.requires_grad_(False)
        self.body.encoder.layer[:frozen_layers].requires_grad_(False)
        self.head = nn.Linear(self.body.config.hidden_size, outputs)
        nn.init.normal_(self.head.weight, std=0.01)
        nn.init.zeros_(self.head.bias)
        self.kept_share = 1.0
        """Of a page's tokens, the share that goes on past the first layers while training."""

    def pool(self, texts: Sequence[Tokens]) -> Tensor:
        pad = self.body.config.pad_token_id
        ids = nn.utils.rnn.pad_sequence([torch.tensor(t) for t in texts], True, pad)
        mask = ids != pad
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            states = self.body.embeddings(ids)
            for depth, layer in enumerate(self.body.encoder.layer):
                if depth == _WHOLE_LAYERS and torch.is_grad_enabled():
                    states, mask = _thinned(states, mask, self.kept_share)
                states = layer(states, mask[:, None, None])
        return (states.float() * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def _thinned(states: Tensor, mask: Tensor, share: float) -> tuple[Tensor, Tensor]:
    """A random share of each text's tokens. The first and last, on which attention rests, stay."""
    count, rows = max(_FEWEST_TOKENS, round(share * mask.shape[1])), torch.arange(len(mask))
    if count >= mask.shape[1]:
        return states, mask
    draws = torch.rand(mask.shape) + ~mask
    draws[:, 0] = draws[rows, mask.sum(1) - 1] = -1
    kept = rows[:, None], draws.argsort(1)[:, :count]
    return states[kept], mask[kept]


def similar_batches(
    items: Sequence[Item], size: int, length: Callable[[Item], int], rng: random.Random
) -> list[list[Item]]:
    """Shuffled batches whose members are of about one length, so that little is padding."""
    ordered = sorted(items, key=lambda item: length(item) * rng.uniform(0.95, 1.05))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def optimise(
    network: Network,
    batches: Sequence[Item],
    loss: Callable[[Item], Tensor],
    rate: float,
    checkpoint: Path,
    report: Callable[[], object],
) -> None:
    """Train on the batches in order, resuming from the checkpoint, and keep averaged weights."""
    layers = network.body.encoder.layer
    groups = [
        {"params": list(layer.parameters()), "lr": rate * 0.9 ** (len(layers) - 1 - depth)}
        for depth, layer in enumerate(layers)
    ]
    groups.append({"params": list(network.head.parameters()), "lr": 1e-3})
    optimiser = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.06 * steps), 1.1 - step / steps, 1)
    )
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    average, averaged = [weight.detach().clone() for weight in weights], 0
    parts = {"network": network, "optimiser": optimiser, "schedule": schedule}
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        average, averaged = saved["average"], saved["averaged"]
    started = time.monotonic()
    for step in range(schedule.last_epoch + 1, steps + 1):
        loss(batches[step - 1]).backward()
        nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step > 0.6 * steps and (steps - step) % 10 == 0:
            averaged += 1
            for mean, weight in zip(average, weights, strict=True):
                mean.lerp_(weight.detach(), 1 / averaged)
        if step % 20 == 0:
            log.info("step %d of %d, %.0f s", step, steps, time.monotonic() - started)
        if step % math.ceil(steps / 5) == 0 or step == steps:
            state = {name: part.state_dict() for name, part in parts.items()}
            partial = checkpoint.with_suffix(".partial")
            torch.save({**state, "average": average, "averaged": averaged}, partial)
            partial.replace(checkpoint)
            log.info("step %d, dev: %s", step, report())
    for mean, weight in zip(average, weights, strict=True):
        weight.data.copy_(mean)
    log.info("averaged weights, dev: %s", report())
