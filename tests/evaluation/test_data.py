import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn import metrics

from readlevel import DataError, Scale
from readlevel.evaluation.dataset import load_dataset
from readlevel.evaluation.leaks import giveaways
from readlevel.evaluation.metrics import Outcomes, measure
from readlevel.evaluation.sources import Layout
from readlevel.evaluation.splits import assign_folds
from tests.samples import catalogue


def test_problems_are_reported_by_row(table):
    rows = catalogue(9)
    rows[1]["level"] = ""
    rows[2]["text"] = "1 2 3"
    rows[4]["text"] = rows[3]["text"].upper()
    rows[6]["level"] = "very hard"
    problems = "\n".join(load_dataset(table(rows, "data.csv"), Layout()).problems)
    assert "row 3 (t1) is left out: It has no label" in problems
    assert "row 4 (t2) is left out: The text is mostly numbers" in problems
    assert "row 5 (t3) is 'easy', row 6 (t4) is 'medium'" in problems
    assert "row 8 (t6) is the only example of the level 'very hard'" in problems


def test_a_label_outside_the_given_levels_stops_with_its_row():
    with pytest.raises(DataError, match=r"row 3 \(t2\) has the label 'hard'"):
        load_dataset(catalogue(6), Layout(levels=["easy", "medium"]))


def test_tables_of_paths_and_folders_of_levels_give_the_same_data(tmp_path, table):
    rows, root = catalogue(6), tmp_path / "books"
    for row in rows:
        (root / row["level"]).mkdir(parents=True, exist_ok=True)
        (root / row["level"] / f"{row['id']}.txt").write_text(row["text"])
    paths = table(
        [{"Path": f"books/{r['level']}/{r['id']}.txt", "Level": r["level"]} for r in rows],
        "list.csv",
    )
    for source in (root, paths):
        data = load_dataset(source, Layout())
        assert {
            (p.text, data.scale.level_of(v))
            for p, v in zip(data.passages, data.values, strict=True)
        } == {(r["text"], r["level"]) for r in rows}


def test_versions_and_near_duplicates_share_a_group():
    rows = catalogue(6)
    rows[0]["group"] = rows[1]["group"] = "fox"
    rows[3]["text"] = rows[2]["text"][: len(rows[2]["text"]) // 2] + " and a new end."
    data = load_dataset(rows, Layout())
    assert data.groups.tolist() == [0, 0, 1, 1, 2, 3]
    assert data.version_pairs().tolist() == [[0, 1]]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 12)), min_size=1), st.integers(0, 99))
def test_no_group_straddles_folds(rows, seed):
    values, groups = np.array(rows).T
    folds = assign_folds(values, groups, 5, seed)
    assert all(len(set(folds[groups == group])) == 1 for group in groups)
    assert len(set(folds)) == min(5, len(set(groups)))


def test_giveaways():
    rows = catalogue(30)
    assert giveaways(load_dataset(rows, Layout())) == []
    named = [r | {"text": "Medium\n\n" * (r["level"] == "medium") + r["text"]} for r in rows]
    assert "name 'medium'" in giveaways(load_dataset(named, Layout()))[0]
    longer = [r | {"text": r["text"] * (1 + index % 3)} for index, r in enumerate(rows)]
    assert "Length" in giveaways(load_dataset(longer, Layout()))[0]


@given(st.integers(0, 999))
def test_metrics_agree_with_scikit_learn(seed):
    truth, found = np.random.default_rng(seed).integers(4, size=(2, 40))
    ours = measure(Outcomes(Scale("s", tuple("abcd"), (0, 1, 2, 3)), truth * 1.0, found * 1.0))
    expected = {
        "accuracy": metrics.accuracy_score(truth, found),
        "adjacent_accuracy": np.mean(abs(truth - found) < 2),
        "macro_f1": metrics.f1_score(truth, found, average="macro"),
        "quadratic_kappa": metrics.cohen_kappa_score(truth, found, weights="quadratic"),
        "mean_absolute_error": metrics.mean_absolute_error(truth, found),
        "spearman": spearmanr(truth, found)[0],
    }
    assert ours == pytest.approx(expected, abs=1e-4)
