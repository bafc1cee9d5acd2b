"""JSON and JSON Lines, written as the records come."""

import json
from collections.abc import Iterable
from typing import BinaryIO

import orjson


def to_json(value: object, indent: bool = False) -> bytes:
    options = orjson.OPT_NON_STR_KEYS | (orjson.OPT_INDENT_2 if indent else 0)
    try:
        return orjson.dumps(value, default=str, option=options)
    except orjson.JSONEncodeError:
        # orjson refuses integers past 64 bits and halves of surrogate pairs, which JSON allows.
        return json.dumps(value, default=str).encode()


def write_json_lines(records: Iterable[object], stream: BinaryIO) -> None:
    for record in records:
        stream.write(to_json(record) + b"\n")


def write_json(records: Iterable[object], stream: BinaryIO) -> None:
    opening = b"[\n"
    for record in records:
        stream.write(opening + to_json(record, indent=True))
        opening = b",\n"
    stream.write(b"[]\n" if opening == b"[\n" else b"\n]\n")


def as_text(value: object) -> str:
    """A value that a table has no type for."""
    if isinstance(value, dict | list | tuple):
        return to_json(value).decode()
    return str(value).encode(errors="backslashreplace").decode()
