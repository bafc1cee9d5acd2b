"""The papers' tables as lists of runs, each beside the figure that its paper reports."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from benchmarks.papers.runs import Run

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
CHINESE = ("cmt", "cmer")
ENGLISH = ("onestop", "newsela", "weebit")
CLASSICAL = ("logistic", "svm", "random-forest", "naive-bayes")
SEEDS = (0, 1, 2)
ROBERTA = "FacebookAI/roberta-base"

# Far fewer steps than the papers take need larger ones.
_FEW_STEPS = {"trop_rate": 3e-4, "body_rate": 3e-4, "head_rate": 8e-4, "decay": True}
_TUNED = {"encoder_rate": 3e-4, "head_rate": 3e-4, "decay": True}
_TOP = _TUNED | {"tuned_layers": 2, "light": True, "epochs": 4, "encoder_rate": 2e-4}
_LAST = _TUNED | {"tuned_layers": 1, "epochs": 6, "patience": 6}
_MEDIUM = {"dtra": {"export": True}, "encoder": _TOP, "hybrid": _TOP}
_SMALL = {
    "dtra": {"export": True, "trop_epochs": 1, "epochs": 5, **_FEW_STEPS},
    "encoder": _LAST,
    "hybrid": _LAST,
    "han": {"epochs": 8, "patience": 8},
    "vec2read": {"epochs": 8, "patience": 8},
}
_END_TO_END = {
    "lite-dtra": {"trop_epochs": 1, "epochs": 3, "encoder_rate": 1e-4, **_FEW_STEPS},
    "longformer": {"epochs": 3, **_TUNED},
    "cogltx": {"layers": 1, "max_tokens": 256, "epochs": 3, **_TUNED},
}


@dataclass(frozen=True)
class Cell:
    """One figure: the mean over its runs. `paper` is the paper's accuracy in per cent."""

    label: str
    runs: tuple[Run, ...]
    paper: float | None = None
    partners: tuple[Run, ...] = ()
    """For an ensemble, the run whose probabilities are averaged with each of `runs`."""


@dataclass(frozen=True)
class Budget:
    """`paper` keeps each recipe's defaults; `medium` and `small` suit a laptop's CPU."""

    name: str

    def settings(self, recipe: str, corpus: str) -> dict[str, Any]:
        if self.name == "paper":
            return {}
        if self.name == "medium":
            return _MEDIUM.get(recipe, {})
        if recipe in _END_TO_END:
            short = {"layers": 3} if corpus in CHINESE else {"encoder": MINILM, "layers": 2}
            return short | {"light": True} | _END_TO_END[recipe]
        if recipe == "dtra-hybrid":
            features = "core,length," + ("zeng2022" if corpus in CHINESE else "hou2022")
            return {"features": features, "trop_epochs": 1, "epochs": 4, **_FEW_STEPS}
        return _SMALL.get(recipe, {})

    def cell(
        self,
        label: str,
        corpus: str,
        recipe: str,
        paper: float | None = None,
        settings: dict[str, Any] | None = None,
        **options: Any,
    ) -> Cell:
        run = Run(corpus, recipe, self.settings(recipe, corpus) | (settings or {}), **options)
        cheap = recipe in CLASSICAL or (run.settings.get("tuned_layers") == 1 and run.tenths == 10)
        seeds = SEEDS if cheap else SEEDS[:1]
        return Cell(label, tuple(replace(run, seed=seed) for seed in seeds), paper)


def _figures(text: str) -> dict[str, list[float | None]]:
    rows = (line.split() for line in text.strip().splitlines())
    return {name: [None if cell == "-" else float(cell) for cell in cells] for name, *cells in rows}


# Accuracy on OneStopEnglish, Newsela, WeeBit, CMT and CMER.
_ZENG = _figures("""
    dtra          85.00 83.26 84.84 44.42 26.50
    dtra-hybrid   0     0     0     0     0
    lite-dtra     86.67 84.94 85.48 44.42 26.50
    BERT          80.00 77.09 87.74 33.84 22.74
    ALBERT        83.33 78.77 86.77 36.30 22.96
    longformer    81.67 80.44 85.48 -     -
    han           78.33 80.44 80.97 42.53 23.40
    vec2read      43.33 47.18 75.82 34.59 24.95
    logistic      -     -     -     32.25 24.98
    svm           -     -     -     35.85 24.51
    random-forest -     -     -     39.12 21.57
    naive-bayes   -     -     -     33.49 20.38
""")
_ABLATIONS = _figures("""
    soft           81.67 81.59 83.23 44.05 26.05
    classification 81.67 80.96 82.26 43.48 25.83
    regression     73.68 80.96 78.71 32.97 17.44
    lite-frozen    80.00 81.38 84.19 43.67 25.83
""")
# For 0, 5, ... 30 texts a grade: tested on CMT, then tested on CMER.
_TRANSFER = _figures("""
    dtra      31.00 36.11 34.62 36.48 36.67 35.92 38.37  19.87 25.17 24.28 24.95 24.72 26.40 27.59
    lite-dtra 29.87 36.11 34.97 41.59 39.89 38.75 40.08  18.76 26.27 24.50 28.26 25.17 27.81 25.61
    encoder   20.98 27.60 29.68 29.68 29.85 30.25 30.25  20.09 21.19 22.96 22.74 24.28 23.18 23.62
    han       27.22 32.23 34.43 37.55 35.99 37.73 40.66  19.34 23.62 22.96 24.72 24.50 26.93 25.61
    vec2read  20.23 29.12 30.95 28.94 30.22 30.95 31.32  21.85 22.96 22.30 23.18 24.06 24.06 22.08
    dtra-hybrid   -     -     -     -     -     -     -      -     -     -     -     -     -     -
""")
# Accuracy on OneStopEnglish, Newsela, WeeBit and RAZ.
_HOU = _figures("""
    f_full        94.6 85.6 91.3 93.7
    f_partial     88.1 85.3 91.4 88.3
    encoder       86.3 87.6 91.9 76.6
    svm           30.8 42.5 47.2 78.4
    logistic      75.0 71.1 59.9 78.4
    random-forest 69.6 66.3 56.4 86.5
    naive-bayes   64.3 62.7 40.0 86.5
    cogltx        75.4 82.1 88.3 78.3
""")
_ENCODERS = {"BERT": "google-bert/bert-base-uncased", "ALBERT": "albert/albert-base-v2"}


