"""The bundled word tables, built by `benchmarks.bundled.lexicons`.

They are part of feature version 1: changing an entry changes what saved models compute.
"""

import gzip
from functools import cache
from importlib.resources import files


@cache
def table(name: str) -> dict[str, str]:
    """Each word with its space-separated values, left unparsed because few are looked up."""
    data = (files("readlevel.text") / "data" / f"{name}.tsv.gz").read_bytes()
    cells = gzip.decompress(data).decode().replace("\n", "\t").split("\t")
    return dict(zip(cells[:-1:2], cells[1::2], strict=True))
