"""EPUB: the chapters of the spine, in reading order."""

import posixpath
from collections.abc import Iterator
from typing import BinaryIO
from urllib.parse import unquote, urldefrag

from readlevel.core.document import Document
from readlevel.core.errors import InputError
from readlevel.readers.archive import Archive
from readlevel.readers.encoding import decode
from readlevel.readers.html import html_paragraphs
from readlevel.readers.markup import Element, parse_html, parse_xml
from readlevel.readers.prose import Paragraph, assemble

_ENCRYPTION = "META-INF/encryption.xml"
_NOT_THE_TEXT = {"toc", "cover", "copyright-page", "index", "loi", "lot"}


def read(id: str, stream: BinaryIO) -> Document:
    return assemble(id, _paragraphs(Archive(stream)))


def _paragraphs(archive: Archive) -> Iterator[Paragraph]:
    container = parse_xml(archive.read("META-INF/container.xml"))
    package_path = container.findall(".//{*}rootfile")[0].get("full-path", "")
    package = parse_xml(archive.read(package_path))
    chapters = _chapters(package, package_path)
    if not _encrypted(archive).isdisjoint(chapters):
        raise InputError("it is locked with DRM")
    titles = _titles(archive, package, package_path)
    for path in chapters:
        paragraphs = html_paragraphs(decode(archive.read(path)))
        if paragraphs and not paragraphs[0].heading:
            paragraphs[0] = paragraphs[0]._replace(section=titles.get(path))
        yield from paragraphs


def _resolve(base: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(urldefrag(link).url)))


def _chapters(package: Element, base: str) -> list[str]:
    pages = {
        item.get("id"): _resolve(base, item.get("href", ""))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    # A link with a fragment may point into a file that holds chapters too.
    left_out = {
        _resolve(base, link.get("href", ""))
        for link in package.iter("{*}reference")
        if link.get("type") in _NOT_THE_TEXT and "#" not in link.get("href", "")
    }
    spine = (ref.get("idref") for ref in package.iter("{*}itemref") if ref.get("linear") != "no")
    return [pages[ref] for ref in spine if ref in pages and pages[ref] not in left_out]


def _encrypted(archive: Archive) -> set[str]:
    """Books without DRM may list their fonts here."""
    if _ENCRYPTION not in archive.names:
        return set()
    references = parse_xml(archive.read(_ENCRYPTION)).iter("{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}


def _titles(archive: Archive, package: Element, base: str) -> dict[str, str]:
    """Each file's first entry in the table of contents, of EPUB 3 or of EPUB 2."""
    titles: dict[str, str] = {}
    for item in package.iter("{*}item"):
        path = _resolve(base, item.get("href", ""))
        is_nav = "nav" in item.get("properties", "").split()
        if path not in archive.names or not (is_nav or path.endswith(".ncx")):
            continue
        contents = parse_html(decode(archive.read(path)))
        for entry in contents.iter("a", "navpoint"):
            link = entry.xpath("string(@href | content/@src)")
            title = entry.xpath("normalize-space(self::a | navlabel)")
            titles.setdefault(_resolve(path, link), title)
    return titles
