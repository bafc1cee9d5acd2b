"""A PDF's running text, with sections from its outline or else from its large type."""

import threading
from collections import defaultdict
from contextlib import closing
from typing import Any, BinaryIO

import pypdfium2

from readlevel.core.document import Document
from readlevel.core.errors import InputError
from readlevel.core.limits import MAX_PAGES, MAX_TEXT_CHARACTERS
from readlevel.readers.failures import check_file_size, check_limit
from readlevel.readers.pdf.body import measure_body
from readlevel.readers.pdf.columns import in_reading_order
from readlevel.readers.pdf.furniture import body_lines
from readlevel.readers.pdf.lines import Page, read_page
from readlevel.readers.pdf.paragraphs import as_paragraph, group_lines
from readlevel.readers.prose import Paragraph, assemble

# PDFium must not be called from two threads at once, even for different files.
_PDFIUM = threading.Lock()
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_SCAN = "it has no text, only pictures, as a scan does; run it through text recognition (OCR) first"


def read(id: str, stream: BinaryIO) -> Document:
    check_file_size(stream)
    with _PDFIUM, closing(_open(stream)) as pdf:
        pages, outline = _pages(pdf), _outline(pdf)
    lines = [line for page in pages for line in page.lines]
    if not lines:
        return Document(id, refusal=_SCAN)
    body = measure_body(lines)
    groups = group_lines(body_lines(pages, body), body)
    if not groups:
        return Document(id, refusal=_SCAN)
    paragraphs = [as_paragraph(group, body) for group in groups]
    if outline:
        paragraphs = _with_sections(paragraphs, [group[0].page for group in groups], outline)
    return assemble(id, paragraphs)


def _open(stream: BinaryIO) -> Any:
    try:
        return pypdfium2.PdfDocument(stream)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise InputError("it is locked with a password") from error
        raise


def _pages(pdf: Any) -> list[Page]:
    check_limit(len(pdf), MAX_PAGES, "pages")
    pages, characters = [], 0
    for number in range(len(pdf)):
        with closing(pdf[number]) as source:
            page = read_page(source, number)
        characters += sum(len(line.text) for line in page.lines)
        check_limit(characters, MAX_TEXT_CHARACTERS, "characters")
        pages.append(Page(page.height, in_reading_order(page.lines)))
    return pages


def _outline(pdf: Any) -> list[tuple[int | None, str]]:
    """The page and title of each bookmark."""
    bookmarks = ((bookmark.get_dest(), bookmark.get_title()) for bookmark in pdf.get_toc())
    return [(target.get_index(), title.strip()) for target, title in bookmarks if target]


def _with_sections(
    paragraphs: list[Paragraph], pages: list[int], outline: list[tuple[int | None, str]]
) -> list[Paragraph]:
    """Start each section at the paragraph that is its title, or else at the top of its page."""
    on_page: dict[int | None, list[int]] = defaultdict(list)
    for index, page in enumerate(pages):
        on_page[page].append(index)
    titles: dict[int, str] = {}
    for target, title in outline:
        if indices := on_page[target]:
            named = (i for i in indices if _letters(paragraphs[i].text) == _letters(title))
            titles.setdefault(next(named, indices[0]), title)
    return [
        Paragraph(text, section=titles.get(index)) for index, (text, *_) in enumerate(paragraphs)
    ]


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text[:200])).casefold()
