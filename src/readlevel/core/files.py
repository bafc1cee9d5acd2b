"""Writing a file or folder whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def written_whole(destination: Path) -> Iterator[Path]:
    """Yield a hidden path to write a file or folder at, and move it into place on success."""
    destination = destination.resolve()
    destination.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(".partial", f".{destination.name}.", destination.parent))
    draft, previous = scratch / "draft", scratch / "previous"
    try:
        yield draft
        if draft.is_dir() and destination.is_dir():
            destination.rename(previous)
        elif destination.is_file():
            shutil.copymode(destination, draft)
        draft.replace(destination)
    finally:
        if previous.exists() and not destination.exists():
            previous.rename(destination)
        shutil.rmtree(scratch, ignore_errors=True)
