import json
import os
import resource
import signal
import subprocess
import time

import pytest

import readlevel
from tests.conftest import COMMAND
from tests.samples import catalogue

ROWS = catalogue(6000, length=150)
SCORE = ("score", "data.jsonl", "--model", "fast")
TWO_WORKERS = os.environ | {"READLEVEL_THREADS": "2"}


@pytest.fixture(scope="module")
def expected():
    documents = [readlevel.Document(row["id"], row["text"]) for row in ROWS]
    results = readlevel.assess_many(documents, model="fast")
    return [
        r.to_dict() | {"fields": {"level": row["level"]}}
        for r, row in zip(results, ROWS, strict=True)
    ]


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def interrupt(folder, signal_number):
    """Feed half the rows through a pipe, so that the job is certainly unfinished when stopped."""
    arguments = [*COMMAND, "score", "-", *SCORE[2:], "-o", "out.jsonl"]
    job = subprocess.Popen(
        arguments,
        cwd=folder,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=TWO_WORKERS,
        # A shell starts background jobs, such as a CI run, with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    job.stdin.write("".join(json.dumps(row) + "\n" for row in ROWS[:5000]).encode())
    job.stdin.flush()
    journal, deadline = folder / ".out.jsonl.partial" / "journal", time.monotonic() + 60
    while not (journal.exists() and journal.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.01)
    job.send_signal(signal_number)
    job.wait(60)
    # This returns only once every worker has gone too.
    return job.communicate(timeout=60)[1]


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_job_leaves_no_output_and_resumes(run, table, tmp_path, expected, signal_number):
    assert interrupt(tmp_path, signal_number).strip() == b""
    assert not (tmp_path / "out.jsonl").exists()
    table(ROWS)
    assert "Resumed" in run(*SCORE, "-o", "out.jsonl").stderr
    assert read(tmp_path / "out.jsonl") == expected
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data.jsonl", "out.jsonl"]


def test_a_full_disk_keeps_the_old_output_and_a_changed_row_is_scored_again(
    run, table, tmp_path, expected
):
    table(ROWS)
    (tmp_path / "out.jsonl").write_text("old")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    assert "too large" in run(*SCORE, "-o", "out.jsonl", status=1, preexec_fn=small_disk).stderr
    assert (tmp_path / "out.jsonl").read_text() == "old"
    table([*ROWS[:10], ROWS[10] | {"text": ""}, *ROWS[11:]])
    assert "Resumed: 10 records" in run(*SCORE, "-o", "out.jsonl").stderr
    found = read(tmp_path / "out.jsonl")
    assert found.pop(10)["status"] == "refused"
    assert found == expected[:10] + expected[11:]


def test_a_closed_pipe_ends_quietly(table, tmp_path):
    table(ROWS)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *SCORE, "--format", "jsonl"], cwd=tmp_path, **pipes) as job:
        assert json.loads(job.stdout.readline())["id"] == "t0"
        job.stdout.close()
        assert job.stderr.read() == b""


@pytest.mark.parametrize(
    "name", ["out.jsonl.gz", "out.jsonl.zst", "out.csv.gz", "out.parquet", "out.xlsx"]
)
def test_an_output_reads_back_as_a_table(run, table, tmp_path, name):
    with table(ROWS[:3]).open("a") as data:
        data.write("{broken\n")
    run(*SCORE, "-o", name, status=1)
    statuses = [
        document.text for document in readlevel.read_all(tmp_path / name, text_column="status")
    ]
    assert statuses == ["ok", "ok", "ok", "error"]
