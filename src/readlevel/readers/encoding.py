"""Bytes to text."""

from typing import BinaryIO

from readlevel.core.errors import InputError
from readlevel.core.limits import MAX_UNPACKED_BYTES
from readlevel.readers.failures import read_up_to

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS = ["ascii", *_UNICODE, "cp1252", "gb18030", "big5"]


def detect_encoding(data: bytes) -> str | None:
    import chardet

    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]


def decode(data: bytes) -> str:
    encoding = detect_encoding(data)
    if encoding is None:
        raise InputError("it is not text, or is in an unknown encoding; save it as UTF-8")
    return data.decode(encoding).removeprefix("\ufeff")


def read_text(stream: BinaryIO) -> str:
    return decode(read_up_to(stream, MAX_UNPACKED_BYTES))
