"""The stages that the loop runs: TROP, then the levels themselves."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from readlevel.evaluation.dataset import Dataset
from readlevel.training.neural.loop import Stage, similar_batches
from readlevel.training.neural.network import Network
from readlevel.training.neural.objectives import draw_pairs
from readlevel.training.neural.reading import Item
from readlevel.training.neural.settings import NeuralSettings

Pairs = Sequence[tuple[int, int, int]]


@dataclass(frozen=True)
class Labelled:
    data: Dataset
    items: list[Item]

    def targets(self, rows: Sequence[int], device: torch.device) -> tuple[Tensor, Tensor]:
        values, ranks = self.data.values[list(rows)], self.data.ranks[list(rows)]
        return torch.tensor(values, dtype=torch.float32, device=device), torch.tensor(
            ranks, device=device
        )

    def order(self) -> list[int]:
        """Levels to compare texts by; real numbers count as equal within a tenth of their range."""
        values = self.data.values
        ranks = (
            self.data.ranks
            if self.data.scale.levels
            else np.searchsorted(np.quantile(values, np.arange(1, 10) / 10), values)
        )
        return [int(rank) for rank in ranks]

    def versions(self) -> list[list[int]]:
        """Sets of rows that share a group and differ in level. In one batch their topic cancels."""
        seen, sets = Counter[tuple[int, int]](), defaultdict(list)
        for row, (group, rank) in enumerate(zip(self.data.groups, self.order(), strict=True)):
            seen[group, rank] += 1
            sets[group, seen[group, rank]].append(row)
        return list(sets.values())


def trop_stage(
    network: Network, pair_head: nn.Module, train: Labelled, dev: Labelled, settings: NeuralSettings
) -> Stage[Pairs]:
    """Text readability order prediction: is the first of two texts easier, the same or harder?"""

    def pair_loss(vectors: Tensor, pairs: Pairs) -> Tensor:
        first, second, outcomes = torch.tensor(pairs, device=network.device).T
        logits = pair_head(torch.cat([vectors[first], vectors[second]], 1))
        return nn.functional.cross_entropy(logits.float(), outcomes)

    def batches(epoch: int, rng: random.Random) -> list[Pairs]:
        pairs, size = (
            draw_pairs(train.order(), (len(train.items) + 1) // 2, rng),
            (settings.batch_size + 1) // 2,
        )
        return [pairs[start : start + size] for start in range(0, len(pairs), size)]

    def loss(pairs: Pairs) -> Tensor:
        vectors = network.encode(
            network.batch([train.items[row] for pair in pairs for row in pair[:2]])
        )
        return pair_loss(vectors, [(2 * i, 2 * i + 1, pair[2]) for i, pair in enumerate(pairs)])

    def dev_score() -> float:
        vectors = torch.cat([network.encode(network.batch([item])) for item in dev.items])
        return -float(pair_loss(vectors, draw_pairs(dev.order(), 900, random.Random(0))))

    rates = [
        (network.body, min(settings.trop_rate, 7e-5)),
        (network.pooling, settings.trop_rate),
        (pair_head, settings.trop_rate),
    ]
    return Stage("TROP", settings.trop_epochs, rates, batches, loss, dev_score)


def dev_score_of(
    network: Network,
    dev: Labelled,
    settings: NeuralSettings,
    read: Callable[[Item], Item] = lambda item: item,
) -> float:
    outputs = torch.cat([network.outputs([read(item)]) for item in dev.items])
    values, ranks = dev.targets(range(len(dev.items)), network.device)
    loss = float(network.objective.loss(outputs, values, ranks))
    if settings.stop_on == "loss" or network.objective.outputs == 1:
        return -loss
    # The loss only breaks ties.
    return float((outputs.argmax(1) == ranks).float().mean()) - loss / 1e4


def level_stage(
    network: Network, train: Labelled, dev: Labelled, settings: NeuralSettings
) -> Stage[list[int]]:
    def batches(epoch: int, rng: random.Random) -> list[list[int]]:
        return similar_batches(
            train.versions(), settings.batch_size, lambda row: train.items[row].size, rng
        )

    def loss(rows: list[int]) -> Tensor:
        outputs = network.outputs([train.items[row] for row in rows])
        return network.objective.loss(outputs, *train.targets(rows, network.device))

    body_rate = (
        settings.body_rate if isinstance(network.body, nn.Embedding) else settings.encoder_rate
    )
    rates = [
        (network.body, body_rate),
        (network.pooling, settings.body_rate),
        (network.head, settings.head_rate),
    ]
    return Stage(
        "Levels",
        settings.epochs,
        rates,
        batches,
        loss,
        lambda: dev_score_of(network, dev, settings),
        settings.decay,
    )
