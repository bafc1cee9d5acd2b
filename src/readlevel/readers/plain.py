"""Plain text, left as it is so that offsets match the file."""

from typing import BinaryIO

from readlevel.core.document import Document
from readlevel.readers.encoding import read_text


def read(id: str, stream: BinaryIO) -> Document:
    return Document(id, read_text(stream))
