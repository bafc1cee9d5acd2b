"""How much of the machine to use."""

import os

THREADS_VARIABLE = "READLEVEL_THREADS"


def usable_cores() -> int:
    chosen = os.environ.get(THREADS_VARIABLE, "")
    if chosen.isdecimal() and int(chosen):
        return int(chosen)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
