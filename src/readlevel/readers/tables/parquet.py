"""Parquet, in small batches so that memory does not grow with the file or its row groups."""

from collections.abc import Collection, Iterator
from typing import Any, BinaryIO

from readlevel.readers.tables.rows import BAD_BYTES, Row, is_blank


def read_parquet(stream: BinaryIO, wanted: Collection[str]) -> Iterator[Row]:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    batches = file.iter_batches(batch_size=256, use_threads=False)
    for number, values in enumerate((row for batch in batches for row in _records(batch)), 1):
        if values is None:
            yield Row(number, {}, BAD_BYTES)
        elif not all(map(is_blank, values.values())):
            yield Row(number, values)


def _records(batch: Any) -> list[dict[str, object] | None]:
    """A batch's rows, with None for any whose strings are not UTF-8."""
    try:
        return list(batch.to_pylist())
    except UnicodeDecodeError:
        if len(batch) == 1:
            return [None]
        return [row for index in range(len(batch)) for row in _records(batch.slice(index, 1))]
