"""A progress bar on standard error, shown once work has proved long and only to a person."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

Item = TypeVar("Item")

_PATIENCE, _REFRESH = 1.0, 0.1


def tracked(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn(description, markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    # No thread of its own, so that worker processes can be forked while it shows.
    bar = progress.Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=len(items) if isinstance(items, Sized) else total)
    due = time.monotonic() + _PATIENCE
    try:
        for done, item in enumerate(items, 1):
            yield item
            if time.monotonic() > due:
                bar.start()
                bar.update(task, completed=done, refresh=True)
                due = time.monotonic() + _REFRESH
    finally:
        if bar.live.is_started:
            bar.stop()
