"""The one training loop: early stopping on dev, and a checkpoint after each epoch."""

import logging
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn

from readlevel.core.progress import tracked
from readlevel.training.neural.hardware import fast_precision

log = logging.getLogger(__name__)
Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Stage(Generic[Batch]):
    name: str
    epochs: int
    rates: Sequence[tuple[nn.Module, float]]
    """The modules to train, each with its learning rate."""
    batches: Callable[[int, random.Random], Sequence[Batch]]
    loss: Callable[[Batch], Tensor]
    dev_score: Callable[[], float]
    """Higher is better."""


def similar_batches(
    rows: Iterable[int], size: int, length: Callable[[int], int], rng: random.Random
) -> list[list[int]]:
    """Shuffled batches of rows of similar length.

    The likeness is loose, because length predicts the level and a batch should hold several.
    """
    ordered = sorted(rows, key=lambda row: length(row) * rng.uniform(0.3, 1))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    return rng.sample(batches, len(batches))


def run_stage(
    stage: Stage[Batch], state: nn.Module, patience: int, seed: int, checkpoint: Path
) -> int:
    """Leave `state` as it was after the best epoch, and return that epoch's number."""
    groups = [
        ([p for p in module.parameters() if p.requires_grad], rate) for module, rate in stage.rates
    ]
    optimiser = torch.optim.AdamW(
        [{"params": ps, "lr": rate} for ps, rate in groups if ps], weight_decay=0.01, fused=True
    )
    weights = [weight for ps, _ in groups for weight in ps]
    progress: dict[str, Any] = {
        "epoch": 0,
        "best_epoch": 0,
        "best_score": -float("inf"),
        "best": _changing(state),
    }
    if checkpoint.exists():
        progress = torch.load(checkpoint, "cpu", weights_only=True)
        state.load_state_dict(progress.pop("latest"), strict=False)
        optimiser.load_state_dict(progress.pop("optimiser"))
        log.info(f"{stage.name}: resumed after epoch {progress['epoch']}.")
    while progress["epoch"] < min(stage.epochs, progress["best_epoch"] + patience):
        epoch = progress["epoch"] = progress["epoch"] + 1
        # Seeding each epoch makes a resumed run the same as an unbroken one.
        rng = random.Random(f"{seed} {stage.name} {epoch}")
        torch.manual_seed(rng.getrandbits(32))
        state.train()
        for batch in tracked(stage.batches(epoch, rng), f"{stage.name}, epoch {epoch}"):
            with fast_precision(weights[0].device):
                loss = stage.loss(batch)
            loss.backward()
            nn.utils.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            optimiser.zero_grad()
        state.eval()
        with torch.no_grad(), fast_precision(weights[0].device):
            score = stage.dev_score()
        log.info(f"{stage.name}, epoch {epoch}: dev score {score:.4f}")
        if score > progress["best_score"]:
            progress |= {"best_epoch": epoch, "best_score": score, "best": _changing(state)}
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        partial = checkpoint.with_suffix(".partial")
        torch.save(
            {**progress, "latest": _changing(state), "optimiser": optimiser.state_dict()}, partial
        )
        partial.replace(checkpoint)
    state.load_state_dict(progress["best"], strict=False)
    state.eval()
    return int(progress["best_epoch"])


def _changing(state: nn.Module) -> dict[str, Tensor]:
    frozen = {name for name, weight in state.named_parameters() if not weight.requires_grad}
    return {name: value.clone() for name, value in state.state_dict().items() if name not in frozen}
