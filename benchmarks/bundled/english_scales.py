"""Put the three English scales on top of an encoder's or the fast model's sums."""

import numpy as np
from scipy.stats import spearmanr

from benchmarks.bundled.english_texts import CEFR
from benchmarks.bundled.linear import design, predictor, vector
from benchmarks.bundled.links import equate, held_out_scores, mix, over, sentence_head
from benchmarks.bundled.steady import steadied, without_names
from benchmarks.common import Row, corpus
from readlevel.core.scale import Scale
from readlevel.features.core import core_names
from readlevel.models.encoder import Encoder
from readlevel.models.estimates import widening
from readlevel.models.manifest import Calibration, Manifest, ScaleEntry, Source
from readlevel.models.model import Model
from readlevel.scoring.explain import typical_trends
from readlevel.text.passage import Passage, analyse
from readlevel.training.calibrate import NOISY_LENGTH, calibrate, half_width
from readlevel.training.heads import Head

US_GRADE = Scale("us_grade", (*map(str, range(1, 13)), "college"), tuple(map(float, range(1, 14))))
CEFR_SCALE = Scale("cefr", CEFR, tuple(map(float, range(6))))
EASINESS = Scale("easiness", higher_is_harder=False)
BANDS = {"2-3": (2, 3), "4-5": (4, 5), "6-8": (6, 8), "9-10": (9, 10), "11-12": (11, 12)}
# An assumption, not a label: picture books of levels 1 and 2 are for the first two grades.
PICTURE_BOOK_GRADE = 1.5
HIGHEST_GRADE = 18
BAND_SCALE = Scale("band", ("picture books", *BANDS), (PICTURE_BOOK_GRADE, 2.5, 4.5, 7, 9.5, 11.5))

SOURCES = (
    Source(
        name="CLEAR (Crossley et al.), labelled by teachers",
        terms="CC BY-NC-SA 4.0 (non-commercial)",
    ),
    Source(
        name="CEFR-SP (Arase et al. 2022), labelled by two education professionals",
        terms="CC BY-SA 3.0 and CC BY-NC-SA 4.0 (non-commercial)",
    ),
    Source(name="CEFR texts (AMontgomerie/CEFR-English-Level-Predictor)", terms="None stated"),
    Source(name="Common Core exemplars", terms="None stated"),
    Source(name="African Storybook", terms="CC BY"),
    Source(
        name="Project Gutenberg and inaugural addresses (NLTK's selection), model-labelled",
        terms="Public domain",
    ),
    Source(name="sentence-transformers/all-MiniLM-L6-v2", terms="Apache 2.0"),
    Source(name="FacebookAI/roberta-base, as teacher", terms="MIT"),
)


def passages_of(rows: list[Row]) -> list[Passage]:
    return [analyse(row["text"], "en") for row in rows]


def fit_grade(sums: np.ndarray, centres: np.ndarray) -> Head:
    weights = mix(sums, centres, BAND_SCALE, penalty=100).weights
    grades = centres.copy()
    for low, high in BANDS.values():
        band = centres == (low + high) / 2
        grades[band] = np.linspace(low - 0.5, high + 0.5, band.sum())
    return Head(weights, equate(sums @ weights, grades, 0.6, HIGHEST_GRADE))


def band_accuracy(scores: np.ndarray, bands: list[str]) -> dict[str, float]:
    truth = np.array([list(BANDS).index(band) for band in bands])
    found = np.searchsorted([high + 0.5 for _, high in BANDS.values()][:-1], scores)
    return {
        "texts": len(bands),
        "spearman": round(float(spearmanr(scores, truth)[0]), 3),
        "within_one_band": round(float(np.mean(np.abs(found - truth) <= 1)), 3),
    }


