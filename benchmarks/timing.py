"""Time a command as a user would feel it, and make inputs of any size."""

import json
import subprocess
import sys
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import corpus

READLEVEL = [sys.executable, "-m", "readlevel"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak memory of the largest process."""


# A child's peak memory starts from its parent's size, so a small parent stands between.
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
sys.exit(status)
"""


def cost(*command: object, repeats: int = 1) -> Cost:
    """The best of some runs, start-up included."""
    costs = []
    for _ in range(repeats):
        done = subprocess.run(
            [sys.executable, "-c", _MEASURE, *map(str, command)], capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        costs.append(Cost(*map(float, done.stdout.split())))
    return min(costs)


def passages(language: str, count: int, length: int) -> list[str]:
    """Consecutive stretches of `length` words or characters, starting over when the corpora end."""
    if language == "en":
        units = [
            w
            for name in ("clear", "cefr_texts", "onestop")
            for row in corpus(name)
            for w in row["text"].split(" ")
        ]
    else:
        units = list("".join(row["text"] for row in corpus("cmt")))
    stream = cycle(units)
    return [(" " if language == "en" else "").join(islice(stream, length)) for _ in range(count)]


def write_table(path: Path, rows: Iterable[str | dict[str, object]]) -> Path:
    with path.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps({"text": r} if isinstance(r, str) else r) + "\n" for r in rows)
    return path
