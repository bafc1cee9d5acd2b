"""Measure the bundled models on the test splits; write the results, the cards and the docs."""

import json
from collections import defaultdict
from typing import Any

import numpy as np
from scipy.stats import spearmanr

import readlevel
from benchmarks import behaviour
from benchmarks.bundled.cards import write_card
from benchmarks.common import RESULTS, Row, corpus, fill, save_result
from readlevel import Assessment, Scorer
from readlevel.evaluation.metrics import Outcomes, measure
from readlevel.evaluation.tables import by_name
from readlevel.models.model import BUNDLED

Report = dict[str, Any]


def flesch_kincaid(results: list[Assessment]) -> list[float]:
    return [result.formulas["flesch_kincaid_grade"] for result in results]


def on_scale(scorer: Scorer, rows: list[Row], name: str, label: str, by: str) -> Report:
    """Overall and by the values of one column. Refused texts are counted, and left out."""
    scale, assessed = scorer.scales_by_name()[name], scorer.assess_many(row["text"] for row in rows)
    rows, results = zip(
        *((row, r) for row, r in zip(rows, assessed, strict=True) if r.main), strict=True
    )
    values = np.array([scale.value_of(row[label]) for row in rows])
    scores, lows, highs = np.array(
        [(e.score, e.low, e.high) for r in results for e in [r.estimates[name]]]
    ).T
    outcomes = Outcomes(scale, values, scores, covered=(lows <= values) & (values <= highs))
    keys = np.array([row[by] for row in rows])
    report = {"texts": len(rows), "refused": len(assessed) - len(rows), **measure(outcomes)}
    if results[0].formulas:
        formula = np.array(flesch_kincaid(results)) * (1 if scale.higher_is_harder else -1)
        report["flesch_kincaid"] = measure(Outcomes(scale, values, formula))
    parts = {key.item(): keys == key for key in np.unique(keys)}
    return report | {
        "parts": {k: {"texts": int(p.sum()), **measure(outcomes[p])} for k, p in parts.items()}
    }


def onestop(scorer: Scorer) -> Report:
    """Each article's three versions, all cut to the number of words in the shortest."""
    articles = defaultdict(dict)
    for row in corpus("onestop"):
        articles[row["group"]][row["level"]] = row["text"].split(" ")
    excerpts = [
        " ".join(versions[level][: min(map(len, versions.values()))])
        for versions in articles.values()
        for level in ("elementary", "intermediate", "advanced")
    ]
    results = scorer.assess_many(excerpts)

    def ordered(scores: list[float]) -> Report:
        low, middle, high = np.reshape(scores, (-1, 3)).T
        return {"ends": np.mean(low < high), "all": np.mean((low < middle) & (middle < high))}

    return ordered([r.main.score for r in results]) | {
        "flesch_kincaid": ordered(flesch_kincaid(results))
    }


def sentences(scorer: Scorer) -> Report:
    rows, cefr = corpus("cefr_sentences", "test"), scorer.scales_by_name()["cefr"]
    pairs = [
        (row, r)
        for row, r in zip(
            rows, scorer.assess_many((row["text"] for row in rows), explain=True), strict=True
        )
        if r.main
    ]
    ratings = [cefr.value_of(row["level"]) + cefr.value_of(row["second_rater"]) for row, _ in pairs]
    scores = [max(sentence.score for sentence in result.sentences) for _, result in pairs]
    formula = spearmanr(flesch_kincaid([result for _, result in pairs]), ratings)[0]
    return {"spearman": spearmanr(scores, ratings)[0], "flesch_kincaid": {"spearman": formula}}


def measure_model(scorer: Scorer) -> Report:
    clear, exemplars = corpus("clear", "test"), corpus("commoncore")
    openings = [row | {"text": " ".join(row["text"].split()[:40])} for row in clear]
    formula = flesch_kincaid(scorer.assess_many(row["text"] for row in exemplars))
    common_core = scorer.manifests["en"].accuracy["common_core_cross_validated"]
    by_formula = {
        "spearman": spearmanr(formula, [int(row["level"].split("-")[0]) for row in exemplars])[0]
    }
    return {
        "clear": on_scale(scorer, clear, "easiness", "easiness", "genre"),
        "clear_openings": on_scale(scorer, openings, "easiness", "easiness", "genre"),
        "common_core": common_core | {"flesch_kincaid": by_formula},
        "cefr": on_scale(scorer, corpus("cefr_texts", "test"), "cefr", "level", "level"),
        "onestop": onestop(scorer),
        "sentences": sentences(scorer),
        "cmt": on_scale(scorer, corpus("cmt", "test"), "cn_grade", "level", "level"),
        "behaviour": behaviour.measure(scorer),
    }


HEADLINES = {
    "CLEAR, RMSE": ("clear", "rmse"),
    "CLEAR, Pearson r": ("clear", "pearson"),
    "Common Core, Spearman": ("common_core", "spearman"),
    "Common Core, within one band": ("common_core", "within_one_band"),
    "CEFR texts, Spearman": ("cefr", "spearman"),
    "CEFR texts, exact level": ("cefr", "accuracy"),
    "OneStopEnglish, advanced above elementary": ("onestop", "ends"),
    "OneStopEnglish, all three in order": ("onestop", "all"),
    "CEFR-SP sentences, Spearman": ("sentences", "spearman"),
    "CMT, quadratic kappa": ("cmt", "quadratic_kappa"),
    "CMT, within one grade": ("cmt", "adjacent_accuracy"),
    "Interval coverage: `easiness`": ("clear", "interval_coverage"),
    "Interval coverage: `easiness`, first 40 words only": ("clear_openings", "interval_coverage"),
    "Interval coverage: `us_grade`": ("common_core", "interval_coverage"),
    "Interval coverage: `cefr`": ("cefr", "interval_coverage"),
    "Interval coverage: `cn_grade`": ("cmt", "interval_coverage"),
}


def publish() -> None:
    reports = json.loads((RESULTS / "accuracy.json").read_text("utf-8"))
    figures = {}
    for title, (data, metric) in HEADLINES.items():
        figures[title] = {f"`{name}`": reports[name][data][metric] for name in BUNDLED}
        # The formula is on a scale of its own, so only its order and correlation can be judged.
        if metric in ("pearson", "spearman", "ends", "all"):
            figures[title]["Flesch-Kincaid"] = reports["fast"][data]["flesch_kincaid"][metric]
    fill("accuracy.md", "figures", by_name("", "", figures))
    checks = {
        c: {f"`{name}`": reports[name]["behaviour"][c] for name in BUNDLED}
        for c in reports["fast"]["behaviour"]
    }
    fill("accuracy.md", "behaviour", by_name("", "", checks))
    for name in BUNDLED:
        write_card(name, "en", {data: reports[name][data] for data in ("clear", "cefr")})
        write_card(name, "zh", {"cmt": reports[name]["cmt"]})


if __name__ == "__main__":
    save_result("accuracy", {name: measure_model(readlevel.load(name)) for name in BUNDLED})
    publish()
