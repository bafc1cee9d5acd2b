"""Rows set aside on disk until all their columns are known."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from readlevel.core.streams import batches
from readlevel.output.rows import Row

Line = tuple[Row, Mapping[str, object]]
"""Our own cells, and those carried over from an input table."""


class Grid:
    """Memory stays flat however many rows there are. Carried columns come last."""

    def __init__(self, lines: Iterable[Line], spool: IO[bytes]) -> None:
        self._spool, self._batches = spool, 0
        self._own: list[str] = []
        self._carried: dict[str, object] = {}
        layouts: set[tuple[str, ...]] = set()
        for batch in batches(lines, lambda _: 1, 500):
            for own, carried in batch:
                if (layout := tuple(own)) not in layouts:
                    layouts.add(layout)
                    self._merge(layout)
                self._carried.update(carried)
            pickle.dump(batch, spool)
            self._batches += 1
        self.columns = list(self._own)
        for name in self._carried:
            clashes = name in self._own
            while name in self.columns or (clashes and name in self._carried):
                name = f"input_{name}"
            self.columns.append(name)

    def _merge(self, layout: tuple[str, ...]) -> None:
        """Put each new column before the known one that follows it in its row."""
        place = len(self._own)
        for name in reversed(layout):
            if name in self._own:
                place = self._own.index(name)
            else:
                self._own.insert(place, name)

    def blocks(self) -> Iterator[list[list[object]]]:
        self._spool.seek(0)
        for _ in range(self._batches):
            # The spool is a nameless file of this process's own, so it is safe to unpickle.
            batch: list[Line] = pickle.load(self._spool)
            yield [[*map(own.get, self._own), *map(rest.get, self._carried)] for own, rest in batch]

    def __iter__(self) -> Iterator[list[object]]:
        return (row for block in self.blocks() for row in block)


@contextmanager
def spooled(lines: Iterable[Line], folder: Path | None) -> Iterator[Grid]:
    with tempfile.SpooledTemporaryFile(1 << 22, dir=str(folder) if folder else None) as spool:
        yield Grid(lines, spool)
