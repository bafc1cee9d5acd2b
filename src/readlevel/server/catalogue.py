"""The models that a request may choose: opened at start-up, and known by name alone."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from readlevel.api import load
from readlevel.core.errors import UsageError
from readlevel.core.results import Record
from readlevel.models.model import BUNDLED
from readlevel.scoring.scorer import Scorer


class Catalogue:
    def __init__(self, models: Sequence[str] = ()) -> None:
        self._scorers: dict[str, Scorer] = {}
        for model in dict.fromkeys([*models, *BUNDLED]):
            # Not resolved: a link such as `current` keeps the name that it was given by.
            name, scorer = Path(os.path.abspath(model)).name, load(model)  # noqa: PTH100
            if name in self._scorers:
                raise UsageError(f"Two models would be called '{name}'; rename a folder.")
            manifests = {language: scorer.manifests[language] for language in scorer.languages}
            self._scorers[name] = Scorer(name, manifests, scorer.model)
        self.first = next(iter(self._scorers.values()))

    def choose(self, name: str | None) -> Scorer:
        if name is None:
            return self.first
        if name not in self._scorers:
            raise UsageError(f"model: choose one of {', '.join(self._scorers)}.")
        return self._scorers[name]

    def describe(self) -> list[Record]:
        return [
            {
                "name": name,
                "scales": {
                    language: list(map(asdict, scorer.scales(language)))
                    for language in scorer.languages
                },
            }
            for name, scorer in self._scorers.items()
        ]
