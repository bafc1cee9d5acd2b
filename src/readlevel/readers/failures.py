"""Why an input could not be read, in words for the user."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END
from typing import BinaryIO

from readlevel.core.errors import InputError, ReadlevelError
from readlevel.core.limits import MAX_FILE_BYTES


def over_limit(limit: int, unit: str) -> str:
    return f"it is over the limit of {limit:,} {unit}"


def check_limit(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(over_limit(limit, unit))


def check_file_size(stream: BinaryIO) -> None:
    check_limit(stream.seek(0, SEEK_END), MAX_FILE_BYTES, "bytes")
    stream.seek(0)


def read_up_to(stream: BinaryIO, limit: int) -> bytes:
    """All of a stream whose size is not known in advance."""
    data = bytearray()
    while block := stream.read(1 << 20):
        data += block
        check_limit(len(data), limit, "bytes")
    return bytes(data)


@contextmanager
def as_input_error(suffix: str) -> Iterator[None]:
    """Parsers raise all kinds of errors on a damaged file, and none may stop a batch."""
    try:
        yield
    except ReadlevelError:
        raise
    except MemoryError as error:
        raise InputError("there is not enough memory to read it") from error
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"it cannot be opened: {error.strerror.lower()}") from error
        kind = suffix.lstrip(".").upper() or "text"
        detail = str(error).partition("\n")[0][:200]
        raise InputError(f"it is damaged, or is not really {kind} ({detail})") from error
