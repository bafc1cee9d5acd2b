"""Write a bundled model's test accuracy into its manifest and its card."""

from dataclasses import replace
from typing import Any

from readlevel.core.results import Language
from readlevel.evaluation.tables import by_name
from readlevel.models.model import bundled_folder, open_model
from readlevel.training.card import card

ABOUT = {
    "default-en": "A fine-tuned six-layer MiniLM in int8, joined with the core features.",
    "default-zh": "Four fine-tuned layers of Chinese BERT in int8, joined with the core features.",
    "fast-en": "The core features and a weight for each word, distilled from larger models.",
    "fast-zh": "The core features and a weight for each word, in part distilled from `default`.",
}
TITLES = {
    "clear": "CLEAR `test`, by genre",
    "cefr": "CEFR texts `test`, by level",
    "cmt": "CMT `test`, by grade",
}
SHOWN = (
    "texts",
    "rmse",
    "pearson",
    "accuracy",
    "adjacent_accuracy",
    "mean_absolute_error",
    "interval_coverage",
)
LIMITS = {
    "en": (
        "`us_grade` rests on 91 Common Core exemplars, and is extrapolated below 2 and above 12.",
        "The CEFR labels come from teaching sites, and probably in part from an automatic tool.",
        "Verse is read by sentence, not by line. No graded verse was at hand to measure it on.",
        "It judges language, not whether a theme suits an age.",
    ),
    "zh": (
        "The scale is that of mainland textbooks. Traditional characters are converted first.",
        "A textbook places a text for its content too, so neighbouring grades overlap heavily.",
        "Classical Chinese and classical verse are refused where they are recognised.",
    ),
}


def write_card(name: str, language: Language, reports: dict[str, Any]) -> None:
    folder = bundled_folder(name, language)
    model = open_model(folder)
    overall = {f"{data}_test": {k: r[k] for k in SHOWN if k in r} for data, r in reports.items()}
    manifest = model.manifest.model_copy(update={"accuracy": model.manifest.accuracy | overall})
    tables = [
        by_name(
            TITLES[data],
            "",
            {key: {k: part[k] for k in SHOWN if k in part} for key, part in r["parts"].items()},
        )
        for data, r in reports.items()
    ]
    about = f"{ABOUT[folder.name]} See docs/accuracy.md for the method and the overall figures."
    replace(model, manifest=manifest).save(
        folder, card(manifest, f"readlevel {folder.name}", about, tables, LIMITS[language])
    )
