"""`readlevel serve`."""

from contextlib import suppress
from typing import Annotated

from typer import Option, echo

from readlevel.core.errors import needs_extra


def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    models: Annotated[
        list[str] | None,
        Option(
            "--model",
            help="A model or folder to offer; may be repeated. The first is used by default.",
        ),
    ] = None,
    allowed_hosts: Annotated[
        list[str] | None,
        Option("--allow-host", help="Another name that the server is reached by; may be repeated."),
    ] = None,
) -> None:
    """Open the web app and the HTTP API on this machine."""
    with needs_extra("serve"):
        import python_multipart  # noqa: F401 (FastAPI reports its absence only with a traceback)

        from readlevel.server.app import create_app
        from readlevel.server.catalogue import Catalogue
        from readlevel.server.limits import Limits
        from readlevel.server.network import address, http_server, listen

    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        catalogue = Catalogue(models or ())
        # Load the weights now, or the first request would wait for them.
        catalogue.first.model(catalogue.first.languages[0])
        app = create_app(catalogue, [host, *(allowed_hosts or ())], Limits())
        echo(f"readlevel is at {address(listener)} (Ctrl+C stops it)", err=True)
        http_server(app).run([listener])
