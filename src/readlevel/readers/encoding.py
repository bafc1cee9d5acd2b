"""Bytes to text."""

from typing import BinaryIO

from readlevel.core.errors import InputError
from readlevel.core.limits import MAX_UNPACKED_BYTES
from readlevel.readers.failures import read_up_to

# Code page 950 is Big5 as Windows writes it.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "gb18030", "cp950"]


def detect_encoding(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    return match.encoding if match else None


def decode(data: bytes) -> str:
    encoding = detect_encoding(data)
    if encoding is None:
        raise InputError("it is not text in UTF-8, UTF-16, Windows-1252, GB18030 or Big5")
    return data.decode(encoding).removeprefix("\ufeff")


def read_text(stream: BinaryIO) -> str:
    return decode(read_up_to(stream, MAX_UNPACKED_BYTES))
