"""Small files of each format, made in memory."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from readlevel.core.document import Document
from readlevel.readers import read_bytes

FIXTURES = Path(__file__).parent / "fixtures"
ENGLISH = (FIXTURES / "english.txt").read_text("utf-8").strip()
CHINESE = (FIXTURES / "chinese.txt").read_text("utf-8").strip()


def read_one(name: str, content: str | bytes) -> Document:
    [document] = read_bytes(name, content.encode() if isinstance(content, str) else content)
    return document


def zipped(parts: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def docx(body: str, styles: str = "") -> bytes:
    word = 'xmlns="urn:word" xmlns:w="urn:word"'
    return zipped(
        {
            "_rels/.rels": '<a><b Type="x/officeDocument" Target="/word/document2.xml"/></a>',
            "word/document2.xml": f"<document {word}><body>{body}</body></document>",
            "word/styles.xml": f"<styles {word}>{styles}</styles>",
        }
    )


def epub(chapters: list[str], extra: Mapping[str, str] | None = None) -> bytes:
    """Chapters are named in reverse, so that only the spine gives their order."""
    numbers = range(len(chapters), 0, -1)
    items = "".join(
        f'<item id="c{n}" href="c%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in numbers
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    links = "".join(f'<li><a href="c%20{n}.xhtml#top">Part {n}</a></li>' for n in numbers)
    page = '<?xml version="1.0"?><html><head><title/></head><body>{}</body></html>'
    return zipped(
        {
            "META-INF/container.xml": '<a><rootfile full-path="book/content.opf"/></a>',
            "book/content.opf": f'<package><manifest>{items}<item id="nav" href="nav.xhtml" '
            'properties="nav" media-type="application/xhtml+xml"/></manifest>'
            f'<spine><itemref idref="nav"/>{spine}</spine></package>',
            "book/nav.xhtml": page.format(f"<ol>{links}</ol>"),
            **{f"book/c {n}.xhtml": page.format(c) for n, c in zip(numbers, chapters, strict=True)},
            **(extra or {}),
        }
    )


def pdf(*pages: list[tuple[int, int, str]]) -> bytes:
    """A4 pages of (x, y from the top, text) in ten-point type, drawn in the order given."""
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = "\n".join(f"BT /F 10 Tf {x} {842 - y} Td ({text}) Tj ET" for x, y, text in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()
