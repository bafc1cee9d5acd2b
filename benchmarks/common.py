"""Where the benchmarks find corpora, keep scratch files and write results."""

import json
import os
from pathlib import Path
from typing import Any

from readlevel.evaluation.tables import Table, markdown

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("READLEVEL_DATA", ROOT.parent / "shared" / "data"))
WORK = Path(os.environ.get("READLEVEL_WORK", ROOT / ".work"))
RESULTS = ROOT / "benchmarks" / "results"

Row = dict[str, Any]


def corpus(name: str, *splits: str) -> list[Row]:
    """The rows of one corpus, from the given splits or from all."""
    with (DATA / f"{name}.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [row for row in rows if not splits or row["split"] in splits]


def save_result(name: str, result: object) -> None:
    path = RESULTS / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(result, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def fill(page: str, name: str, table: Table) -> None:
    """Replace the table between `<!-- name -->` and `<!-- end -->` in a page of the docs."""
    path = ROOT / "docs" / page
    before, marker, rest = path.read_text("utf-8").partition(f"<!-- {name} -->\n")
    after = rest[rest.index("<!-- end -->") :]
    path.write_text(before + marker + markdown(table).partition("\n\n")[2] + after, "utf-8")
