"""What a page holds besides its text: numbers, running headers, notes and listings."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from readlevel.readers.pdf.body import Body
from readlevel.readers.pdf.lines import Line, Page
from readlevel.readers.prose import ends_sentence, is_contents_line

_NUMBER = r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
_PAGE_NUMBER = re.compile(
    rf"\W{{0,3}}(?:[Pp]age|p\.|第)? ?{_NUMBER} ?[页頁]?"
    r"(?:\W{0,3}(?:of|/|共) ?\d+ ?[页頁]?)?[ \-–—)\]|·]{0,3}"
)
_PAGE_LABEL = re.compile(r"\b[Pp]age \d+|第 ?\d+ ?[页頁]")
_NOTE_START = re.compile(r"\d{1,3}(?!\d)|[*†‡①-⑳]")
_EDGE_LINES = 3
# As shares of the page's height.
_MARGIN = 0.15
_OUTER_MARGIN = 0.065


class _EdgeLine(NamedTuple):
    line: Line
    at_top: bool
    distance: float
    """From its edge, as a share of the page's height."""
    apart: bool
    """Whether a gap comes between it and the middle of the page, at once or soon."""
    alone: bool
    """Whether it is the outermost line, with a gap straight after it, and not a full line."""

    @property
    def place(self) -> tuple[bool, int]:
        return self.at_top, round(self.distance * 200)

    @property
    def pattern(self) -> tuple[tuple[bool, int], str]:
        return self.place, re.sub(r"[\d\s]+", "", self.line.text)


def body_lines(pages: list[Page], body: Body) -> list[Line]:
    running = {id(line) for line in _running_lines(pages, body)}
    lines: list[Line] = []
    for page in pages:
        inner = [line for line in page.lines if id(line) not in running]
        lines += _without_notes(inner, page.height, body)
    return [
        line
        for line in lines
        if not is_contents_line(line.text) and (body.monospaced or not line.monospaced)
    ]


def _running_lines(pages: list[Page], body: Body) -> list[Line]:
    edges = [edge for page in pages for edge in _edge_lines(page, body)]
    repeats = Counter(edge.pattern for edge in edges)
    running = [edge for edge in edges if _is_running(edge, repeats[edge.pattern], len(pages), body)]
    # A header that names its chapter may appear only once, but in the place of the others.
    places = Counter(edge.place for edge in running)
    # A single page has nothing to repeat, but one with a number is likely to have a header.
    is_numbered_sheet = len(pages) == 1 and bool(running)
    for edge in edges:
        in_place = is_numbered_sheet or places[edge.place] * 2 >= len(pages) > 2
        is_label = not (body.is_larger(edge.line) or ends_sentence(edge.line.text))
        if edge.alone and in_place and is_label:
            running.append(edge)
    return [edge.line for edge in running]


def _edge_lines(page: Page, body: Body) -> Iterator[_EdgeLine]:
    downwards = sorted(page.lines, key=lambda line: line.baseline)
    widest = max((line.width for line in page.lines), default=0)
    for at_top, lines in ((True, downwards), (False, downwards[::-1])):
        gaps = [body.are_apart(*pair) for pair in pairwise(lines[: _EDGE_LINES + 1])] or [True]
        for index, line in enumerate(lines[:_EDGE_LINES]):
            distance = line.baseline / page.height if at_top else 1 - line.baseline / page.height
            is_short = line.width < 0.8 * widest or line.has_gaps or len(lines) == 1
            alone = index == 0 and gaps[0] and is_short
            # Some layouts keep the number close under the text, however deep the margin is.
            if distance < _MARGIN or (alone and not at_top and _PAGE_NUMBER.fullmatch(line.text)):
                yield _EdgeLine(line, at_top, distance, any(gaps[index:]), alone)


def _is_running(edge: _EdgeLine, repeats: int, page_count: int, body: Body) -> bool:
    line = edge.line
    if line.artifact:
        return True
    if _PAGE_NUMBER.fullmatch(line.text):
        return not (edge.at_top and body.is_larger(line))
    if body.is_larger(line):
        # "Chapter 1" and "Chapter 2" differ only in their numbers too.
        return repeats == page_count > 1 and not re.search(r"\d", line.text)
    is_small_print = body.is_smaller(line) or "©" in line.text
    if ends_sentence(line.text) and not is_small_print:
        # A picture book may repeat a refrain, but not on every page.
        return edge.alone and repeats == page_count > 1
    if repeats > 1 and (edge.apart or repeats == page_count > 2):
        return True
    in_margin = edge.distance < (_OUTER_MARGIN if edge.at_top else _MARGIN / 2)
    return edge.alone and (in_margin or is_small_print or bool(_PAGE_LABEL.search(line.text)))


def _without_notes(lines: list[Line], height: float, body: Body) -> Iterator[Line]:
    """A note is small print low on the page that starts with a mark, with no text below it."""
    text = [line for line in lines if not body.is_smaller(line)]
    in_note = False
    for line in lines:
        if not body.is_smaller(line):
            in_note = False
        elif line.baseline > height / 2 and _NOTE_START.match(line.text):
            in_note = in_note or not any(other.is_below(line) for other in text)
        if not in_note:
            yield line
