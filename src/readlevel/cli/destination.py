"""Where a command's data goes: standard output, or a file that appears whole or not at all."""

import codecs
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast, get_args

from readlevel.core.compression import format_suffix, through_codec
from readlevel.core.errors import InputError, UsageError
from readlevel.output.rows import LEADING_COLUMNS
from readlevel.output.writers import Format
from readlevel.readers import input_files, is_table, read_table

_BY_SUFFIX = {f".{name}": name for name in get_args(Format)} | {
    ".txt": "table",
    ".ndjson": "jsonl",
    ".htm": "html",
}


class Destination:
    def __init__(self, path: Path | None, format: Format | None, inputs: Sequence[str]) -> None:
        self.path = None if path is None or str(path) == "-" else path
        self.format = format or self._format_by_name()
        self.scratch: Path | None = None
        """While a file is being written, a hidden folder beside it that outlives a crash."""
        if self.path is None and self.format in ("xlsx", "parquet") and sys.stdout.isatty():
            raise UsageError(f"The {self.format} format needs a file: add -o levels.{self.format}")
        if self.path and self.path.is_dir():
            raise UsageError(f"{self.path} is a folder; -o takes a file name.")
        if self.path and self.path.is_file():
            self._refuse_an_input(self.path, inputs)

    @property
    def skipped(self) -> list[Path]:
        """The output is not an input, even if it is named or redirected into an input folder."""
        return [(self.path or Path("/dev/stdout")).resolve()]

    def _format_by_name(self) -> Format:
        if self.path is None:
            return "table"
        suffix = format_suffix(self.path)
        if suffix not in _BY_SUFFIX:
            raise UsageError(f"The name {self.path.name} does not tell its format: add --format.")
        return cast(Format, _BY_SUFFIX[suffix])

    @staticmethod
    def _refuse_an_input(path: Path, inputs: Sequence[str]) -> None:
        for source in input_files(inputs):
            same = source.exists() and source.samefile(path)
            if same and (source in map(Path, inputs) or not _is_our_output(path)):
                raise UsageError(
                    f"{path} is one of the inputs; choose another name for the output."
                )

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        if self.path is None:
            yield sys.stdout.buffer
            sys.stdout.flush()
        elif self.path.exists() and not self.path.is_file():
            with self.path.open("wb") as device:
                yield device
        else:
            with (
                self._draft(self.path.resolve()) as draft,
                through_codec(draft, self.path.suffix, "wb") as stream,
            ):
                if self.format == "csv" and stream is draft:
                    # Without this mark, Excel takes UTF-8 for the local code page.
                    stream.write(codecs.BOM_UTF8)
                yield stream

    @contextmanager
    def _draft(self, path: Path) -> Iterator[BinaryIO]:
        from filelock import FileLock, Timeout

        self.scratch = path.with_name(f".{path.name}.partial")
        self.scratch.mkdir(0o700, parents=True, exist_ok=True)
        draft, worth_keeping = self.scratch / "draft", True
        try:
            lock = FileLock(self.scratch / "lock").acquire(timeout=2)
        except Timeout as error:
            raise UsageError(f"Another readlevel is writing {self.path}.") from error
        try:
            with draft.open("wb") as stream:
                yield stream
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
            worth_keeping = False
        finally:
            draft.unlink(missing_ok=True)
            lock.lock.release()
            if not worth_keeping or not any(
                file.stat().st_size for file in self.scratch.glob("journal")
            ):
                shutil.rmtree(self.scratch, ignore_errors=True)


def _is_our_output(path: Path) -> bool:
    if not is_table(path):
        with path.open("rb") as page:
            return b'<meta name="generator" content="readlevel' in page.read(1000)
    with suppress(InputError, StopIteration):
        names = list(next(read_table(path, LEADING_COLUMNS)).values)
        return tuple(names[:3]) == LEADING_COLUMNS and "language" in names
    return False
