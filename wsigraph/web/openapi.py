"""The OpenAPI description of endpoints, from their signatures and docstrings."""

import inspect
from importlib.metadata import version
from typing import Any

import msgspec
from starlette.responses import FileResponse

from wsigraph.web.endpoints import MOST_BYTES, Endpoint, Problem

Json = dict[str, Any]

ANY_VALUE = {"description": "Any value."}  # for a field whose type is `object`
KEYS = {
    "header": {"type": "http", "scheme": "bearer"},
    "query": {"type": "apiKey", "in": "query", "name": "key"},
}


def description(endpoints: list[Endpoint]) -> Json:
    """An OpenAPI 3.1 document."""
    types = {Problem, *(each.type for endpoint in endpoints for each in endpoint.parameters)}
    types |= {endpoint.result for endpoint in endpoints} - {FileResponse}
    listed = sorted(types, key=str)
    found, components = msgspec.json.schema_components(
        listed, schema_hook=lambda _: ANY_VALUE, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(listed, found, strict=True))
    paths: Json = {}
    for endpoint in endpoints:
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = _operation(endpoint, schemas)
    about = (
        f"Every request needs the key of the printed link. A body has up to {MOST_BYTES:,} bytes."
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "wsigraph", "version": version("wsigraph"), "description": about},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": KEYS},
        "security": [{name: []} for name in KEYS],
    }


def _operation(endpoint: Endpoint, schemas: dict[Any, Json]) -> Json:
    def content(kind: Any) -> Json:
        if kind is FileResponse:
            return {"content": {"application/octet-stream": {}}}
        return {"content": {"application/json": {"schema": schemas[kind]}}}

    operation: Json = {
        "operationId": endpoint.function.__name__,
        "description": inspect.getdoc(endpoint.function),
        "parameters": [],
        "responses": {
            "200": {"description": "The result.", **content(endpoint.result)},
            "default": {"description": "A refusal or a failure.", **content(Problem)},
        },
    }
    for name, kind, required in endpoint.parameters:
        if name == "body":
            operation["requestBody"] = {"required": True, **content(kind)}
        else:
            place = "path" if f"{{{name}}}" in endpoint.path else "query"
            parameter = {"name": name, "in": place, "required": required, "schema": schemas[kind]}
            operation["parameters"].append(parameter)
    return operation
