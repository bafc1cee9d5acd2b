"""HTML: the page's own prose, without what surrounds it."""

import re
from dataclasses import dataclass, field
from typing import BinaryIO

from readlevel.core.document import Document
from readlevel.readers.encoding import read_text
from readlevel.readers.markup import Element, parse_html, walk
from readlevel.readers.prose import (
    NOTE_MARK,
    Paragraph,
    assemble,
    ends_sentence,
    is_code,
    is_prose_cell,
)


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_CELLS = _names("td th")
_CODE = _names("code kbd samp")
_BLOCKS = (_HEADINGS | _CELLS) | _names(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption"
    " figure footer form header hr legend li main nav ol p pre section summary table tr ul"
)
_NEVER_PROSE = _names(
    "audio button canvas del dialog iframe math nav noscript object rp rt s script select strike"
    " style svg template textarea title video"
)
_NEVER_PROSE_ROLES = _names(
    "backlink dialog endnote endnotes footnote footnotes index landmarks menu navigation noteref"
    " page-list pagebreak rearnote rearnotes search toc"
)
_SURROUNDINGS = re.compile(
    r"(?:site|page|main|top|global|mw)?[-_]*"
    r"(?:ads?|advert\w*|banner|breadcrumbs?|comments|complementary|contentinfo|cookies?(?:[-_]\w+)?"
    r"|editsection|footer|footnotes?|menu|nav|navbar|navbox|navigation|pagenum|pagination|related"
    r"|references|share|sidebar|sr-only|toc|visually-hidden|headerlink)"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_LINE_BREAK = "\u2028"
_PARAGRAPH_BREAK = re.compile(rf"{_LINE_BREAK}\s*{_LINE_BREAK}")


def read(id: str, stream: BinaryIO) -> Document:
    return assemble(id, html_paragraphs(read_text(stream)))


def html_paragraphs(markup: str) -> list[Paragraph]:
    page = parse_html(markup)
    mains = page.xpath("(//main | //*[@role='main'])[not(@hidden)]")
    root = mains[0] if mains and _text_length(mains[0]) * 4 > _text_length(page) else page
    # A wrapper can be named after the sidebar that it makes room for.
    return _collect(root, wrapper_length=_text_length(root) // 2)


def _text_length(element: Element) -> int:
    unread = sum(len(part.text or "") for part in element.iter("script", "style"))
    return int(element.xpath("string-length()")) - unread


def _is_never_prose(element: Element) -> bool:
    if element.tag in _NEVER_PROSE:
        return True
    if element.tag == "pre":
        return element.find(".//code") is not None or is_code(element.xpath("string()"))
    if element.tag == "sup" and NOTE_MARK.fullmatch(element.xpath("normalize-space()")):
        return True
    if not element.attrib or element.tag in ("html", "body"):
        return False
    roles = f"{element.get('role', '')} {element.get('epub:type', '')}".replace("doc-", "")
    return (
        element.get("hidden") is not None
        or _HIDDEN.search(element.get("style", "")) is not None
        or not _NEVER_PROSE_ROLES.isdisjoint(roles.split())
    )


def _surrounds_content(element: Element) -> bool:
    if element.tag in ("header", "aside"):
        in_content = next(element.iterancestors("article", "section"), None) is not None
        if not in_content and element.find(".//h1") is None:
            return True
    names = " ".join(element.get(attribute, "") for attribute in ("class", "role"))
    # LibreOffice marks a page's header and footer by title.
    if element.tag == "div" and element.get("title") in ("header", "footer"):
        return True
    # Headings and sections get their ids from their titles, which can be any word.
    if element.tag not in _HEADINGS and element.tag != "section":
        names += " " + element.get("id", "")
    return element.tag == "footer" or any(map(_SURROUNDINGS.fullmatch, names.lower().split()))


@dataclass
class _Block:
    """The inline text since the last edge of a block element."""

    parts: list[str] = field(default_factory=list)
    linked_or_code: int = 0

    def paragraphs(self, heading: bool) -> list[Paragraph]:
        text = "".join(self.parts)
        mostly_links = self.linked_or_code * 3 > len("".join(text.split())) * 2
        if not text.strip() or (mostly_links and not heading and not ends_sentence(text)):
            return []
        return [Paragraph(part, heading) for part in _PARAGRAPH_BREAK.split(text)]


def _collect(root: Element, wrapper_length: int) -> list[Paragraph]:
    def is_left_out(element: Element) -> bool:
        return _is_never_prose(element) or (
            _surrounds_content(element) and _text_length(element) <= wrapper_length
        )

    paragraphs: list[Paragraph] = []
    cell_starts: list[int] = []
    block = _Block()
    in_heading = in_link_or_code = in_pre = 0
    for event, element in walk(root, is_left_out):
        tag, step = element.tag, {"start": 1, "end": -1, "skip": 0}[event]
        if tag in _BLOCKS and block.parts:
            paragraphs += block.paragraphs(heading=in_heading > 0)
            block = _Block()
        if tag in _HEADINGS:
            in_heading += step
        elif tag in _CODE or (tag == "a" and element.get("href")):
            in_link_or_code += step
        elif tag == "pre":
            in_pre += step
        elif tag == "br" and event == "start":
            block.parts.append(_LINE_BREAK)
        elif tag in _CELLS and event == "start":
            cell_starts.append(len(paragraphs))
        elif tag in _CELLS and event == "end":
            start = cell_starts.pop()
            if not is_prose_cell(paragraphs[start:]):
                del paragraphs[start:]
        if text := element.text if event == "start" else element.tail:
            block.parts.append(text.replace("\n", _LINE_BREAK) if in_pre else text)
            block.linked_or_code += len("".join(text.split())) if in_link_or_code else 0
    return paragraphs + block.paragraphs(heading=False)
