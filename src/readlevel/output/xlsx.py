"""An Excel workbook in which text stays text."""

import datetime
import math
from itertools import chain, islice
from typing import Any, BinaryIO

import xlsxwriter

from readlevel.output.grid import Grid
from readlevel.output.json import as_text

_SHEET_ROWS = 1_048_575
_CELL_CHARACTERS = 32_767
_CUT = " [cut to fit an Excel cell]"


def write_xlsx(grid: Grid, stream: BinaryIO) -> None:
    book = xlsxwriter.Workbook(stream, {"constant_memory": True, "use_zip64": True})
    heading = book.add_format({"bold": True, "bottom": 1})
    dates = {
        datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
        datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
    }
    rows = iter(grid)
    head = list(islice(rows, 200))
    while head or not book.worksheets():
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 1)
        for column, name in enumerate(grid.columns):
            longest = max([len(name) + 3, *(len(str(row[column])) for row in head)])
            sheet.set_column(column, column, min(longest + 1, 50))
            sheet.write_string(0, column, as_text(name), heading)
        number = 0
        for number, row in enumerate(islice(chain(head, rows), _SHEET_ROWS), 1):
            for column, value in enumerate(row):
                if value is not None:
                    _write_cell(sheet, number, column, value, dates)
        sheet.autofilter(0, 0, number, max(0, len(grid.columns) - 1))
        head = list(islice(rows, 200))
    try:
        book.close()
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None


def _write_cell(sheet: Any, row: int, column: int, value: object, dates: dict[Any, Any]) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    # Excel keeps 15 digits, so a longer whole number, such as an id, must be text.
    elif isinstance(value, int | float) and abs(value) < 1e15:
        sheet.write_number(row, column, value)
    elif type(value) in dates and getattr(value, "tzinfo", None) is None:
        sheet.write_datetime(row, column, value, dates[type(value)])
    elif not (isinstance(value, float) and math.isnan(value)):
        text = as_text(value)
        if len(text) > _CELL_CHARACTERS:
            text = text[: _CELL_CHARACTERS - len(_CUT)] + _CUT
        # In constant-memory mode XlsxWriter takes "<r>...</r>" for markup of its own.
        sheet.write_string(row, column, text + " " * (text[:3] == "<r>" and text[-4:] == "</r>"))
