"""The docs' `sh` and `python` examples run, and their links lead somewhere."""

import gzip
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.samples import EXAMPLES, catalogue

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"sh": ["bash", "-e", "-c"], "python": [sys.executable, "-c"]}


def examples(page):
    return re.findall(
        r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, tmp_path, table):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    table(catalogue(24), "catalogue.csv")
    (tmp_path / "corpus.jsonl.gz").write_bytes(gzip.compress(table(catalogue(5)).read_bytes()))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for language, code in examples(page):
        done = subprocess.run(
            [*RUNNERS[language], code],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
        )
        assert done.returncode == 0, f"{code}\n{done.stderr.decode()}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
