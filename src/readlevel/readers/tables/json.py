"""JSON and JSON Lines."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from typing import BinaryIO

from readlevel.core.errors import InputError
from readlevel.core.limits import MAX_TEXT_CHARACTERS
from readlevel.readers.encoding import read_text
from readlevel.readers.failures import over_limit
from readlevel.readers.streams import has_bad_bytes, peek, read_lines
from readlevel.readers.tables.rows import BAD_BYTES, Row, find_column, is_blank

_STARTS_WITH_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{[ \t]*"[^"\n]*"[ \t]*:')
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def is_json_lines(head: bytes) -> bool:
    return _STARTS_WITH_OBJECT.match(head) is not None


def read_json_lines(stream: BinaryIO, wanted: Collection[str]) -> Iterator[Row]:
    head, stream = peek(stream, 4)
    return _line_rows(read_lines(stream, json.detect_encoding(head)))


def read_json(stream: BinaryIO, wanted: Collection[str]) -> Iterator[Row]:
    source = read_text(stream)
    try:
        content = json.loads(source.strip() or "[]", strict=False)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" or "\n" in error.doc[: error.pos].strip():
            raise InputError(f"it is not valid JSON: {error}") from error
        # JSON Lines often goes by the name .json.
        yield from _line_rows(source.split("\n"))
        return
    for number, record in enumerate(_records(content, wanted), 1):
        yield from _row(number, record, check_escapes=True)


def _records(content: object, wanted: Collection[str]) -> list[object]:
    """A list of records, on its own or in an object; columns, as pandas writes; or one record."""
    if not isinstance(content, dict):
        return content if isinstance(content, list) else [content]
    if not any(find_column(content, name) for name in wanted):
        lists = [value for value in content.values() if value and isinstance(value, list)]
        return max(
            lists, key=lambda found: (isinstance(found[0], dict), len(found)), default=[content]
        )
    if not all(isinstance(column, list | dict) for column in content.values()):
        return [content]
    columns = {
        name: column if isinstance(column, dict) else dict(enumerate(column))
        for name, column in content.items()
    }
    keys = dict.fromkeys(key for column in columns.values() for key in column)
    return [{name: column.get(key) for name, column in columns.items()} for key in keys]


def _line_rows(lines: Iterable[str]) -> Iterator[Row]:
    parse = json.JSONDecoder(strict=False).decode
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_TEXT_CHARACTERS:
            yield Row(number, {}, over_limit(MAX_TEXT_CHARACTERS, "characters"))
        elif has_bad_bytes(line):
            yield Row(number, {}, BAD_BYTES)
        elif not is_blank(line):
            try:
                yield from _row(number, parse(line), _ESCAPED_SURROGATE.search(line) is not None)
            except (ValueError, RecursionError) as error:
                yield Row(number, {}, f"the line is not valid JSON: {getattr(error, 'msg', error)}")


def _row(number: int, record: object, check_escapes: bool) -> Iterator[Row]:
    if isinstance(record, str):
        record = {"text": record}
    if not isinstance(record, dict):
        yield Row(number, {}, "the row is not a JSON object")
    elif check_escapes and has_bad_bytes(json.dumps(record, ensure_ascii=False)):
        yield Row(number, {}, BAD_BYTES)
    elif not all(map(is_blank, record.values())):
        yield Row(number, record)
