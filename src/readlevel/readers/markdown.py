"""Markdown, read as the HTML that it stands for, and may contain."""

import re
from typing import BinaryIO

from markdown_it import MarkdownIt

from readlevel.core.document import Document
from readlevel.core.limits import MAX_MARKDOWN_LINES, MAX_MARKDOWN_NESTING, MAX_TEXT_CHARACTERS
from readlevel.readers.encoding import read_text
from readlevel.readers.failures import check_limit
from readlevel.readers.html import html_paragraphs
from readlevel.readers.prose import assemble

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?:#.*\n)*[\w-]+ *[:=].*\n(?:.*\n)*?(?:\1|\.\.\.) *$", re.MULTILINE
)
_FOOTNOTE = re.compile(r"^\[\^[\w-]+\]:.*(?:\n[ \t]+\S.*)*|\[\^[\w-]+\]", re.MULTILINE)


def read(id: str, stream: BinaryIO) -> Document:
    source = re.sub(r"\r\n?", "\n", read_text(stream))
    check_limit(len(source), MAX_TEXT_CHARACTERS, "characters")
    check_limit(source.count("\n"), MAX_MARKDOWN_LINES, "lines")
    parser = MarkdownIt("js-default", {"html": True, "maxNesting": MAX_MARKDOWN_NESTING})
    tokens = parser.parse(_FOOTNOTE.sub("", _FRONT_MATTER.sub("", source)))
    # The parser would silently drop what lies deeper.
    depth = max((token.level + 1 for token in tokens), default=0)
    check_limit(depth + 1, MAX_MARKDOWN_NESTING, "levels of nesting")
    return assemble(id, html_paragraphs(parser.renderer.render(tokens, parser.options, {})))
