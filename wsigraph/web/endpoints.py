"""Typed functions as HTTP endpoints. Their signatures give the parsing and the description.

A parameter named `body` is the JSON body. Any other comes from the path, or else from the query.
"""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, get_type_hints

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wsigraph.core.errors import NotFoundError, ServerError, StaleError, UsageError, WsigraphError

MOST_BYTES = 4_000_000  # of a body


class TooLargeError(UsageError):
    """The body is past the limit."""


STATUSES = {NotFoundError: 404, StaleError: 409, TooLargeError: 413, ServerError: 503}


class Problem(msgspec.Struct, frozen=True):
    """Why a request was refused or failed."""

    error: str


class Parameter(NamedTuple):
    """One argument of an endpoint's function."""

    name: str
    type: Any
    required: bool


class Endpoint(NamedTuple):
    """A function at an address such as `/api/lemmas/{lemma}/map`."""

    method: str
    path: str
    function: Callable[..., Any]

    @property
    def parameters(self) -> list[Parameter]:
        hints = get_type_hints(self.function, include_extras=True)
        return [
            Parameter(name, hints[name], each.default is each.empty)
            for name, each in inspect.signature(self.function).parameters.items()
        ]

    @property
    def result(self) -> Any:
        return get_type_hints(self.function)["return"]

    def route(self) -> Route:
        """The endpoint for Starlette. The function runs in a thread."""
        parameters = self.parameters

        async def respond(request: Request) -> Response:
            try:
                arguments = await _arguments(request, parameters)
                result = await run_in_threadpool(self.function, **arguments)
            except WsigraphError as error:
                return refusal(STATUSES.get(type(error), 400), str(error))
            return result if isinstance(result, Response) else _json(result)

        # A lemma may hold a slash.
        return Route(self.path.replace("}", ":path}"), respond, methods=[self.method])


def refusal(status: int, message: str) -> Response:
    """A `Problem` as a response."""
    return _json(Problem(message), status)


def _json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


async def _arguments(request: Request, parameters: list[Parameter]) -> dict[str, Any]:
    given, arguments = {**request.query_params, **request.path_params}, {}
    for name, kind, required in parameters:
        try:
            if name == "body":
                arguments[name] = msgspec.json.decode(await _body(request), type=kind)
            elif name in given:
                is_text = kind in (str, str | None)  # or a corpus called "null" would be none
                arguments[name] = msgspec.convert(given[name], kind, strict=is_text)
            elif required:
                raise UsageError(f"The request lacks {name}; add it to the query.")
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise UsageError(f"The {name} is wrong: {error}; see /api/openapi.json.") from None
    return arguments


async def _body(request: Request) -> bytearray:
    too_large = TooLargeError(f"A body has up to {MOST_BYTES:,} bytes; send less at a time.")
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise too_large
    return body
