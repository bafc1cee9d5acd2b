"""HTML pages that need no other file."""

import re
from base64 import b64encode
from pathlib import Path
from typing import BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from readlevel.output.json import to_json

STATIC = Path(__file__).parent / "static"

_SIBLING_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')


def write_page(template: str, stream: BinaryIO, **context: object) -> None:
    for piece in _templates.get_template(template).generate(context):
        stream.write(piece.encode(errors="backslashreplace"))


def _style(name: str) -> Markup:
    return Markup((STATIC / name).read_text(encoding="utf-8"))


def _script_json(value: object) -> Markup:
    """Without a `<`, nothing in the data can close its script element."""
    return Markup(to_json(value).decode().replace("<", "\\u003c"))


def _inlined_modules(name: str) -> dict[str, str]:
    """An import map's entries for a module and all that it imports."""
    source = (STATIC / name).read_text(encoding="utf-8")
    # A data URL has no folder, so its imports must go through the map by bare name.
    code = b64encode(_SIBLING_IMPORT.sub(r'from "\1"', source).encode()).decode()
    modules = {name: f"data:text/javascript;base64,{code}"}
    for imported in _SIBLING_IMPORT.findall(source):
        modules |= _inlined_modules(imported)
    return modules


_templates = Environment(
    loader=PackageLoader("readlevel.output"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(style=_style, script_json=_script_json, inlined_modules=_inlined_modules)
