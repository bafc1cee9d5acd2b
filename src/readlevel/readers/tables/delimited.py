"""CSV and TSV, whichever separator they really use."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import BinaryIO

from readlevel.core.limits import MAX_TEXT_CHARACTERS
from readlevel.readers.failures import over_limit
from readlevel.readers.streams import has_bad_bytes, read_lines
from readlevel.readers.tables.rows import (
    BAD_BYTES,
    HEADER_SEARCH_ROWS,
    Header,
    Row,
    header_rank,
    is_blank,
)

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n?', re.IGNORECASE)
_BAD_QUOTES = 'a quotation mark is not closed, or is not doubled ("") inside a quoted cell'

csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_CHARACTERS))


def read_csv(stream: BinaryIO, wanted: Collection[str], separators: str = ",;\t|") -> Iterator[Row]:
    lines = read_lines(stream)
    head = list(islice(lines, HEADER_SEARCH_ROWS))
    if head and (declared := _SEPARATOR_LINE.fullmatch(head[0])):
        separators = declared[1]
        del head[0]
    if not head:
        return
    separator, header_number, names = _find_header(head, separators, wanted)
    header = Header(names)
    records = enumerate(_records(chain(head, lines), separator), 1)
    for number, cells in islice(records, header_number, None):
        if isinstance(cells, str):
            yield Row(number, {}, cells)
        elif not all(map(is_blank, cells)):
            yield _row(number, cells, header, separator)


def read_tsv(stream: BinaryIO, wanted: Collection[str]) -> Iterator[Row]:
    return read_csv(stream, wanted, separators="\t,;|")


def _find_header(
    head: list[str], separators: str, wanted: Collection[str]
) -> tuple[str, int, list[str]]:
    candidates = [
        (separator, number, cells)
        for separator in separators
        for number, cells in enumerate(_records(iter(head), separator), 1)
        if not isinstance(cells, str)
    ]
    return max(
        candidates,
        key=lambda found: (header_rank(found[2], wanted), -found[1], len(found[2])),
        default=(separators[0], 0, []),
    )


def _row(number: int, cells: list[str], header: Header, separator: str) -> Row:
    if any(map(has_bad_bytes, cells)):
        return Row(number, {}, BAD_BYTES)
    if all(map(is_blank, cells[header.width :])):
        return Row(number, header.values(cells))
    if header.width == 1:
        return Row(number, header.values([separator.join(cells)]))
    return Row(
        number,
        {},
        f"the row has {len(cells)} cells and the header {header.width}; "
        f"put quotation marks around a text that holds {separator!r}",
    )


def _records(lines: Iterator[str], separator: str) -> Iterator[list[str] | str]:
    """Each record's cells, or why it has none."""
    taken: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, strict=True):
                too_long = sum(map(len, taken)) > MAX_TEXT_CHARACTERS
                yield over_limit(MAX_TEXT_CHARACTERS, "characters") if too_long else cells
                taken.clear()
            return
        except csv.Error:
            # A stray quote swallows the rows after it, so read those again.
            line = taken[0]
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            if len(line) > MAX_TEXT_CHARACTERS:
                yield over_limit(MAX_TEXT_CHARACTERS, "characters")
            else:
                # Many programs write TSV without quoting, and then a quote is only a quote.
                yield line.rstrip("\r\n").split("\t") if separator == "\t" else _BAD_QUOTES
