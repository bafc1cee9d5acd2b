"""The feature sets by name."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Literal, get_args

import numpy as np

from readlevel.core.errors import UsageError
from readlevel.core.progress import tracked
from readlevel.core.results import Language
from readlevel.features.core import (
    LENGTH_NAMES,
    Floats,
    TokenRun,
    core_features,
    core_names,
    length_features,
)
from readlevel.features.hou2022 import hou2022
from readlevel.features.zeng2022 import zeng2022
from readlevel.text.passage import Passage, analyse

SetName = Literal["core", "length", "hou2022", "zeng2022"]

PAPER_SETS: dict[Language, SetName] = {"en": "hou2022", "zh": "zeng2022"}
_MEASURES: dict[str, Callable[[Passage], dict[str, float]]] = {
    "hou2022": hou2022,
    "zeng2022": zeng2022,
}
_MOST_REMEMBERED = 20_000
# Training measures each text once for every fold, and parsing is slow. The keys are hashes.
_remembered: dict[bytes, list[float]] = {}


def applies_to(name: str, language: Language) -> bool:
    if name not in get_args(SetName):
        raise UsageError(
            f"There is no feature set '{name}'. Choose from: {', '.join(get_args(SetName))}."
        )
    return name not in _MEASURES or name == PAPER_SETS[language]


def feature_names(sets: Sequence[str], language: Language) -> tuple[str, ...]:
    names: list[str] = []
    for name in sets:
        if not applies_to(name, language):
            raise UsageError(f"The feature set {name} is not for texts in '{language}'.")
        if name in _MEASURES:
            names += _MEASURES[name](analyse("1", language))
        else:
            names += core_names(language) if name == "core" else LENGTH_NAMES
    return tuple(names)


def measure_features(sets: Sequence[str], passages: Sequence[Passage]) -> Floats:
    """A row for each passage, all of one language, with the columns of `feature_names`."""
    return np.hstack([np.empty((len(passages), 0)), *(_measure(name, passages) for name in sets)])


def _measure(name: str, passages: Sequence[Passage]) -> Floats:
    if name == "core":
        return core_features(TokenRun(passages))
    if name == "length":
        return length_features(passages)
    rows = []
    for passage in tracked(passages, "Measuring"):
        key = hashlib.sha256(passage.normalised.encode()).digest()
        if (row := _remembered.get(key)) is None:
            if len(_remembered) >= _MOST_REMEMBERED:
                _remembered.clear()
            row = _remembered[key] = list(_MEASURES[name](passage).values())
        rows.append(row)
    return np.array(rows, np.float64)