def zeng(budget: Budget) -> Iterator[Cell]:
    """Zeng et al., Tables 2 and 3"""
    for model, figures in _ZENG.items():
        for corpus, paper in zip(ENGLISH + CHINESE, figures, strict=True):
            recipe, settings = "encoder" if model in _ENCODERS else model, {}
            if model in _ENCODERS and corpus in ENGLISH:
                settings = {"encoder": _ENCODERS[model]}
            if model == "ALBERT" and budget.name != "paper":
                # Its layers share their weights, so the top ones cannot be tuned alone.
                settings |= {"tuned_layers": None, "layers": 2}
            # No Chinese ALBERT is named by the paper, or to be had.
            if paper is not None and (model != "ALBERT" or corpus in ENGLISH):
                yield budget.cell(model, corpus, recipe, paper or None, settings)


def ablations(budget: Budget) -> Iterator[Cell]:
    """Zeng et al., Tables 4 and 5 and Figure 3"""
    for column, corpus in enumerate(ENGLISH + CHINESE):
        yield budget.cell("dtra", corpus, "dtra", _ZENG["dtra"][column])
        for objective in ("soft", "classification", "regression"):
            settings = {"trop": False, "objective": objective}
            yield budget.cell(
                f"no TROP, {objective}", corpus, "dtra", _ABLATIONS[objective][column], settings
            )
        yield budget.cell("lite-dtra", corpus, "lite-dtra", _ZENG["lite-dtra"][column])
        yield budget.cell(
            "lite-dtra, frozen",
            corpus,
            "lite-dtra",
            _ABLATIONS["lite-frozen"][column],
            {"frozen": True},
        )
    for corpus in ENGLISH[:2]:
        for c in (0.4, 0.8, 1.6, 2.0):
            yield budget.cell(f"dtra, c = {c}", corpus, "dtra", None, {"c": c})


def transfer(budget: Budget) -> Iterator[Cell]:
    """Zeng et al., Table 6"""
    for recipe, figures in _TRANSFER.items():
        for place, paper in enumerate(figures):
            (corpus, source), shots = CHINESE[:: 1 if place < 7 else -1], 5 * (place % 7)
            label = f"{recipe}, from {source} with {shots} a grade"
            yield budget.cell(label, corpus, recipe, paper, source=source, shots=shots)


def hou(budget: Budget) -> Iterator[Cell]:
    """Hou et al., Table 2 and Figure 3"""
    for model, figures in _HOU.items():
        for corpus, paper in zip((*ENGLISH, "raz"), figures, strict=True):
            if model.startswith("f_"):
                settings = {"feature_scope": "partial"} if model == "f_partial" else {}
                yield budget.cell(f"hybrid, {model}", corpus, "hybrid", paper, settings)
            else:
                yield budget.cell(model, corpus, model, paper)
    for corpus in ENGLISH:
        for recipe in ("dtra", "dtra-hybrid"):
            yield budget.cell(recipe, corpus, recipe, settings={"encoder": ROBERTA})
        for tenths in (1, 3, 5, 7):
            for recipe in ("hybrid", "encoder"):
                yield budget.cell(
                    f"{recipe}, {tenths}0% of the data", corpus, recipe, tenths=tenths
                )


def folds(budget: Budget) -> Iterator[Cell]:
    """The main comparison over OneStopEnglish's five folds"""
    for recipe in ("encoder", "hybrid", "dtra", "dtra-hybrid"):
        settings = budget.settings(recipe, "onestop") | {"encoder": ROBERTA}
        yield Cell(recipe, tuple(Run("onestop", recipe, settings, fold) for fold in range(5)))


def ensembles(budget: Budget) -> Iterator[Cell]:
    """`dtra-hybrid` averaged with another model, as Hou et al. suggest"""
    for corpus in ("onestop", *CHINESE):
        alone = budget.cell("dtra-hybrid", corpus, "dtra-hybrid")
        yield alone
        for recipe in ("logistic", "random-forest"):
            yield replace(alone, label=f"dtra-hybrid and {recipe}", partners=(Run(corpus, recipe),))
    *_, hybrid, _, ours = folds(budget)
    yield replace(ours, label="dtra-hybrid and hybrid, five folds", partners=hybrid.runs)


EXPERIMENTS = {
    experiment.__name__: experiment
    for experiment in (zeng, ablations, transfer, hou, folds, ensembles)
}
BUDGETS = {name: Budget(name) for name in ("paper", "medium", "small")}
