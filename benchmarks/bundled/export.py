"""A trained student as an int8 encoder, and its outputs as vectors on that encoder's states."""

import json

import numpy as np
from torch import nn

from benchmarks.bundled.linear import vector
from benchmarks.bundled.student import Student
from readlevel.models.encoder import Encoder
from readlevel.training.neural.export import onnx_encoder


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
    encoder = onnx_encoder(student.body, json.dumps(tokenizer, ensure_ascii=False).encode())
    student.body.set_input_embeddings(embeddings)
    outputs = zip(*student.linear_weights(), strict=True)
    return encoder, np.column_stack(
        [vector(bias, features, states) for states, features, bias in outputs]
    )
