"""From what the user names, a path, standard input or an upload, to one input a record."""

import io
import os
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from readlevel.core.document import Document
from readlevel.readers.documents import is_document, read_document, read_file
from readlevel.readers.streams import peek
from readlevel.readers.tables.formats import is_table, read_rows, read_table
from readlevel.readers.tables.json import is_json_lines
from readlevel.readers.tables.texts import Columns, table_documents

STANDARD_INPUT = "-"
# Hidden files, the lock files of Office, and the resource forks in a ZIP from a Mac.
_HIDDEN = (".", "~$", "__MACOSX")


@dataclass(frozen=True, slots=True)
class Pending:
    """A document file that is yet to be read, so that a worker process can do it."""

    id: str
    path: Path
    size: int

    def read(self) -> Document:
        return read_file(self.path, self.id)


def as_document(item: Document | Pending) -> Document:
    return item if isinstance(item, Document) else item.read()


def find_inputs(
    paths: Sequence[str], columns: Columns, skip: Collection[Path] = ()
) -> Iterator[Document | Pending]:
    """Every input in order. `skip` holds resolved paths to leave out of folders."""
    for name in paths:
        if name == STANDARD_INPUT:
            yield from _read_unnamed(name, sys.stdin.buffer, columns)
            continue
        for path in _files(Path(name), skip):
            id = _printable(path)
            if is_table(path):
                rows = read_table(path, [columns.text_name])
                yield from table_documents(id, rows, columns, named=path == Path(name))
            else:
                size = path.stat().st_size if os.path.isfile(path) else 0  # noqa: PTH113
                yield Pending(id, path.absolute(), size)


def input_files(paths: Sequence[str], skip: Collection[Path] = ()) -> Iterator[Path]:
    """The files that `find_inputs` would read, with any that are named but missing."""
    for name in paths:
        if name != STANDARD_INPUT:
            yield from _files(Path(name), skip)


def read_bytes(name: str, data: bytes, columns: Columns = Columns()) -> Iterator[Document]:  # noqa: B008
    """Read an upload. Its name gives the format and the id, and is never opened."""
    path, stream = Path(name), io.BytesIO(data)
    if is_table(path):
        rows = read_rows(path, stream, [columns.text_name])
        yield from table_documents(name, rows, columns, named=True)
    elif path.suffix:
        yield read_document(name, path.suffix, stream)
    else:
        yield from _read_unnamed(name, stream, columns)


def _read_unnamed(id: str, stream: BinaryIO, columns: Columns) -> Iterator[Document]:
    head, stream = peek(stream, 4)
    if is_json_lines(head):
        rows = read_rows(Path("rows.jsonl"), stream, [columns.text_name])
        yield from table_documents(id, rows, columns, named=True)
    else:
        yield read_document(id, "", stream)


def _files(path: Path, skip: Collection[Path], above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """The path itself, or the inputs under it if it is a folder."""
    try:
        with os.scandir(path) as listing:
            entries = [entry for entry in listing if not entry.name.startswith(_HIDDEN)]
    except OSError:
        # It is a file, or else reading it will report why it cannot be opened.
        yield path
        return
    folder = path.resolve()
    if folder in above:
        # A link has led back to a folder that is being listed.
        return
    for entry in sorted(entries, key=lambda entry: _natural_order(entry.name)):
        child = path / entry.name
        if skip and Path(os.path.realpath(child)) in skip:
            continue
        if os.path.isdir(child):  # noqa: PTH112
            yield from _files(child, skip, (*above, folder))
        # Opening a pipe would wait for ever, whereas a broken link is worth reporting.
        elif (is_document(child) or is_table(child)) and (entry.is_symlink() or entry.is_file()):
            yield child


def _natural_order(name: str) -> tuple[list[str | int], str]:
    """Sort "unit 2" before "Unit 10"."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def _printable(path: Path) -> str:
    """A name in another system's encoding must not break the output."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")
