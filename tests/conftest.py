import csv
import json
import subprocess
import sys
from importlib.util import find_spec

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

NEEDS_SPACY = pytest.mark.skipif(
    not find_spec("en_core_web_sm"), reason="needs: python -m spacy download en_core_web_sm"
)
COMMAND = [sys.executable, "-m", "readlevel"]


@pytest.fixture
def run(tmp_path):
    """Run the command in an empty folder, and check its exit status."""

    def run(*arguments, status=0, **options):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def table(tmp_path):
    """Write rows as CSV or JSON Lines."""

    def table(rows, name="data.jsonl"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            if name.endswith(".csv"):
                csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
            else:
                file.writelines(json.dumps(row) + "\n" for row in rows)
        return tmp_path / name

    return table
