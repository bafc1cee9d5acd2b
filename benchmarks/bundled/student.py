"""Fine-tune a compact encoder, joined with the core features: first on pairs, then on scales."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoTokenizer

from benchmarks.bundled.network import Network, optimise
from benchmarks.common import WORK
from readlevel.features.core import TokenRun, core_features
from readlevel.text.passage import Passage
from readlevel.text.windows import windows

PAIR_SHARE, THINNED_SHARE = 0.15, 0.85


@dataclass(frozen=True)
class Example:
    """Labels by scale, in standard deviations of difficulty, for the mean of some crops."""

    crops: list[Passage]
    labels: dict[int, float]


class Student(Network):
    """Output 0 is the difficulty that all scales share; each other is one scale's departure."""

    def __init__(
        self, name: str, layers: int, frozen_layers: int, scales: int, sample: Sequence[Passage]
    ) -> None:
        super().__init__(name, layers, 1, frozen_layers)
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        features = torch.tensor(core_features(TokenRun(sample))).float()
        self.register_buffer("centre", features.mean(0))
        # Scaled down, so that features learn at the pace of the states.
        self.register_buffer("spread", 2 * features.std(0).clamp(min=0.01))
        self.head = nn.Linear(self.body.config.hidden_size + len(self.centre), 1 + scales)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def forward(self, passages: Sequence[Passage]) -> Tensor:
        texts = [" ".join(windows(passage)) for passage in passages]
        tokens = self.tokenizer(texts, truncation=True, max_length=320)["input_ids"]
        features = torch.tensor(core_features(TokenRun(passages))).float()
        return self.head(torch.cat([self.pool(tokens), (features - self.centre) / self.spread], 1))

    def outputs(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor, Tensor]:
        """Each example's shared difficulty, its score on each scale, and its labels or NaN."""
        crops = self([crop for example in examples for crop in example.crops])
        means = torch.stack([p.mean(0) for p in crops.split([len(e.crops) for e in examples])])
        scales = range(means.shape[1] - 1)
        labels = torch.tensor([[e.labels.get(s, torch.nan) for s in scales] for e in examples])
        return means[:, 0], means[:, :1] + 0.3 * means[:, 1:], labels

    def linear_weights(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each scale: the weights of the states, those of the raw features, and the bias."""
        rows = torch.cat([self.head.weight, self.head.bias[:, None]], 1).detach()
        rows = rows[:1] + 0.3 * rows[1:]
        states, features, bias = rows.split([self.body.config.hidden_size, len(self.centre), 1], 1)
        features = features / self.spread
        return states.numpy(), features.numpy(), (bias[:, 0] - features @ self.centre).numpy()


def pair_loss(difficulty: Tensor, labels: Tensor) -> Tensor:
    """Which of two texts labelled on one scale is harder, over all such pairs in a batch."""
    gaps = labels[:, None] - labels
    paired = ~gaps.isnan() & ~torch.eye(len(labels), dtype=torch.bool)[..., None]
    logits = 2 * (difficulty[:, None] - difficulty)[..., None].expand_as(gaps)
    total = nn.functional.binary_cross_entropy_with_logits(
        logits[paired], torch.sigmoid(2 * gaps[paired]), reduction="sum"
    )
    return total / paired.sum().clamp(min=1)


def crop(passage: Passage, length: int, rng: random.Random) -> Passage:
    """A random run of sentences of about the given length."""
    return passage.slices(
        [rng.choice(passage.even_ranges(max(1, round(passage.length / length))))]
    )[0]


def train(
    student: Student,
    batches: list[list[Example]],
    rate: float,
    name: str,
    report: Callable[[], object],
    kept_share: float = 1.0,
) -> None:
    """A `kept_share` under 1 buys more steps; the last steps see whole pages, as scoring does."""

    def loss(step: tuple[int, list[Example]]) -> Tensor:
        index, examples = step
        student.kept_share = kept_share if index < THINNED_SHARE * len(batches) else 1.0
        shared, scores, labels = student.outputs(examples)
        if index < PAIR_SHARE * len(batches):
            return 2 * pair_loss(shared, labels)
        return (scores - labels)[~labels.isnan()].square().mean()

    optimise(student, list(enumerate(batches)), loss, rate, WORK / f"{name}.pt", report)


@torch.no_grad()
def dev_report(student: Student, examples: Sequence[Example]) -> str:
    """How well the first scale is learnt."""
    scores = np.array([student.outputs([example])[1][0, 0] for example in examples])
    labels = np.array([example.labels[0] for example in examples])
    return f"r {np.corrcoef(scores, labels)[0, 1]:.4f}, error {np.std(scores - labels):.4f}"
