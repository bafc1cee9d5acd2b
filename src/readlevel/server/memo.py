"""Explain a text that is being edited, scoring only the sentences that changed.

The client holds the scores between requests, so that the server keeps nothing of a text.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import cast

import numpy as np

from readlevel.core.results import Assessment, Language
from readlevel.models.model import Model
from readlevel.models.predictor import Predictions, Predictor
from readlevel.scoring.explain import explain
from readlevel.scoring.scorer import Options, Scorer
from readlevel.text.passage import Passage, analyse

Memo = dict[str, list[float]]
"""A sentence's score on each scale, under a digest of the model's name and the sentence."""


def explain_revision(
    scorer: Scorer, text: str, language: Language | None, target: str | None, memo: Memo
) -> tuple[Assessment, Memo]:
    scorer.check(Options(language, target=target))
    assessment = scorer.assess(text, language=language)
    if not assessment.estimates or assessment.language is None:
        return assessment, {}
    model = scorer.model(assessment.language)
    recall = _Recall(scorer.name, model, memo)
    # `explain` asks a predictor only to predict, and only lone sentences.
    recalling = Model(model.manifest, cast(Predictor, recall))
    return explain(assessment, analyse(text, language), recalling, target), recall.current


class _Recall:
    def __init__(self, name: str, model: Model, memo: Memo) -> None:
        self._name, self._predictor = name, model.predictor
        self._known = {key: row for key, row in memo.items() if len(row) == len(model.scales)}
        self.current: Memo = {}

    def predict(self, sentences: Sequence[Passage]) -> Predictions:
        keys = list(map(self._key, sentences))
        new = {key: s for key, s in zip(keys, sentences, strict=True) if key not in self._known}
        if new:
            predictions = self._predictor.predict(list(new.values()))
            scores = predictions.scores.copy()
            if predictions.sentence_scores is not None:
                scores[:, 0] = predictions.sentence_scores
            self._known.update(zip(new, scores.tolist(), strict=True))
        self.current.update((key, self._known[key]) for key in keys)
        return Predictions(np.array([self._known[key] for key in keys]))

    def _key(self, sentence: Passage) -> str:
        start, end = sentence.spans[0]
        identity = (self._name, sentence.language, sentence.text[start:end])
        return blake2b(ascii(identity).encode(), digest_size=8).hexdigest()
