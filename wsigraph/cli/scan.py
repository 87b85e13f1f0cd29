"""The command that finds the words that changed."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from wsigraph.cli.inventory import quoted
from wsigraph.cli.options import (
    READING,
    SCHEDULER,
    SERVER,
    TUNING,
    Json,
    Name,
    choices,
    with_options,
)
from wsigraph.cli.output import Row, print_csv, print_json, print_table
from wsigraph.cli.timeline import Between, By, Csv, Split, require_one_form, sides_title
from wsigraph.core.settings import Choices
from wsigraph.loaders.reading.options import ReadOptions

if TYPE_CHECKING:
    from wsigraph.graph.connection import Connection
    from wsigraph.operations.scan import Finding

SHOWN = 20  # words in the table, or more if more were induced
SIDE = 35  # characters of an example on each side of the target


@with_options(chosen=choices(TUNING), reading=READING, scheduler=SCHEDULER, connection=SERVER)
def scan(
    corpus: Annotated[
        list[Path] | None, typer.Option(help="A file, a folder or a glob. Default: the stored one.")
    ] = None,
    split: Split = None,
    by: By = "year",
    between: Between = None,
    top: Annotated[int, typer.Option(help="How many of the commonest words to screen.")] = 2000,
    candidates: Annotated[int, typer.Option(help="How many of the best to induce.")] = 20,
    sample: Annotated[int | None, typer.Option(help="Instances of each. Default: 200.")] = None,
    edges: Annotated[str | None, typer.Option(help="Hyperedge kinds, as for induce.")] = None,
    language: Annotated[str | None, typer.Option(help="ISO 639-1 code. Default: en.")] = None,
    model: Annotated[str | None, typer.Option(help="A masked language model.")] = None,
    name: Name = None,
    csv: Csv = False,
    json: Json = False,
    *,
    chosen: Choices,
    reading: ReadOptions,
    scheduler: str | None,
    connection: "Connection",
) -> None:
    """Find the words that changed most between two periods, or two values of a field."""
    from wsigraph.loaders.opened import CorpusRequest
    from wsigraph.operations.scan import ScanRequest, scan
    from wsigraph.senses.change import Comparison

    require_one_form(csv, json)
    own = {"sample": sample, "edges": edges, "language": language, "model": model}
    request = ScanRequest(
        corpus=CorpusRequest(corpus or None, name, reading),
        comparison=Comparison(split, by=by, between=between),
        top=top,
        candidates=candidates,
        choices=msgspec.structs.replace(chosen, **own),
        scheduler=scheduler,
    )
    sides, findings = scan(connection, request)
    if json:
        print_json(findings)
    elif csv:
        print_csv(msgspec.to_builtins(findings))
    else:
        shown = findings[: candidates or SHOWN]
        rows = [_induced(each) if candidates else _screened(each) for each in shown]
        print_table(rows, sides_title(sides._asdict()))


def _screened(finding: "Finding") -> Row:
    uses = {"uses before": finding.uses_before, "uses after": finding.uses_after}
    return {"lemma": finding.lemma, "screen": finding.screen} | uses


def _induced(finding: "Finding") -> Row:
    row = {
        "lemma": finding.lemma,
        "change": finding.change,
        "sense": "",
        "share": "",
        "example": "",
    }
    if finding.sense:
        row["sense"] = f"{finding.sense} {finding.name}"
        row["share"] = f"{finding.status}: {finding.share_before:.0%} to {finding.share_after:.0%}"
    if finding.example:
        row["example"] = quoted(finding.example, finding.start or 0, finding.end or 0, SIDE).plain
    return row
