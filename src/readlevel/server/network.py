"""The socket, and the HTTP server on it."""

import errno
import socket

import uvicorn
from fastapi import FastAPI

from readlevel.core.errors import UsageError


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UsageError(
                f"Port {port} is already in use; choose another with --port."
            ) from error
        raise UsageError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
    # asyncio does not set this on such a socket, and without it each answer can stall for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def http_server(app: FastAPI) -> uvicorn.Server:
    # An access log would record any text that a client put in an address.
    config = uvicorn.Config(app, access_log=False, log_level="warning", lifespan="off", ws="none")
    return uvicorn.Server(config)
