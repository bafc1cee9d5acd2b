"""From uploaded files to documents, and from their records to a download."""

import codecs
import io
from collections.abc import Iterable, Mapping

from fastapi.responses import Response

from readlevel.core.document import Document
from readlevel.core.results import Record
from readlevel.core.scale import Scale
from readlevel.output.writers import Format, write_records
from readlevel.readers import Columns, read_bytes
from readlevel.server.errors import too_large
from readlevel.server.limits import Limits
from readlevel.server.schemas import Upload

_MEDIA_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def read_upload(upload: Upload, limits: Limits) -> list[Document]:
    columns = Columns(upload.text_column, upload.id_column)
    documents, characters = [], 0
    for file in upload.files:
        for document in read_bytes(file.filename or "file", file.file.read(), columns):
            documents.append(document)
            # A table's other columns come back in the answer, so they count too.
            characters += len(document.text) + sum(len(str(v)) for v in document.fields.values())
            if len(documents) > limits.texts:
                raise too_large("The upload", limits.texts, "texts")
            if characters > limits.characters:
                raise too_large("The upload", limits.characters, "characters")
    return documents


def download(records: Iterable[Record], format: Format, scales: Mapping[str, Scale]) -> Response:
    stream = io.BytesIO()
    if format == "csv":
        # Without this mark, Excel takes UTF-8 for the local code page.
        stream.write(codecs.BOM_UTF8)
    write_records(records, format, stream, scales)
    headers = {"Content-Disposition": f'attachment; filename="levels.{format}"'}
    return Response(stream.getvalue(), headers=headers, media_type=_MEDIA_TYPES[format])
