"""`wsigraph db`: the local Neo4j."""

import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wsigraph.cli.options import Json
from wsigraph.cli.output import print_json
from wsigraph.core.errors import UsageError

if TYPE_CHECKING:
    from wsigraph.graph.server import LocalServer

app = typer.Typer(help="Run, back up and restore the local Neo4j.", no_args_is_help=True)


@app.command()
def start(as_json: Json = False) -> None:
    """Start the server. Other commands do this when they need it."""
    server = _server()
    server.start()
    _show(asdict(server.status()), as_json)


@app.command()
def stop(as_json: Json = False) -> None:
    """Stop the server. The data stays."""
    _show({"stopped": _server().stop(), "running": False}, as_json)


@app.command()
def status(as_json: Json = False) -> None:
    """Say whether the server runs, where it listens, and where its data is."""
    _show(asdict(_server().status()), as_json)


@app.command()
def password(as_json: Json = False) -> None:
    """Print the login for Neo4j Browser and other clients, starting the server if need be."""
    _show(asdict(_server().start()), as_json)


@app.command()
def dump(
    file: Annotated[Path, typer.Argument(help="A new file, such as senses.dump.")],
    as_json: Json = False,
) -> None:
    """Write the whole database to one file. The server pauses for a few seconds."""
    _server_in_use().dump(file)
    _show({"dumped": str(file), "bytes": file.stat().st_size}, as_json)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file made by `db dump`.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    as_json: Json = False,
) -> None:
    """Replace the whole database with a dump."""
    server = _server_in_use()
    if file.is_file() and not yes:
        if not sys.stdin.isatty():
            raise UsageError("This would replace the whole database; add --yes to go ahead.")
        typer.confirm(f"Replace everything in {server.root} with {file}?", abort=True, err=True)
    server.restore(file)
    _show({"restored": str(file)}, as_json)


def _server() -> "LocalServer":
    from wsigraph.graph.server import LocalServer

    return LocalServer()


def _server_in_use() -> "LocalServer":
    """A backup of the local server must not pass for one of the server that holds the work."""
    if os.environ.get("NEO4J_URI"):
        raise UsageError(
            "NEO4J_URI names a server of yours, but this command works on the local one; "
            "unset it, or use that server's own backup tools."
        )
    return _server()


def _show(fields: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(fields)
        return
    for name, value in fields.items():
        if value is not None:
            print(f"{name:<9}", ("yes" if value else "no") if isinstance(value, bool) else value)
