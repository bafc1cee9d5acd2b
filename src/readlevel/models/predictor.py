"""The one interface behind which every kind of model scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from readlevel.features.core import Floats
from readlevel.models.manifest import Features, Runtime
from readlevel.text.passage import Passage

MOST_WINDOWS = 400
"""Of a longer text, an encoder reads this many windows, evenly spread."""

Files = Mapping[str, bytes]


@dataclass(frozen=True)
class Predictions:
    scores: Floats
    """A row for each passage, and a column for each scale."""
    log_probabilities: Floats | None = None
    """Of the main scale's levels, uncalibrated, from models that classify."""
    sentence_scores: Floats | None = None
    """Main scores fit for lone sentences, from models that treat those differently."""
    notes: Mapping[int, str] = field(default_factory=dict)
    """By row, what was left unread."""


class Predictor(Protocol):
    @property
    def runtime(self) -> Runtime: ...

    @property
    def features(self) -> Features: ...

    @property
    def settings(self) -> Mapping[str, Any]:
        """What the manifest records of how the model was made, and needs to rebuild it."""

    def predict(
        self, passages: Sequence[Passage], most_windows: int = MOST_WINDOWS
    ) -> Predictions: ...

    def files(self) -> Files: ...
