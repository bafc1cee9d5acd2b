"""A trained student as an int8 encoder, and its outputs as vectors on that encoder's states."""

import json
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from benchmarks.bundled.linear import vector
from benchmarks.bundled.student import Student
from readlevel.models.encoder import Encoder
from readlevel.text.passage import Passage
from readlevel.text.windows import windows
from readlevel.training.neural.export import onnx_encoder


@torch.no_grad()
def quantisation_error(student: Student, encoder: Encoder, passages: Sequence[Passage]) -> float:
    """The RMS change in the first output from fp32 to int8, in the labels' standard deviations."""
    exact = []
    for passage in passages:
        runs = student.tokenizer(windows(passage), truncation=True)["input_ids"]
        states = [student.body(torch.tensor([run])).last_hidden_state[0] for run in runs]
        exact.append(torch.cat(states).mean(0).numpy())
    weights = student.linear_weights()[0][0]
    errors = (encoder.pool(passages)[0][:, -len(weights) :] - exact) @ weights
    return round(float(np.sqrt(np.mean(errors**2))), 4)


def export(student: Student) -> tuple[Encoder, np.ndarray]:
    tokenizer = json.loads(student.tokenizer.backend_tokenizer.to_str())
    vocabulary = tokenizer["model"]["vocab"]
    # BERT cuts at every Han character, so pieces that continue a word with one never occur.
    # The special tokens come before them all, and so keep their ids.
    kept = [t for t in sorted(vocabulary, key=vocabulary.get) if t.isascii() or t[:2] != "##"]
    embeddings = student.body.get_input_embeddings()
    pruned = nn.Embedding.from_pretrained(embeddings.weight[[vocabulary[token] for token in kept]])
    tokenizer["model"]["vocab"] = {token: index for index, token in enumerate(kept)}
    student.body.set_input_embeddings(pruned)
    # The bundled heads need only the last layer, but users' scales are learnt better with more.
    earlier = range(0, student.body.config.num_hidden_layers, 2)
    encoder = onnx_encoder(
        student.body, json.dumps(tokenizer, ensure_ascii=False).encode(), earlier
    )
    student.body.set_input_embeddings(embeddings)
    states, features, biases = student.linear_weights()
    states = np.pad(states, ((0, 0), (encoder.width - states.shape[1], 0)))
    return encoder, np.column_stack(list(map(vector, biases, features, states)))
