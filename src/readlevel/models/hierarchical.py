"""The runtime of `dtra-hybrid`: an int8 encoder over each sentence, then the exported network."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from readlevel.features.core import Floats
from readlevel.features.sets import measure_features
from readlevel.models.encoder import Encoder, on_all_cores, open_session, sentence_runs
from readlevel.models.manifest import Features, Manifest, Runtime
from readlevel.models.predictor import MOST_WINDOWS, Files, Predictions
from readlevel.text.passage import Passage
from readlevel.text.windows import spread

NETWORK = "network.onnx"
_SENTENCES_A_WINDOW = 10


class HierarchicalPredictor:
    runtime: Runtime = "hierarchical"

    def __init__(
        self,
        encoder: Encoder,
        network: bytes,
        values: Sequence[float],
        features: Features,
        settings: Mapping[str, Any],
    ) -> None:
        self._encoder, self._network, self._values = encoder, network, values
        self.features, self.settings = features, settings
        self._session = open_session(network)

    @cached_property
    def _input_names(self) -> list[str]:
        return [entry.name for entry in self._session.get_inputs()]

    def predict(self, passages: Sequence[Passage], most_windows: int = MOST_WINDOWS) -> Predictions:
        features = measure_features(self.features.sets, passages)
        outputs, notes = [], {}
        for row, passage in enumerate(passages):
            runs = sentence_runs(self._encoder.tokenizer, passage, self.settings["max_tokens"] - 2)
            chosen = spread(runs, most_windows * _SENTENCES_A_WINDOW)
            if len(chosen) < len(runs):
                notes[row] = (
                    f"The encoder read {len(chosen)} of {len(runs)} sentences, spread evenly."
                )
            outputs.append(self._read(chosen, features[row]))
        return Predictions.of_outputs(np.vstack(outputs).astype(np.float64), self._values, notes)

    def _read(self, runs: Sequence[Sequence[int]], features: Floats) -> Any:
        states = on_all_cores(self._encoder.states, runs)
        lengths = np.array(list(map(len, states)), np.int64)
        inputs = {
            "states": np.concatenate(states),
            "lengths": lengths,
            "owners": np.repeat(np.arange(len(lengths), dtype=np.int64), lengths),
            "features": features[None].astype(np.float32),
        }
        return self._session.run(None, {name: inputs[name] for name in self._input_names})[0]

    def files(self) -> Files:
        return {NETWORK: self._network, **self._encoder.files}

    @classmethod
    def from_files(cls, manifest: Manifest, files: Files) -> Self:
        values = manifest.scales[0].values
        return cls(
            Encoder.from_files(files), files[NETWORK], values, manifest.features, manifest.settings
        )
