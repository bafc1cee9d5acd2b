"""What a page holds besides its text: numbers, running headers, notes and listings."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from readlevel.readers.pdf.body import Body
from readlevel.readers.pdf.lines import Line, Page
from readlevel.readers.prose import ends_sentence, is_contents_line

_NUMBER = r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
_PAGE_LABEL = re.compile(r"\b[Pp]age \d+|第\s*\d+\s*[页頁]")
_PAGE_NUMBER = re.compile(
    rf"\W*(?:[Pp]age|p\.|第)?\s*{_NUMBER}\s*[页頁]?(?:\W*(?:of|/|共)\s*\d+\s*[页頁]?)?\W*"
)
_NOTE_START = re.compile(r"\d{1,3}(?!\d)|[*†‡①-⑳]")
_MARGIN = 0.15
_OUTER_MARGIN = 0.065
_EDGE_ROWS = 3


class _EdgeLine(NamedTuple):
    line: Line
    place: tuple[str, int]
    """Which edge it is near, and roughly how near."""
    outermost: bool
    apart: bool
    """Whether a gap separates it from the middle of the page."""

    @property
    def pattern(self) -> tuple[str, str]:
        return self.place[0], re.sub(r"[\d\s]+", "", self.line.text)


def body_lines(pages: list[Page], body: Body) -> list[Line]:
    edges = [edge for page in pages for edge in _edge_lines(page, body)]
    repeats = Counter(pattern for pattern, _ in {(e.pattern, e.line.page) for e in edges})
    running = [edge for edge in edges if _is_running(edge, repeats[edge.pattern], len(pages), body)]
    # A header that names its chapter may appear only once, but in the place of the others.
    places = Counter(edge.place for edge in running)
    dropped = {id(edge.line) for edge in running} | {
        id(edge.line)
        for edge in edges
        if edge.apart
        and places[edge.place] * 2 >= max(len(pages), 3)
        and not body.is_larger(edge.line)
    }
    return [
        line
        for page in pages
        for line in _without_notes(
            [line for line in page.lines if id(line) not in dropped], page, body
        )
        if not is_contents_line(line.text) and (body.monospaced or not line.monospaced)
    ]


def _edge_lines(page: Page, body: Body) -> Iterator[_EdgeLine]:
    downwards = sorted(page.lines, key=lambda line: line.baseline)
    for edge, lines in (("top", downwards), ("bottom", downwards[::-1])):
        for index, line in enumerate(lines[:_EDGE_ROWS]):
            distance = line.baseline if edge == "top" else page.height - line.baseline
            is_last_number = edge == "bottom" and index == 0 and _PAGE_NUMBER.fullmatch(line.text)
            if distance > _MARGIN * page.height and not is_last_number:
                break
            inwards = lines[index : _EDGE_ROWS + 1]
            apart = len(lines) <= _EDGE_ROWS or any(
                body.are_apart(a, b) or body.are_apart(b, a)
                for a, b in zip(inwards, inwards[1:], strict=False)
            )
            outermost = distance < _OUTER_MARGIN * page.height
            yield _EdgeLine(line, (edge, round(distance / 3)), outermost, apart)


def _is_running(edge: _EdgeLine, repeats: int, page_count: int, body: Body) -> bool:
    line = edge.line
    if _PAGE_NUMBER.fullmatch(line.text):
        return not body.is_larger(line) or edge.place[0] == "bottom"
    if body.is_larger(line):
        # "Chapter 1" and "Chapter 2" differ only in their numbers too.
        return repeats == page_count > 1 and not re.search(r"\d", line.text)
    if repeats == page_count > 2 and not ends_sentence(line.text):
        return True
    if not edge.apart:
        return False
    if ends_sentence(line.text) and not body.is_smaller(line):
        return repeats * 2 > page_count > 1 and repeats > 1
    return (
        repeats > 1
        or edge.outermost
        or body.is_smaller(line)
        or bool(_PAGE_LABEL.search(line.text))
    )


def _without_notes(lines: list[Line], page: Page, body: Body) -> Iterator[Line]:
    """A note is small print low on the page that starts with a mark, with no text below it."""
    in_note = False
    for line in lines:
        in_note = body.is_smaller(line) and (
            in_note
            or (
                line.baseline > page.height / 2
                and _NOTE_START.match(line.text) is not None
                and not any(
                    _is_below(other, line) and not body.is_smaller(other) for other in lines
                )
            )
        )
        if not in_note:
            yield line


def _is_below(line: Line, other: Line) -> bool:
    return line.baseline > other.baseline and line.left < other.right and other.left < line.right
