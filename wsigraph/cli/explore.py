"""The commands that show what is stored."""

import contextlib
import json as jsonlib
import sys
from typing import Annotated, Any

import typer

from wsigraph.cli.inventory import EXAMPLES, print_concordance, print_inventory
from wsigraph.cli.options import (
    FILTERS,
    SERVER,
    Json,
    Lemmas,
    Name,
    OneLemma,
    Options,
    assignments,
    connect,
    with_options,
)
from wsigraph.cli.output import print_json, print_table
from wsigraph.cli.timeline import print_changes, print_shares
from wsigraph.core.errors import UsageError
from wsigraph.core.progress import log
from wsigraph.export.cells import records, write_csv

MaybeLemma = Annotated[str | None, typer.Argument(help="Such as bank, bank.n or 'give up'.")]


@with_options(filters=FILTERS, server=SERVER)
def senses(
    lemma: MaybeLemma = None,
    examples: Annotated[int, typer.Option(min=0, max=10, help="How many a sense.")] = EXAMPLES,
    every: Annotated[bool, typer.Option("--all", help="List every instance.")] = False,
    name: Name = None,
    json: Json = False,
    *,
    filters: Options,
    server: Options,
) -> None:
    """Show a lemma's senses or its concordance; without a lemma, what is stored."""
    if lemma is None and (every or filters):
        raise UsageError("A concordance is of one lemma; name it.")
    with connect(server) as graph:
        if lemma is None:
            print_table(records(graph.lemmas(name=name)), as_json=json)
        elif every or filters:
            filters["where"] = assignments(filters.get("where"), "--where")
            rows = records(graph.instances(lemma, name=name, **filters))
            (print_json if json else print_concordance)(rows)
            log.info("Instances: %d", len(rows))
        else:
            print_inventory(graph.senses(lemma, name=name), json, examples)


@with_options(server=SERVER)
def timeline(
    lemma: Lemmas = None,
    by: Annotated[str, typer.Option(help="year, or any metadata field.")] = "year",
    period: Annotated[int | None, typer.Option(min=1, help="Years a period.")] = None,
    split: Annotated[int | None, typer.Option(help="The year that begins 'after'.")] = None,
    absent: Annotated[int, typer.Option(min=0, help="Most uses of an absent sense.")] = 1,
    present: Annotated[int, typer.Option(min=1, help="Fewest uses of a present sense.")] = 5,
    name: Name = None,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Show a lemma's senses over time; with several lemmas or none, rank them by change."""
    with connect(server) as graph:
        if len(lemma or ()) != 1 or not lemma:
            ranked = graph.ranking(lemma, split, name=name, absent=absent, present=present)
            print_table(records(ranked), as_json=json)
            return
        shares, changes = graph.timeline(lemma[0], by, period, name=name), None
        if by == "year":
            changes = graph.changes(lemma[0], split, name=name, absent=absent, present=present)
    if json:
        change = {} if changes is None else changes.attrs | {"senses": records(changes)}
        print_json({"lemma": lemma[0], "by": by, "shares": records(shares)} | change)
        return
    print_shares(shares, by)
    if changes is not None:
        print_changes(changes)


@with_options(server=SERVER)
def query(
    query: Annotated[str | None, typer.Argument(help="A query's name, or Cypher.")] = None,
    lemma: MaybeLemma = None,
    param: Annotated[list[str] | None, typer.Option(help="NAME=VALUE; may be repeated.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Let it change the database.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    name: Name = None,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Run a named query or your own Cypher; without one, list the named queries."""
    from wsigraph.graph import explore

    if query is None:
        rows = [
            {"name": each.name, "parameters": list(each.parameters), "answers": each.purpose}
            for each in explore.queries().values()
        ]
    else:
        values: dict[str, Any] = assignments(param, "--param")
        if not explore.named(query):
            values = {key: _typed(value) for key, value in values.items()}
        values |= {"lemma": lemma} if lemma else {}
        with connect(server) as graph:
            rows = records(graph.query(query, values, write=write, name=name))
    if csv:
        write_csv(rows, sys.stdout)
    else:
        print_table(rows, as_json=json)


@with_options(server=SERVER)
def browse(lemma: OneLemma, name: Name = None, json: Json = False, *, server: Options) -> None:
    """Open a picture of a lemma's senses in Neo4j Browser."""
    import webbrowser

    with connect(server) as graph:
        url = graph.browse(lemma, name=name)
    if json:
        print_json({"url": url})
        return
    print(url)
    log.info("Log in (`wsigraph db password` shows the local login), then press the run button.")
    if sys.stdout.isatty():
        webbrowser.open(url)


def _typed(value: str) -> Any:
    """A number, list or other JSON value, or else the text itself."""
    with contextlib.suppress(ValueError):
        return jsonlib.loads(value)
    return value
