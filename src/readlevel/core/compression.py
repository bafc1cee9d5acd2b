"""gzip and Zstandard, told by a file's name."""

import gzip
import sys
from pathlib import Path
from typing import BinaryIO, Literal, cast


def format_suffix(path: Path) -> str:
    """The suffix under any that names a compression."""
    return Path(path.name.lower().removesuffix(".gz").removesuffix(".zst")).suffix


def through_codec(stream: BinaryIO, suffix: str, mode: Literal["rb", "wb"]) -> BinaryIO:
    if suffix.lower() == ".gz":
        return cast(BinaryIO, gzip.GzipFile("", mode, 4, stream))
    if suffix.lower() == ".zst":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        return cast(BinaryIO, zstd.open(stream, mode))
    return stream
