"""A page's letters as lines, in the order in which they were drawn."""

import ctypes
import math
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from readlevel.readers.prose import CHINESE, NOTE_MARK

# PDFium gives this for a hyphen at the end of a line, and leaves the line break out.
_LINE_END_HYPHEN = "\x02"
# Digits stand apart, since they may be raised as the mark of a note.
_PIECE = re.compile(r"[\d*†‡]+|[^\s\d*†‡\x02]+\x02?|\x02")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\ufffe\uffff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_MONOSPACED = re.compile(rb"Mono(?!type)|Courier|Consol|Menlo|CMTT|SFTT")


class Piece(NamedTuple):
    """A word, a number or a run of Chinese, measured in points along and down its own text."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    angle: int
    position: int


@dataclass(slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    """From the top of the page."""
    size: float
    monospaced: bool
    artifact: bool
    """Whether the file itself tags it as no part of the content."""
    has_gaps: bool = False
    """Whether it was joined from parts far apart, as the cells of a table are."""

    @property
    def width(self) -> float:
        return self.right - self.left

    def is_below(self, other: "Line") -> bool:
        overlaps = self.left < other.right and other.left < self.right
        return overlaps and self.page == other.page and self.baseline > other.baseline


@dataclass(slots=True)
class Page:
    height: float
    lines: list[Line] = field(default_factory=list)


def read_page(page: Any, number: int) -> Page:
    """The lines that run the way most do, without stamps and watermarks. A wide gap splits one."""
    text_page = page.get_textpage()
    pieces = _pieces(text_page.raw)
    if not pieces:
        return Page(0)
    angle = Counter(piece.angle for piece in pieces).most_common(1)[0][0]
    left, bottom, right, top = page.get_bbox()
    edges = [_turned(x, y, angle)[1] for x in (left, right) for y in (bottom, top)]
    result = Page(max(edges) - min(edges))
    for run in _runs([piece for piece in pieces if piece.angle == angle]):
        main = _typical(run)
        text = "".join(piece.text for piece in run if not _is_note_mark(piece, main, run[0]))
        if text := _cleaned(text):
            line = Line(
                text,
                page=number,
                left=run[0].left,
                right=run[-1].right,
                baseline=main.baseline - min(edges),
                size=main.size,
                monospaced=all(_is_monospaced(text_page.raw, piece.position) for piece in run),
                artifact=_is_artifact(text_page.raw, main.position),
            )
            result.lines.append(line)
    return result


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    if angle == 0:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def _pieces(text_page: Any) -> list[Piece]:
    # Asking for the whole text at once can give indices that differ from the letters' own.
    codes = map(
        partial(pdfium.FPDFText_GetUnicode, text_page), range(pdfium.FPDFText_CountChars(text_page))
    )
    text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
    matrix, box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    pieces = []
    for match in _PIECE.finditer(text):
        start, end = match.span()
        pdfium.FPDFText_GetMatrix(text_page, start, matrix)
        pdfium.FPDFText_GetCharOrigin(text_page, start, x, y)
        pdfium.FPDFText_GetLooseCharBox(text_page, end - 1, box)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15
        size = abs(pdfium.FPDFText_GetFontSize(text_page, start)) * math.hypot(matrix.c, matrix.d)
        left, baseline = _turned(x.value, y.value, angle)
        right = max(_turned(box.left, box.bottom, angle)[0], _turned(box.right, box.top, angle)[0])
        space = " " if _follows_space(text_page, text, start) else ""
        pieces.append(Piece(space + match[0], left, right, baseline, size or 1, angle, start))
    return pieces


def _follows_space(text_page: Any, text: str, index: int) -> bool:
    """PDFium makes up a space for any small gap, and typesetters leave those in Chinese."""
    if not text[index - 1 : index].isspace():
        return False
    beside_chinese = CHINESE.search(text, max(index - 2, 0), index + 1)
    return not (beside_chinese and pdfium.FPDFText_IsGenerated(text_page, index - 1))


def _runs(pieces: list[Piece]) -> list[list[Piece]]:
    runs = [[pieces[0]]]
    for piece in pieces[1:]:
        last = runs[-1][-1]
        size = max(piece.size, last.size)
        same_row = abs(piece.baseline - last.baseline) < 0.6 * size
        if same_row and -size < piece.left - last.right < size:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs


def _typical(run: list[Piece]) -> Piece:
    """A piece in the size that most of the line has."""
    lengths: Counter[float] = Counter()
    for piece in run:
        lengths[piece.size] += len(piece.text)
    return max(run, key=lambda piece: lengths[piece.size])


def _is_note_mark(piece: Piece, main: Piece, first: Piece) -> bool:
    """A mark that starts its line is kept, since it shows that the line is the note itself."""
    raised = piece.size < 0.85 * main.size and main.baseline - piece.baseline > 0.15 * main.size
    mark = piece.text.strip()
    return raised and piece is not first and (mark in "[](),–-" or bool(NOTE_MARK.fullmatch(mark)))


def _is_monospaced(text_page: Any, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    return _MONOSPACED.search(name.value) is not None


def _is_artifact(text_page: Any, index: int) -> bool:
    shape = pdfium.FPDFText_GetTextObject(text_page, index)
    if pdfium.FPDFPageObj_CountMarks(shape) < 1:
        return False
    name, length = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
    mark = pdfium.FPDFPageObj_GetMark(shape, 0)
    pdfium.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
    return bytes(name).decode("utf-16-le", "replace").rstrip("\0") == "Artifact"


def _cleaned(text: str) -> str:
    # Rare Han characters can arrive as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _UNPRINTABLE.sub("", text.replace(_LINE_END_HYPHEN, "-")).translate(_LIGATURES).strip()
