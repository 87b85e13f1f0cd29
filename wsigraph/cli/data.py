"""The commands that take data out, bring it back or remove it."""

import sys
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
import typer

from wsigraph.cli.options import (
    READING,
    SCHEDULER,
    SERVER,
    Json,
    Lemmas,
    Name,
    select,
    with_options,
)
from wsigraph.cli.output import harmless, print_json, print_table, print_verbatim, to_json
from wsigraph.core.errors import WsigraphError
from wsigraph.loaders.reading.options import ReadOptions

if TYPE_CHECKING:
    from wsigraph.graph.connection import Connection
    from wsigraph.operations.show import LemmaSummary

Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
FORMATS = "wsigraph (for import), inventory (for tag), csv, xlsx, jsonl, key, graphml, hif or tei"


@with_options(reading=READING, scheduler=SCHEDULER, connection=SERVER)
def tag(
    file: Annotated[str, typer.Argument(help="A file, a folder, a glob, or - for standard input.")],
    lemma: Annotated[list[str] | None, typer.Option(help="Default: all; may be repeated.")] = None,
    inventory: Annotated[Path | None, typer.Option(help="A saved one; needs no database.")] = None,
    output_format: Annotated[
        Literal["jsonl", "text", "conllu"],
        typer.Option(help="A JSON line for each use, the text with word#sense, or CoNLL-U."),
    ] = "jsonl",
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Read easy uses with all the model's layers too.")
    ] = False,
    name: Name = None,
    json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
    *,
    reading: ReadOptions,
    scheduler: str | None,
    connection: "Connection",
) -> None:
    """Label new text with the stored senses, as a stream."""
    from wsigraph.operations.tag import Inventories, TagRequest, annotate, saved_taggers, tag

    if inventory:
        inventories = Inventories.of(saved_taggers(inventory, lemma or ()))
    else:
        from wsigraph.operations.freeze import freeze_on_demand

        inventories = freeze_on_demand(connection, select(lemma, name))
    request = TagRequest(file, reading, scheduler, thorough)
    if output_format == "jsonl":
        for line in tag(inventories, request):
            print(to_json(line), flush=True)
    else:
        print_verbatim(annotate(inventories, request, output_format))


@with_options(connection=SERVER)
def report(
    lemma: Lemmas = None,
    output: Output = None,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Write one HTML page, which works offline, on some lemmas or all."""
    from wsigraph.operations.export import ExportRequest, report

    output = output or _default_file(lemma, "html")
    report(connection, ExportRequest(select(lemma, name), output))
    _print_path(output, json)


@with_options(connection=SERVER)
def export(
    lemma: Lemmas = None,
    output: Output = None,
    format: Annotated[str | None, typer.Option(help=f"{FORMATS}. Default: the suffix.")] = None,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Write some lemmas or all to a file. By default it is an archive, for `import`."""
    from wsigraph.operations.export import ExportRequest, export

    output = output or _default_file(lemma, format or "wsigraph")
    export(connection, ExportRequest(select(lemma, name), output, format))
    _print_path(output, json)


@with_options(connection=SERVER)
def import_(
    file: Annotated[Path, typer.Argument(help="An archive made by `export`.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite stored lemmas.")] = False,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Store the lemmas of an archive, with their edits."""
    from wsigraph.operations.import_archive import ImportRequest, import_archive

    imported = import_archive(connection, ImportRequest(file, replace))
    print_table(msgspec.to_builtins(imported), as_json=json)


@with_options(connection=SERVER)
def drop(
    lemma: Lemmas = None,
    everything: Annotated[bool, typer.Option("--all", help="Every lemma of every corpus.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Remove lemmas, or with --name alone a whole corpus. Other data in Neo4j stays."""
    from wsigraph.operations.drop import DropRequest, drop

    request = DropRequest(select(lemma, name), everything)
    dropped = drop(connection, request, lambda lemmas: yes or _confirmed(lemmas))
    print_table(msgspec.to_builtins(dropped), "Dropped", json)


def _confirmed(lemmas: "list[LemmaSummary]") -> bool:
    names = ", ".join(f"{each.lemma} ({each.corpus})" for each in lemmas)
    print(harmless(f"Drop {names}, with all edits? [y/N] "), end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise WsigraphError("Nothing was dropped; answer y, or add --yes.")
    return True


def _default_file(lemmas: list[str] | None, suffix: str) -> Path:
    """A file that the user did not name is never overwritten."""
    subject = lemmas[0] if lemmas and len(lemmas) == 1 else "senses"
    stem = "".join(character if character.isalnum() else "-" for character in subject)
    names = (Path(f"{stem}{f'-{number}' * (number > 1)}.{suffix}") for number in count(1))
    return next(path for path in names if not path.exists())


def _print_path(path: Path, as_json: bool) -> None:
    if as_json:
        print_json({"path": str(path)})
    else:
        print(harmless(str(path)))
