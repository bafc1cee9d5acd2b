"""How well `train` and `audit` do with the default recipe; writes a table in docs/own-scale.md."""

import numpy as np

from benchmarks.common import corpus, fill, save_result
from readlevel.evaluation.dataset import load_dataset
from readlevel.evaluation.metrics import measure
from readlevel.evaluation.report import outcomes_of, predict_all
from readlevel.evaluation.sources import Layout
from readlevel.evaluation.splits import assign_folds
from readlevel.evaluation.tables import by_name
from readlevel.training.audit import audit
from readlevel.training.harness import cross_calibrated
from readlevel.training.linear_recipe import LinearRecipe
from readlevel.training.recipes import Request
from readlevel.training.validation import HeldOut, cross_validate

CEFR = ("A1", "A2", "B1", "B2", "C1", "C2")


def five_folds(recipe: LinearRecipe) -> float:
    rows = corpus("onestop")
    folds = np.array([row["fold"] for row in rows])
    unseen = cross_validate(recipe, load_dataset(rows, Layout()), folds)
    return measure(cross_calibrated(unseen, folds))["accuracy"]


def ten_articles(recipe: LinearRecipe) -> float:
    """The mean of ten draws from `train`, each tested on every other article of the corpus."""
    everything = load_dataset(corpus("onestop"), Layout())
    articles, found = np.unique(everything.groups[everything.splits == "train"]), []
    for seed in range(10):
        chosen = np.isin(everything.groups, np.random.default_rng(seed).choice(articles, 10, False))
        train, test = everything[chosen], everything[~chosen]
        calibration = cross_validate(
            recipe, train, assign_folds(train.values, train.groups, 5, 0)
        ).calibration()
        held = HeldOut(test, predict_all(recipe.fit(train, train[:0]), test.passages))
        found.append(measure(outcomes_of(test, held.estimates(calibration)))["accuracy"])
    return float(np.mean(found))


def planted_errors(request: Request) -> float:
    """Move 5% of the labels by two levels, and count those in the audit's top tenth."""
    rows, rng = corpus("cefr_texts"), np.random.default_rng(0)
    moved = [rows[index] for index in rng.choice(len(rows), len(rows) // 20, replace=False)]
    for row in moved:
        rank = CEFR.index(row["level"])
        row["level"] = CEFR[rng.choice([r for r in (rank - 2, rank + 2) if 0 <= r < len(CEFR)])]
    top = {row["id"] for row in audit(load_dataset(rows, Layout()), request)[: len(rows) // 10]}
    return float(np.mean([row["id"] in top for row in moved]))


if __name__ == "__main__":
    results: dict[str, dict[str, float]] = {}
    for encoder in ("default", "fast", "none"):
        request = Request(encoder=encoder)
        recipe = LinearRecipe(request, "en")
        for name, value in {
            "OneStopEnglish, five folds by article: accuracy": five_folds(recipe),
            "OneStopEnglish, 10 articles to train on: accuracy": ten_articles(recipe),
            "CEFR texts, 5% moved by two levels: share in the audit's top tenth": planted_errors(
                request
            ),
        }.items():
            results.setdefault(name, {})[f"`{encoder}`"] = round(value, 3)
    save_result("own-scale", results)
    fill("own-scale.md", "figures", by_name("", "`--encoder`", results))
