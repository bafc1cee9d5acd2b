"""Write a BERT or RoBERTa as an int8 ONNX graph, straight from its weights and without PyTorch."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from readlevel.core.errors import UsageError
from readlevel.models.encoder import Encoder

Weights = Mapping[str, NDArray[Any]]

ARCHITECTURES = ("bert", "roberta", "xlm-roberta")
_CONTRIB = ("DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu")
# Without VNNI, x86 adds pairs of 8-bit products in 16 bits; 7-bit weights cannot overflow that.
_LARGEST_WEIGHT = 63


class Graph:
    """Collects the nodes and constants of an ONNX model."""

    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(
        self, operator: str, *inputs: str | NDArray[Any], outputs: int = 1, **options: Any
    ) -> Any:
        """The name of the new node's output, or a list of them."""
        names = [f"{operator}_{len(self._nodes)}_{index}" for index in range(outputs)]
        domain = "com.microsoft" if operator in _CONTRIB else ""
        sources = [i if isinstance(i, str) else self._constant(i) for i in inputs]
        self._nodes.append(helper.make_node(operator, sources, names, domain=domain, **options))
        return names[0] if outputs == 1 else names

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name

    def serialise(self, output: str, width: int) -> bytes:
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"])],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, "tokens", width])],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        data: bytes = helper.make_model(
            graph, opset_imports=opsets, ir_version=9
        ).SerializeToString()
        return data


def _quantise_rows(matrix: NDArray[Any], largest: int) -> tuple[NDArray[np.int8], NDArray[Any]]:
    scales = np.maximum(np.abs(matrix).max(1), 1e-8) / largest
    return np.round(matrix / scales[:, None]).astype(np.int8), scales


def is_exportable(config: Mapping[str, Any]) -> bool:
    return config.get("model_type") in ARCHITECTURES and config.get("hidden_act") == "gelu"


def encoder_graph(config: Mapping[str, Any], weights: Weights, layers: Sequence[int]) -> bytes:
    """A graph from token ids to the states after each of `layers`, side by side."""
    graph = Graph()

    def dense(states: str, *names: str) -> Any:
        matrix = np.concatenate([weights[f"{name}.weight"] for name in names])
        bias = np.concatenate([weights[f"{name}.bias"] for name in names])
        integers, scales = _quantise_rows(matrix.astype(np.float32), _LARGEST_WEIGHT)
        return graph.node("DynamicQuantizeMatMul", states, integers.T, scales, "", bias)

    def add_and_norm(states: str, skip: str, name: str) -> Any:
        gain, bias = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        epsilon = config["layer_norm_eps"]
        return graph.node(
            "LayerNormalization", graph.node("Add", states, skip), gain, bias, epsilon=epsilon
        )

    words, scales = _quantise_rows(weights["embeddings.word_embeddings.weight"], 127)
    embedded = graph.node("Cast", graph.node("Gather", words, "ids"), to=TensorProto.FLOAT)
    embedded = graph.node("Mul", embedded, graph.node("Gather", scales[:, None], "ids"))
    first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    positions = weights["embeddings.position_embeddings.weight"][None, first:]
    positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
    length = graph.node("Shape", "ids", start=1)
    placed = graph.node("Slice", positions, np.array([0]), length, np.array([1]))
    states = [add_and_norm(embedded, placed, "embeddings")]
    for depth in range(max(layers)):
        name, skip = f"encoder.layer.{depth}", states[-1]
        joined = dense(
            skip, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        )
        parts = graph.node("Split", joined, outputs=3, axis=-1, num_outputs=3)
        mixed = graph.node("MultiHeadAttention", *parts, num_heads=config["num_attention_heads"])
        output = f"{name}.attention.output"
        skip = add_and_norm(dense(mixed, f"{output}.dense"), skip, output)
        inner = graph.node("Gelu", dense(skip, f"{name}.intermediate.dense"))
        states.append(add_and_norm(dense(inner, f"{name}.output.dense"), skip, f"{name}.output"))
    result = graph.node("Concat", *(states[layer] for layer in layers), axis=-1)
    return graph.serialise(result, config["hidden_size"] * len(layers))


def pretrained_encoder(name: str, depths: Sequence[float] = (0, 0.33, 0.67)) -> Encoder:
    """An untuned encoder from a folder or the Hugging Face hub, read at shares of its depth.

    Middle layers tell difficulty better than the last, and cost less.
    """
    try:
        return _convert(name, depths)
    except UsageError:
        raise
    except Exception as error:
        # The libraries that parse these files each raise their own types, some a bare Exception.
        raise UsageError(f"The encoder {name} could not be converted: {error!r}") from error


def _convert(name: str, depths: Sequence[float]) -> Encoder:
    config = json.loads(_fetch(name, "config.json").read_bytes())
    if not is_exportable(config):
        raise UsageError(f"The encoder {name} must be one of: {', '.join(ARCHITECTURES)}.")
    weights = {
        key.removeprefix("bert.")
        .removeprefix("roberta.")
        .replace(".gamma", ".weight")
        .replace(".beta", ".bias"): value
        for key, value in load_file(_fetch(name, "model.safetensors")).items()
    }
    layers = sorted({round(depth * config["num_hidden_layers"]) for depth in depths})
    tokenizer = _fetch(name, "tokenizer.json").read_bytes()
    return Encoder(encoder_graph(config, weights, layers), tokenizer)


def _fetch(name: str, file: str) -> Path:
    if Path(name).is_dir():
        if not (Path(name) / file).is_file():
            raise UsageError(f"The encoder folder {name} has no {file}.")
        return Path(name) / file
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, file))
    except (OSError, ValueError) as error:
        raise UsageError(
            f"The encoder {name} is not a folder, and its {file} could not be downloaded: {error}"
        ) from error
