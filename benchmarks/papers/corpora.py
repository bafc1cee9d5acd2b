"""The papers' corpora: imported from their published form, and split as the papers split them."""

import csv
import io
import json
import re
import tarfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.common import DATA, Row, corpus
from readlevel.evaluation.dataset import Dataset, load_dataset
from readlevel.evaluation.sources import Layout
from readlevel.evaluation.splits import assign_folds

ONESTOP_LEVELS = ("elementary", "intermediate", "advanced")
# Mac Roman keeps its dashes and curly quotes here; Windows-1252 keeps rare capitals.
_MAC_PUNCTUATION = re.compile(rb"[\xd0-\xd5]")
_WINDOWS_PUNCTUATION = re.compile(rb"[\x91-\x97]")


def _members(archive: Path, suffix: str) -> Iterator[tuple[Path, bytes]]:
    with tarfile.open(archive) as tar:
        for member in sorted(tar.getmembers(), key=lambda member: member.name):
            if member.isfile() and member.name.endswith(suffix):
                yield Path(member.name), tar.extractfile(member).read()


def import_onestop(archive: Path) -> Iterator[Row]:
    """From the per-article tables, since the folders by level give the label away."""
    for path, data in _members(archive, ".csv"):
        mac = len(_MAC_PUNCTUATION.findall(data)) > len(_WINDOWS_PUNCTUATION.findall(data))
        text = data.decode("mac_roman" if mac else "cp1252")
        _, *paragraphs = csv.reader(io.StringIO(text, newline=""))
        for column, level in enumerate(ONESTOP_LEVELS):
            cells = (" ".join(row[column].split()) for row in paragraphs if len(row) > column)
            text = "\n\n".join(filter(None, cells))
            article = path.stem.strip()
            yield {"id": f"{article}/{level}", "group": article, "level": level, "text": text}


def import_cmer(archive: Path) -> Iterator[Row]:
    """From `train/GRADE/NUMBER_TITLE.txt`, and the same under `test`."""
    for path, data in _members(archive, ".txt"):
        split, level = path.parts[-3:-1]
        name = f"{level}/{path.stem.partition('_')[0]}"
        yield {
            "id": name,
            "level": int(level),
            "split": split,
            "text": data.decode("utf-8-sig").strip(),
        }


IMPORTERS = {"onestop": import_onestop, "cmer": import_cmer}


def write_import(name: str, archive: Path, output: Path) -> None:
    rows = IMPORTERS[name](archive)
    with output.open("x", encoding="utf-8") as lines:
        lines.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def is_held(name: str) -> bool:
    return (DATA / f"{name}.jsonl").exists() or (DATA / name).is_dir()


@cache
def _load(name: str) -> tuple[Dataset, np.ndarray]:
    """A table, or a folder with one subfolder a level, and each text's fifth of the corpus."""
    rows = None if (DATA / name).is_dir() else corpus(name)
    dataset = load_dataset(rows or DATA / name, Layout())
    if rows and "fold" in rows[0]:
        by_id = {str(row["id"]): row["fold"] for row in rows}
        return dataset, np.array([by_id[entry.document.id] for entry in dataset.entries])
    return dataset, assign_folds(dataset.values, dataset.groups, 5, 0)


def split(name: str, fold: int | None = None) -> tuple[Dataset, Dataset, Dataset]:
    """The corpus's own split, or 8:1:1 by group if it has none; or one of five folds."""
    dataset, folds = _load(name)
    splits = (
        dataset.splits.astype("U5") if fold is None else np.where(folds == fold, "test", "train")
    )
    rows = np.flatnonzero(splits == "train")
    tenths = assign_folds(dataset.values[rows], dataset.groups[rows], 10, 0)
    for tenth, part in enumerate(("dev", "test"), 4):
        if part not in splits:
            splits[rows[tenths == tenth]] = part
    return dataset[splits == "train"], dataset[splits == "dev"], dataset[splits == "test"]
