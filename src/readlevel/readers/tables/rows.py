"""Rows, column names, and finding the header in a grid of cells."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

HEADER_SEARCH_ROWS = 100
BAD_BYTES = "the row holds bytes that are not valid text"


class Row(NamedTuple):
    number: int
    """As the user sees it: a spreadsheet's row, a line of JSON Lines, or else counted from 1."""
    values: dict[str, object]
    error: str | None = None
    sheet: str | None = None
    """Given for all but the first sheet that is read from a workbook."""


def find_column(names: Iterable[str], wanted: str) -> str | None:
    """The name that is `wanted`, exactly or else ignoring case and spaces."""
    matches = [name for name in names if _folded(name) == _folded(wanted)]
    return wanted if wanted in matches else next(iter(matches), None)


def _folded(name: str) -> str:
    return "".join(name.split()).casefold()


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and (not value or value.isspace()))


def header_rank(cells: Sequence[object], wanted: Collection[str]) -> tuple[bool, int]:
    """Of the first rows, the header is the earliest with the highest rank."""
    names = [str(cell) for cell in cells if not is_blank(cell)]
    # Two names are enough to beat a title, and more would let a row of data win.
    return any(find_column(names, name) for name in wanted), min(len(names), 2)


class Header:
    def __init__(self, cells: Sequence[object]) -> None:
        self.width = len(cells)
        self._named: dict[str, int] = {}
        self._unnamed: dict[str, int] = {}
        seen: Counter[str] = Counter()
        for index, cell in enumerate(cells):
            name = str(cell)
            seen[name] += 1
            if is_blank(cell):
                self._unnamed[f"column {index + 1}"] = index
            else:
                self._named[name if seen[name] == 1 else f"{name} ({seen[name]})"] = index

    def values(self, cells: Sequence[object]) -> dict[str, object]:
        cells = [*cells, *[""] * (self.width - len(cells))]
        values = {name: cells[index] for name, index in self._named.items()}
        for name, index in self._unnamed.items():
            if not is_blank(cells[index]):
                values[name] = cells[index]
        return values
