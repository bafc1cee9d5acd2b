"""Word: the body as it reads with tracked changes accepted. Headers and notes lie elsewhere."""

import posixpath
import re
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from readlevel.core.document import Document
from readlevel.core.errors import InputError
from readlevel.readers.archive import Archive
from readlevel.readers.markup import Element, parse_xml, walk
from readlevel.readers.prose import (
    NOTE_MARK,
    Paragraph,
    assemble,
    ends_sentence,
    is_code,
    is_prose_cell,
)

# "Fallback" repeats a text box for older programs, and "rt" is the pinyin above a character.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "rt", "oMath", "pPr", "rPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HEADING_STYLE = re.compile(r"heading ?\d*|(?:sub)?title")
_NOT_PROSE_STYLE = re.compile(
    r"(?:toc|contents|index) (?:\d|heading)|table of figures|.*\bcode\b.*"
)
_BODY_LEVEL = "9"
_WRAPPED_LINE_LENGTHS = range(40, 130)


class _Style(NamedTuple):
    name: str = ""
    heading: bool = False


def read(id: str, stream: BinaryIO) -> Document:
    archive = Archive(stream)
    relations = parse_xml(archive.read("_rels/.rels"))
    targets = {part.get("Type", "").rpartition("/")[2]: part.get("Target") for part in relations}
    path = (targets.get("officeDocument") or "").lstrip("/")
    body = parse_xml(archive.read(path)).find("{*}body")
    if body is None:
        raise InputError("it is not a Word document")
    styles = _styles(archive, posixpath.join(posixpath.dirname(path), "styles.xml"))
    return assemble(id, _rejoined(_paragraphs(body, styles)))


def _local_name(element: Element) -> str:
    """Strict and transitional files use the same names in different namespaces."""
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Element, name: str) -> str | None:
    value: str | None = element.get(element.tag.removesuffix(_local_name(element)) + name)
    return value


def _settings(element: Element, group: str) -> dict[str, str]:
    """The properties of a paragraph or run. One without a value is switched on."""
    return {
        _local_name(setting): _attribute(setting, "val") or "true"
        for properties in element.iterchildren("{*}" + group)
        for setting in properties
    }


def _styles(archive: Archive, path: str) -> dict[str | None, _Style]:
    """Styles by id. Ids are translated with Word's menus, whereas names stay English."""
    styles: dict[str | None, _Style] = {}
    for style in parse_xml(archive.read(path)).iter("{*}style") if path in archive.names else ():
        label = style.find("{*}name")
        name = "" if label is None else (_attribute(label, "val") or "").lower()
        outlined = _settings(style, "pPr").get("outlineLvl", _BODY_LEVEL) != _BODY_LEVEL
        heading = outlined or _HEADING_STYLE.fullmatch(name) is not None
        styles[_attribute(style, "styleId")] = _Style(name, heading)
    return styles


def _is_left_out(element: Element) -> bool:
    name = _local_name(element)
    if name == "r":
        settings = _settings(element, "rPr")
        return settings.get("vanish") in ("true", "1", "on") or (
            settings.get("vertAlign") == "superscript"
            and NOTE_MARK.fullmatch(element.findtext("{*}t", "")) is not None
        )
    if name == "sdt":
        gallery = element.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery")
        return gallery is not None and _attribute(gallery, "val") == "Table of Contents"
    return name in _LEFT_OUT


def _paragraphs(body: Element, styles: dict[str | None, _Style]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    cell_starts: list[int] = []
    # A text box puts paragraphs inside a paragraph.
    open_texts: list[list[str]] = [[]]
    for event, element in walk(body, _is_left_out):
        match event, _local_name(element):
            case "start", "t":
                open_texts[-1].append(element.text or "")
            case "start", name if name in _CHARACTERS:
                open_texts[-1].append(_CHARACTERS[name])
            case "start", "p":
                open_texts.append([])
            case "end", "p":
                paragraphs += _styled("".join(open_texts.pop()), element, styles)
            case "start", "tc":
                cell_starts.append(len(paragraphs))
            case "end", "tc":
                start = cell_starts.pop()
                if not is_prose_cell(paragraphs[start:]):
                    del paragraphs[start:]
    return paragraphs


def _rejoined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Text pasted from an email or a PDF has a paragraph for each of its lines."""

    def is_full_line(paragraph: Paragraph) -> bool:
        return not paragraph.heading and len(paragraph.text) in _WRAPPED_LINE_LENGTHS

    pairs = list(pairwise(paragraphs))
    cuts = sum(is_full_line(a) and a.text[-1].isalpha() and b.text[:1].islower() for a, b in pairs)
    if cuts * 4 <= sum(bool(paragraph.text) for paragraph in paragraphs):
        return paragraphs
    groups = [paragraphs[:1]]
    for before, paragraph in pairs:
        if not is_full_line(before) or paragraph.heading or ends_sentence(before.text):
            groups.append([])
        groups[-1].append(paragraph)
    return [group[0]._replace(text="\n".join(line.text for line in group)) for group in groups]


def _styled(text: str, element: Element, styles: dict[str | None, _Style]) -> list[Paragraph]:
    settings = _settings(element, "pPr")
    style = styles.get(settings.get("pStyle", ""), _Style())
    if _NOT_PROSE_STYLE.fullmatch(style.name) or ("preformatted" in style.name and is_code(text)):
        return []
    heading = style.heading or settings.get("outlineLvl", _BODY_LEVEL) != _BODY_LEVEL
    return [Paragraph(part.strip(), heading) for part in re.split(r"\n\s*\n", text)]
