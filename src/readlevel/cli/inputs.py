"""The inputs that a command was given."""

from collections.abc import Collection, Iterator
from pathlib import Path

from readlevel.core.document import Document
from readlevel.core.errors import UsageError
from readlevel.readers import Columns, Pending, find_inputs, input_files, is_table


def given_inputs(
    paths: list[str], texts: list[str], columns: Columns, skip: Collection[Path]
) -> Iterator[Document | Pending]:
    if not paths and not texts:
        raise UsageError("Name a file, a folder or - for standard input, or give --text.")
    if not texts and "-" not in paths and not next(input_files(paths, skip), None):
        raise UsageError(f"There are no documents or tables in {', '.join(paths)}.")
    yield from find_inputs(paths, columns, skip)
    for number, text in enumerate(texts, 1):
        yield Document("text" if len(texts) == 1 else f"text {number}", text)


def count_inputs(paths: list[str], skip: Collection[Path]) -> int | None:
    """None where only reading them would tell."""
    tables = [is_table(path) for path in input_files(paths, skip)]
    return None if any(tables) or "-" in paths else len(tables)
