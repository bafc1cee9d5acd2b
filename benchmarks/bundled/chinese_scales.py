"""Put the textbook scale on top of an encoder's or the fast model's sums."""

import numpy as np

from benchmarks.bundled.linear import design, predictor
from benchmarks.bundled.links import equate, held_out_scores, mix, over, sentence_head
from benchmarks.common import corpus
from readlevel.core.scale import Scale
from readlevel.evaluation.metrics import quadratic_kappa
from readlevel.models.encoder import Encoder
from readlevel.models.manifest import Manifest, ScaleEntry, Source
from readlevel.models.model import Model
from readlevel.scoring.explain import typical_trends
from readlevel.text.passage import Passage, analyse
from readlevel.training.calibrate import calibrate
from readlevel.training.heads import Head

CN_GRADE = Scale("cn_grade", tuple(map(str, range(1, 13))), tuple(map(float, range(1, 13))))
HIGHEST_GRADE = 13
SOURCES = (
    Source(
        name="CMT (Cheng et al. 2020), graded by place in mainland textbooks", terms="None stated"
    ),
    Source(name="CMER (Zeng et al. 2022), graded by place in graded readers", terms="None stated"),
    Source(name="google-bert/bert-base-chinese", terms="Apache 2.0"),
)


def graded(name: str, *splits: str) -> list[tuple[Passage, int]]:
    rows = [row for row in corpus(name, *splits) if not row.get("repeats_test")]
    return [(analyse(row["text"], "zh"), row["level"]) for row in rows]


def fit_grade(sums: np.ndarray, grades: np.ndarray) -> Head:
    """Halfway between the ordinal head's link, which shuns the end grades, and an equated one."""
    ordinal = mix(sums, grades, CN_GRADE, penalty=10)
    points, equated = equate(sums @ ordinal.weights, grades, 0.6, HIGHEST_GRADE)
    return Head(
        ordinal.weights, np.array([points, (equated + np.interp(points, *ordinal.link)) / 2])
    )


def assemble(name: str, vectors: np.ndarray, encoder: Encoder | None) -> Model:
    """Each column of `vectors` is a difficulty learnt from CMT and CMER."""
    passages, grades = zip(*graded("cmt", "dev"), strict=True)
    sums, values = design(passages, encoder) @ vectors, np.array(grades, float)
    grade, held_out = fit_grade(sums, values), held_out_scores(fit_grade, sums, values)
    calibration = calibrate(CN_GRADE, "zh", values, held_out, [p.length for p in passages])
    plain = {
        "decision": "nearest",
        "sharpness": None,
        "level_biases": (),
        "labelled_range": (1, 12),
    }
    main = over(vectors, grade)
    sentences = sentence_head(main.weights, passages, grade(sums), encoder, HIGHEST_GRADE + 4)
    linear = predictor("zh", [main, sentences], encoder)
    truth, found = (np.searchsorted(CN_GRADE.boundaries, scores) for scores in (values, held_out))
    dev = {
        "quadratic_kappa": round(quadratic_kappa(truth, found), 3),
        "adjacent_accuracy": round(float(np.mean(np.abs(truth - found) <= 1)), 3),
    }
    manifest = Manifest(
        language="zh",
        recipe=name,
        runtime="linear",
        scales=(ScaleEntry.of(CN_GRADE, calibration.model_copy(update=plain)),),
        features=linear.features,
        training_data=SOURCES,
        accuracy={"cmt_dev": dev},
        typical=typical_trends(passages, grade(sums)),
    )
    return Model(manifest, linear)
