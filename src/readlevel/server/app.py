"""The API and the page, behind one guard."""

import mimetypes
import warnings
from collections.abc import Iterable
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic.json_schema import PydanticJsonSchemaWarning

from readlevel import __version__
from readlevel.output import pages
from readlevel.server.catalogue import Catalogue
from readlevel.server.errors import EXPECTED, error_response
from readlevel.server.guard import Guard
from readlevel.server.limits import Limits
from readlevel.server.routes import api

_STATIC = Path(__file__).parent / "static"


def create_app(catalogue: Catalogue, hosts: Iterable[str], limits: Limits) -> FastAPI:
    # The interactive pages of documentation would load their scripts from a CDN.
    app = FastAPI(title="readlevel", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Guard, hosts=hosts, limits=limits)
    for kind in EXPECTED:
        app.add_exception_handler(kind, error_response)
    app.include_router(api(catalogue, limits))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    # Some Windows registries call scripts plain text, which browsers refuse to run as modules.
    mimetypes.add_type("text/javascript", ".js")
    # The addresses mirror the folders, so that the modules' relative imports hold in both.
    app.mount("/server/static", StaticFiles(directory=_STATIC))
    app.mount("/output/static", StaticFiles(directory=pages.STATIC))
    # Build the description now: pydantic would warn that it cannot write a read-only default.
    with warnings.catch_warnings(action="ignore", category=PydanticJsonSchemaWarning):
        app.openapi()
    return app
