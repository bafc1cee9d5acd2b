"""Every failure answers with one short `detail`, which never repeats a text."""

import logging
import traceback

from fastapi import HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from starlette.exceptions import HTTPException as AnyHTTPException

from readlevel.core.errors import UsageError
from readlevel.output.json import to_json

EXPECTED = (AnyHTTPException, RequestValidationError, UsageError)

_LONGEST_DETAIL = 400
_log = logging.getLogger("readlevel.server")


def too_large(what: str, limit: int, unit: str) -> HTTPException:
    return HTTPException(413, f"{what} is over the limit of {limit:,} {unit}.")


def overloaded() -> HTTPException:
    return HTTPException(503, "The server is busy. Try again shortly.", {"Retry-After": "1"})


async def error_response(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, AnyHTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        status, detail = 422, _cause(error)
    elif isinstance(error, UsageError):
        status, detail = 422, str(error)
    else:
        status, detail = 500, "The server failed on this request."
        # The message of an exception may quote the text, so only its type and place are logged.
        frames = "".join(traceback.format_tb(error.__traceback__))
        _log.error("%s while answering a request:\n%s", type(error).__name__, frames)
    body = to_json({"detail": detail[:_LONGEST_DETAIL]})
    return Response(body, status, headers, "application/json")


def _cause(error: RequestValidationError) -> str:
    first = error.errors()[0]
    if isinstance(error.body, bytes):
        return "Send the body as JSON, with the header Content-Type: application/json."
    if first["type"] == "json_invalid":
        return f"The body is not valid JSON: {first['ctx']['error']}."
    field = ".".join(str(part)[:40] for part in first["loc"][1:]) or "body"
    return f"{field}: {first['msg']}."
