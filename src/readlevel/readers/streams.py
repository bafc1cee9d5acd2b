"""Reading streams that may be endless, and that cannot be rewound."""

import codecs
import io
from collections.abc import Iterator
from typing import Any, BinaryIO

from readlevel.core.limits import MAX_TEXT_CHARACTERS
from readlevel.readers.encoding import detect_encoding

_BLOCK = 1 << 16
# Valid text never holds a lone surrogate, so one can mark the row that had bad bytes.
codecs.register_error("readlevel.mark", lambda error: ("\udcff", error.end))  # type: ignore[attr-defined]


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)  # type: ignore[attr-defined,no-any-return]


def peek(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """The start of a stream, and a stream that still begins with it."""
    head = stream.read(_BLOCK)
    return head, io.BufferedReader(_Rejoined(head, stream), _BLOCK)


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Lines with their ends. One over the limit is cut short just past it."""
    head, stream = peek(stream)
    sample = head if len(head) < _BLOCK else head[: head.rfind(b"\n")]
    encoding = detect_encoding(sample) or "utf-8"
    text = io.TextIOWrapper(stream, encoding, "readlevel.mark", newline="")
    line = text.readline(MAX_TEXT_CHARACTERS + 1).removeprefix("\ufeff")
    while line:
        yield line
        while len(line) > MAX_TEXT_CHARACTERS and not line.endswith(("\n", "\r")):
            line = text.readline(MAX_TEXT_CHARACTERS + 1)
        line = text.readline(MAX_TEXT_CHARACTERS + 1)


def has_bad_bytes(text: str) -> bool:
    try:
        return not text.isascii() and not text.encode()
    except UnicodeEncodeError:
        return True
