"""RoBERTa fine-tuned on CLEAR: too slow to ship, so it labels text for the English student."""

import logging
import random
from collections.abc import Callable, Sequence

import numpy as np
import torch
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from torch import Tensor
from transformers import AutoTokenizer

from benchmarks.bundled.network import Network, optimise
from benchmarks.common import WORK, corpus
from readlevel.features.core import TokenRun, core_features
from readlevel.models.encoder import Encoder
from readlevel.text.passage import Passage, analyse
from readlevel.training.neural.export import onnx_encoder
from readlevel.training.onnx_encoder import pretrained_encoder

log = logging.getLogger(__name__)

ENCODER = "FacebookAI/roberta-base"
FROZEN_LAYERS, LAYERS = 6, 9
EPOCHS = 3
# The frozen layers have put each token in its context, so a sample of them stands for the text.
SAMPLED_TOKENS = 96
CLEAR_MEAN = -1.0


def _frozen_states(passages: Sequence[Passage]) -> list[Tensor]:
    saved = WORK / "teacher-states.pt"
    if not saved.exists():
        encoder = pretrained_encoder(ENCODER, [FROZEN_LAYERS / 12])
        runs = (encoder.tokenizer.encode(" ".join(p.sentences)).ids[1:-1] for p in passages)
        torch.save([torch.tensor(encoder.states(ids)).half() for ids in runs], saved)
    return torch.load(saved)


def _sample(states: Tensor) -> Tensor:
    """The first token, on which attention heads rest, and a random few of the others."""
    return torch.cat([states[:1], states[1 + torch.randperm(len(states) - 1)[:SAMPLED_TOKENS]]])


def _fine_tune(states: list[Tensor], labels: Tensor, dev: Tensor) -> Network:
    torch.manual_seed(0)
    network = Network(ENCODER, LAYERS, outputs=1, frozen_layers=FROZEN_LAYERS)

    def upper(batch: Tensor) -> Tensor:
        batch = batch.float()
        for layer in network.body.encoder.layer[FROZEN_LAYERS:]:
            batch = layer(batch)
        return network.head(batch.mean(1))[:, 0] + CLEAR_MEAN

    def loss(rows: list[int]) -> Tensor:
        batch = torch.stack([_sample(states[row]) for row in rows])
        return (upper(batch) - labels[rows]).square().mean()

    @torch.no_grad()
    def dev_error() -> float:
        scores = torch.cat([upper(text[None]) for text in states[len(labels) :]])
        return float((scores - dev).std())

    rng, rows = random.Random(0), range(len(labels))
    order = [row for _ in range(EPOCHS) for row in rng.sample(rows, len(rows))]
    batches = [order[start : start + 12] for start in range(0, len(order), 12)]
    optimise(network, batches, loss, 1.2e-4, WORK / "teacher.pt", dev_error)
    return network


def _in_int8(network: Network) -> Encoder:
    tokenizer = AutoTokenizer.from_pretrained(ENCODER).backend_tokenizer.to_str().encode()
    return onnx_encoder(network.body, tokenizer, [FROZEN_LAYERS])


def train() -> Callable[[Sequence[Passage]], np.ndarray]:
    """A function from pages to their easiness: the network, and a ridge on its frozen states."""
    rows, dev = corpus("clear", "train"), corpus("clear", "dev")
    passages = [analyse(row["text"], "en") for row in rows + dev]
    labels, dev_labels = (torch.tensor([row["easiness"] for row in part]) for part in (rows, dev))
    states = _frozen_states(passages)
    network = _fine_tune(states, labels, dev_labels)
    encoder = _in_int8(network)

    def with_features(pages: Sequence[Passage], frozen: np.ndarray) -> np.ndarray:
        return np.hstack([core_features(TokenRun(pages)), frozen])

    means = np.array([text.float().mean(0) for text in states[: len(rows)]])
    ridge = make_pipeline(StandardScaler(), RidgeCV(np.logspace(2, 4, 9)))
    ridge.fit(with_features(passages[: len(rows)], means), labels)

    @torch.no_grad()
    def easiness(pages: Sequence[Passage]) -> np.ndarray:
        frozen, tuned = np.split(encoder.pool(pages)[0], 2, axis=1)
        scores = network.head(torch.tensor(tuned).float())[:, 0].numpy() + CLEAR_MEAN
        return 0.7 * scores + 0.3 * ridge.predict(with_features(pages, frozen))

    errors = easiness(passages[len(rows) :]) - dev_labels.numpy()
    log.info("teacher, dev: error %.4f, bias %.4f", errors.std(), errors.mean())
    # Scoring whole pages in int8, after training on samples of tokens, shifts every score.
    return lambda pages: easiness(pages) - errors.mean()
