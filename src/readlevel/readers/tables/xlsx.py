"""Excel workbooks: every visible sheet that has the wanted header."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO

from readlevel.readers.archive import Archive
from readlevel.readers.tables.rows import HEADER_SEARCH_ROWS, Header, Row, header_rank, is_blank


def read_xlsx(stream: BinaryIO, wanted: Collection[str]) -> Iterator[Row]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    archive = Archive(stream)
    archive.check_size([name for name in archive.names if "/media/" not in name])
    stream.seek(0)
    workbook = CalamineWorkbook.from_filelike(stream)
    found = False
    unmatched: Iterator[Row] | None = None
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        if sheet.start is None:
            continue
        grid = (
            (n, cells)
            for n, cells in enumerate(sheet.iter_rows(), 1)
            if any(c != "" for c in cells)
        )
        head = list(islice(grid, HEADER_SEARCH_ROWS))
        if not head:
            continue
        top = max(range(len(head)), key=lambda index: header_rank(head[index][1], wanted))
        names = head[top][1]
        rows = _rows(chain(head[top + 1 :], grid), Header(names), about.name if found else None)
        if header_rank(names, wanted)[0]:
            found = True
            yield from rows
        unmatched = unmatched or rows
    if unmatched and not found:
        yield from unmatched


def _rows(
    grid: Iterator[tuple[int, Sequence[object]]], header: Header, sheet: str | None
) -> Iterator[Row]:
    for number, cells in grid:
        if not all(map(is_blank, cells)):
            yield Row(number, header.values([_as_shown(cell) for cell in cells]), sheet=sheet)


def _as_shown(cell: object) -> object:
    """Excel stores whole numbers as floats."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell
