"""Serving the page and the API on loopback."""

import os
import re
import secrets
import socket
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from wsigraph.core.errors import UsageError, WsigraphError
from wsigraph.export.report.page import page
from wsigraph.graph.connection import Connection
from wsigraph.operations.background import Inducer
from wsigraph.operations.desk import Desk
from wsigraph.operations.show import list_lemmas
from wsigraph.operations.tag_warm import SavedInventories
from wsigraph.web import api, openapi
from wsigraph.web.endpoints import Endpoint, refusal
from wsigraph.web.guard import Guard

HOST, USUAL_PORT = "127.0.0.1", 7470

Announcer = Callable[[str], None]  # gets the link once requests can be made


def serve_workbench(connection: Connection, port: int | None, announce: Announcer) -> None:
    """Serve the stored lemmas until the process is interrupted."""
    key = _key()
    with _listening(port) as listener, closing(Inducer(connection)) as inducer:
        list_lemmas(connection)  # starts the database, or says what is wrong with it
        html, policy = page("wsigraph")
        home = HTMLResponse(html, headers={"Content-Security-Policy": policy})
        _run(_app(api.of_a_database(Desk(connection), inducer), home), listener, key, announce)


def serve_inventory(path: Path, port: int | None, announce: Announcer) -> None:
    """Serve tagging by a saved inventory, with no database."""
    key = _key()
    with _listening(port) as listener:
        _run(_app(api.of_a_file(SavedInventories(path))), listener, key, announce)


def _app(endpoints: list[Endpoint], home: Response | None = None) -> Starlette:
    described = JSONResponse(openapi.description(endpoints))
    routes = [
        Route("/", home or described, methods=["GET"]),
        *(Route(path, described, methods=["GET"]) for path in ("/api/", "/api/openapi.json")),
        *(endpoint.route() for endpoint in endpoints),
    ]
    return Starlette(routes=routes, exception_handlers={HTTPException: _failed, Exception: _failed})


def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, f"{error.detail}; see /api/openapi.json.")
    return refusal(500, f"The server failed with {error!r}; its terminal has the details.")


def _key() -> str:
    key = os.environ.get("WSIGRAPH_KEY") or secrets.token_urlsafe(24)
    if not re.fullmatch(r"[\w-]{16,}", key, re.ASCII):
        raise UsageError("WSIGRAPH_KEY is too weak or odd; give 16 or more letters and digits.")
    return key


def _listening(port: int | None) -> socket.socket:
    """The port that was asked for; by default the usual one, or if that is taken any other."""
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        reason = os.strerror(error.errno or 0)
        raise WsigraphError(f"Port {port} cannot be used ({reason}); try `port=0`.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or each answer waits 40 ms
    return listener


def _run(app: Starlette, listener: socket.socket, key: str, announce: Announcer) -> None:
    config = uvicorn.Config(
        Guard(app, key),
        lifespan="off",
        ws="none",
        proxy_headers=False,
        access_log=False,  # addresses hold the key
        log_level="warning",
        timeout_graceful_shutdown=1,
    )
    announce(f"http://{HOST}:{listener.getsockname()[1]}/?key={key}")
    uvicorn.Server(config).run([listener])
