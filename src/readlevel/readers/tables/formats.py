"""Reading a table with the reader for its format and compression."""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import BinaryIO

from readlevel.core.compression import format_suffix, through_codec
from readlevel.core.errors import InputError
from readlevel.readers.failures import as_input_error
from readlevel.readers.tables.delimited import read_csv, read_tsv
from readlevel.readers.tables.json import read_json, read_json_lines
from readlevel.readers.tables.parquet import read_parquet
from readlevel.readers.tables.rows import Row
from readlevel.readers.tables.xlsx import read_xlsx

_READERS: dict[str, Callable[[BinaryIO, Collection[str]], Iterator[Row]]] = {
    ".csv": read_csv,
    ".tsv": read_tsv,
    ".json": read_json,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".xlsx": read_xlsx,
    ".xlsm": read_xlsx,
    ".parquet": read_parquet,
}


def is_table(path: Path) -> bool:
    return format_suffix(path) in _READERS


def read_table(path: Path, wanted: Collection[str]) -> Iterator[Row]:
    """A table's rows, below the header that has any `wanted` name.

    A bad row has an `error`. A file that cannot be read, or read further, raises `InputError`.
    """
    with as_input_error(path.suffix), path.open("rb") as stream:
        yield from read_rows(path, stream, wanted)


def read_rows(name: Path, stream: BinaryIO, wanted: Collection[str]) -> Iterator[Row]:
    reader = _READERS.get(format_suffix(name))
    if reader is None:
        raise InputError("it is not a table: use CSV, TSV, XLSX, JSON, JSON Lines or Parquet")
    with as_input_error(name.suffix):
        yield from reader(through_codec(stream, name.suffix, "rb"), wanted)
