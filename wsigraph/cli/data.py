"""The commands that take data out, bring it back or remove it."""

import sys
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from wsigraph.cli.options import (
    DASK,
    READING,
    SERVER,
    Json,
    Lemmas,
    Name,
    Options,
    connect,
    with_options,
)
from wsigraph.cli.output import harmless, print_json, print_table, to_json
from wsigraph.core.errors import WsigraphError
from wsigraph.export.cells import records

Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
FORMATS = "wsigraph (for import), inventory (for tag), csv, xlsx, jsonl, key, graphml, hif or tei"


@with_options(options=READING + DASK, server=SERVER)
def tag(
    file: Annotated[str, typer.Argument(help="A file, a folder, a glob, or - for standard input.")],
    lemma: Annotated[list[str] | None, typer.Option(help="Default: all; may be repeated.")] = None,
    inventory: Annotated[Path | None, typer.Option(help="A saved one; needs no database.")] = None,
    name: Name = None,
    json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
    *,
    options: Options,
    server: Options,
) -> None:
    """Label new text with the stored senses, as a stream of JSON lines."""
    from wsigraph.api.tagger import SenseTagger

    if inventory:
        _print_lines(SenseTagger.load(inventory, lemma).stream(file, **options))
    else:
        with connect(server) as graph:
            _print_lines(graph.stream(file, lemma, name=name, **options))


@with_options(server=SERVER)
def report(
    lemma: Lemmas = None,
    output: Output = None,
    name: Name = None,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Write one HTML page, which works offline, on some lemmas or all."""
    output = output or _default_file(lemma, "html")
    with connect(server) as graph:
        graph.report(lemma, output, name=name)
    _print_path(output, json)


@with_options(server=SERVER)
def export(
    lemma: Lemmas = None,
    output: Output = None,
    format: Annotated[str | None, typer.Option(help=f"{FORMATS}. Default: the suffix.")] = None,
    name: Name = None,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Write some lemmas or all to a file. By default it is an archive, for `import`."""
    output = output or _default_file(lemma, format or "wsigraph")
    with connect(server) as graph:
        graph.export(lemma, output, format, name=name)
    _print_path(output, json)


@with_options(server=SERVER)
def import_(
    file: Annotated[Path, typer.Argument(help="An archive made by `export`.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite stored lemmas.")] = False,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Store the lemmas of an archive, with their edits."""
    with connect(server) as graph:
        print_table(records(graph.import_(file, replace=replace)), as_json=json)


@with_options(server=SERVER)
def drop(
    lemma: Lemmas = None,
    everything: Annotated[bool, typer.Option("--all", help="Every lemma of every corpus.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    name: Name = None,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Remove lemmas, or with --name alone a whole corpus. Other data in Neo4j stays."""

    def confirm(listing: Any) -> bool:
        names = ", ".join(f"{row.lemma} ({row.corpus})" for row in listing.itertuples())
        print(
            harmless(f"Drop {names}, with all edits? [y/N] "), end="", file=sys.stderr, flush=True
        )
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise WsigraphError("Nothing was dropped; answer y, or add --yes.")
        return True

    with connect(server) as graph:
        ask = {} if yes else {"confirm": confirm}
        dropped = graph.drop(lemma, name=name, everything=everything, **ask)
    print_table(records(dropped), "Dropped", json)


def _default_file(lemmas: list[str] | None, suffix: str) -> Path:
    """A file that the user did not name is never overwritten."""
    stem = (
        "".join(c if c.isalnum() else "-" for c in lemmas[0])
        if lemmas and not lemmas[1:]
        else "senses"
    )
    names = (Path(f"{stem}{f'-{number}' * (number > 1)}.{suffix}") for number in count(1))
    return next(path for path in names if not path.exists())


def _print_path(path: Path, as_json: bool) -> None:
    if as_json:
        print_json({"path": str(path)})
    else:
        print(harmless(str(path)))


def _print_lines(lines: Iterable[Any]) -> None:
    for line in lines:
        print(to_json(line), flush=True)
