"""RoBERTa fine-tuned on CLEAR: too slow to ship, so it labels text for the English student."""

import random
from collections.abc import Callable, Sequence

import numpy as np
import torch
from transformers import AutoTokenizer

from benchmarks.bundled.network import Network, optimise, similar_batches
from benchmarks.common import WORK, corpus

ENCODER = "FacebookAI/roberta-base"
EPOCHS = 3
CLEAR_MEAN = -1.0


def train() -> Callable[[Sequence[str]], np.ndarray]:
    """A function from texts to their easiness."""
    torch.manual_seed(0)
    rng = random.Random(0)
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    network = Network(ENCODER, layers=10, outputs=1, frozen_layers=3)

    def tokenise(texts: Sequence[str]) -> list[list[int]]:
        unwrapped = [" ".join(text.split()) for text in texts]
        return tokenizer(unwrapped, truncation=True, max_length=320)["input_ids"]

    def easiness(texts: Sequence[str]) -> np.ndarray:
        return network.predict(tokenise(texts))[:, 0] + CLEAR_MEAN

    def loss(batch: list[tuple[list[int], float]]) -> torch.Tensor:
        tokens, labels = zip(*batch, strict=True)
        return (network(tokens)[:, 0] + CLEAR_MEAN - torch.tensor(labels)).square().mean()

    def dev_error() -> float:
        errors = easiness([row["text"] for row in dev]) - [row["easiness"] for row in dev]
        return float(np.sqrt(np.mean(errors**2)))

    rows, dev = corpus("clear", "train"), corpus("clear", "dev")
    tokens = tokenise([row["text"] for row in rows])
    examples = [(ids, row["easiness"]) for ids, row in zip(tokens, rows, strict=True)]
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in similar_batches(examples, 12, lambda example: len(example[0]), rng)
    ]
    optimise(network, batches, loss, 5e-5, WORK / "teacher.pt", dev_error)
    return easiness
