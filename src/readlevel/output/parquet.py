"""Parquet, with each column in the narrowest type that holds all its values."""

from collections.abc import Sequence
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from readlevel.core.streams import batches
from readlevel.output.grid import Grid
from readlevel.output.json import as_text

_GROUP_ROWS = 10_000


def write_parquet(grid: Grid, stream: BinaryIO) -> None:
    types = [pa.null()] * len(grid.columns)
    for block in grid.blocks():
        types = list(map(_widened, types, zip(*block, strict=True)))
    types = [pa.string() if kind == pa.null() else kind for kind in types]
    schema = pa.schema(zip(map(as_text, grid.columns), types, strict=True))
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        parts = (
            pa.record_batch(list(map(_array, types, zip(*b, strict=True))), schema)
            for b in grid.blocks()
        )
        for group in batches(parts, len, _GROUP_ROWS):
            writer.write_table(pa.Table.from_batches(group))


def _widened(kind: Any, values: Sequence[object]) -> Any:
    try:
        schemas = [pa.schema([("cell", kind)]), pa.schema([("cell", pa.array(values).type)])]
        widened = pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError, UnicodeError):
        return pa.string()
    # Parquet has no way to store a struct without fields.
    return pa.string() if "struct<>" in str(widened) else widened


def _array(kind: Any, values: Sequence[object]) -> Any:
    if kind == pa.string():
        values = [None if value is None else as_text(value) for value in values]
    return pa.array(values, kind)