def assemble(name: str, vectors: np.ndarray, encoder: Encoder | None) -> Model:
    """`vectors` holds the difficulty learnt from CLEAR, from CEFR texts and from sentences."""
    names, no_states = np.array(core_names("en")), np.zeros(encoder.width if encoder else 0)
    sentence_length = vector(0, names == "log_sentence_length", no_states)
    variety = -vector(0, names == "repeated_words", no_states)
    vectors = np.column_stack([vectors, sentence_length, variety])
    # Rare names do make CLEAR's passages harder, but a level should not turn on them.
    others = passages_of(corpus("cefr_texts", "train")[::5] + corpus("clear", "train")[::5])
    for_levels = steadied(vectors, encoder, others) if encoder else without_names(vectors)

    clear = corpus("clear", "dev")
    clear_passages = passages_of(clear)
    clear_design = design(clear_passages, encoder)
    clear_sums = clear_design @ vectors
    values = np.array([row["easiness"] for row in clear])
    easiness = mix(clear_sums[:, :1], values, EASINESS, penalty=1)
    lengths = [passage.length for passage in clear_passages]
    easiness_calibration = calibrate(EASINESS, "en", values, easiness(clear_sums[:, :1]), lengths)
    labelled = [row["easiness"] for row in corpus("clear", "train")]
    easiness_calibration = easiness_calibration.model_copy(
        update={"labelled_range": (min(labelled), max(labelled))}
    )

    rows = corpus("cefr_texts", "dev")
    passages = passages_of(rows)
    sums = design(passages, encoder) @ for_levels[:, :3]
    values = np.array([CEFR_SCALE.value_of(row["level"]) for row in rows])

    def fit_cefr(sums: np.ndarray, values: np.ndarray) -> Head:
        return mix(sums, values, CEFR_SCALE, penalty=10)

    cefr, held_out = fit_cefr(sums, values), held_out_scores(fit_cefr, sums, values)
    cefr_calibration = calibrate(CEFR_SCALE, "en", values, held_out, [p.length for p in passages])
    cefr_calibration = cefr_calibration.model_copy(update={"decision": "nearest"})

    exemplars = corpus("commoncore")
    bands = [row["level"] for row in exemplars]
    passages = passages_of(exemplars + [row for row in corpus("storybooks") if row["level"] <= 2])
    sums = design(passages, encoder) @ for_levels
    centres = np.full(len(passages), PICTURE_BOOK_GRADE)
    centres[: len(bands)] = [BAND_SCALE.value_of(band) for band in bands]
    grade = fit_grade(sums, centres)
    held_out = held_out_scores(fit_grade, sums, centres)[: len(bands)]
    misses = held_out - np.clip(held_out, *np.array([BANDS[band] for band in bands]).T)
    widths = widening([passage.length for passage in passages[: len(bands)]], NOISY_LENGTH["en"])
    grade_calibration = Calibration(
        half_width=half_width(misses, widths),
        noisy_length=NOISY_LENGTH["en"],
        labelled_range=(2, 12),
    )
    folds = np.arange(len(bands)) % 10
    covered = [
        abs(misses[i]) <= widths[i] * half_width(misses[folds != f], widths[folds != f])
        for i, f in enumerate(folds)
    ]

    passages, grades = (
        passages + clear_passages,
        grade(np.vstack([sums, clear_design @ for_levels])),
    )
    heads = [
        over(for_levels, grade),
        over(for_levels[:, :3], cefr),
        over(vectors[:, :1], easiness),
        sentence_head(vectors[:, 2], passages, grades, encoder, HIGHEST_GRADE + 4),
    ]
    linear = predictor("en", heads, encoder)
    common_core = {
        **band_accuracy(held_out, bands),
        "interval_coverage": round(float(np.mean(covered)), 3),
    }
    manifest = Manifest(
        language="en",
        recipe=name,
        runtime="linear",
        scales=(
            ScaleEntry.of(US_GRADE, grade_calibration),
            ScaleEntry.of(CEFR_SCALE, cefr_calibration),
            ScaleEntry.of(EASINESS, easiness_calibration),
        ),
        features=linear.features,
        training_data=SOURCES,
        accuracy={"common_core_cross_validated": common_core},
        typical=typical_trends(passages, grades),
    )
    return Model(manifest, linear)
