"""The commands that show what is stored."""

import contextlib
import json as jsonlib
import sys
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from wsigraph.cli.inventory import EXAMPLES, print_concordance, print_gaps, print_inventory
from wsigraph.cli.options import (
    FILTERS,
    SERVER,
    Json,
    Lemmas,
    Name,
    OneLemma,
    assignments,
    select,
    with_options,
)
from wsigraph.cli.output import print_csv, print_json, print_table
from wsigraph.core.errors import UsageError
from wsigraph.core.progress import log

if TYPE_CHECKING:
    from wsigraph.graph.connection import Connection
    from wsigraph.senses.filters import Filters

MaybeLemma = Annotated[str | None, typer.Argument(help="Such as bank, bank.n or 'give up'.")]


@with_options(filters=FILTERS, connection=SERVER)
def senses(
    lemma: MaybeLemma = None,
    examples: Annotated[int, typer.Option(min=0, max=10, help="How many a sense.")] = EXAMPLES,
    every: Annotated[bool, typer.Option("--all", help="List every instance.")] = False,
    excluded: Annotated[bool, typer.Option("--excluded", help="List the excluded ones.")] = False,
    name: Name = None,
    json: Json = False,
    *,
    filters: "Filters",
    connection: "Connection",
) -> None:
    """Show a lemma's senses or its concordance; without a lemma, what is stored."""
    from wsigraph.operations import show

    is_concordance = every or excluded or bool(filters)
    if lemma is None and is_concordance:
        raise UsageError("A concordance is of one lemma; name it.")
    if lemma is None:
        print_table(msgspec.to_builtins(show.list_lemmas(connection, name)), as_json=json)
    elif is_concordance:
        request = show.ConcordanceRequest(select(lemma, name), filters, excluded)
        rows = show.show_concordance(connection, request)
        (print_json if json else print_concordance)(rows)
        log.info("Instances: %d", len(rows))
    else:
        [inventory] = show.show_senses(connection, select(lemma, name))
        print_inventory(inventory, json, examples)


@with_options(connection=SERVER)
def gaps(
    lemma: Lemmas = None,
    examples: Annotated[int, typer.Option(min=0, max=10, help="How many a sense.")] = EXAMPLES,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Show the senses that the dictionary lacks, and those of its own that are not attested."""
    from wsigraph.operations.gaps import gaps

    found = gaps(connection, select(lemma, name))
    if json:
        print_json(found)
    else:
        print_gaps(found, examples)


@with_options(connection=SERVER)
def query(
    query: Annotated[str | None, typer.Argument(help="A query's name, or Cypher.")] = None,
    lemma: MaybeLemma = None,
    param: Annotated[list[str] | None, typer.Option(help="NAME=VALUE; may be repeated.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Let it change the database.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Run a named query or your own Cypher; without one, list the named queries."""
    from wsigraph.graph import explore
    from wsigraph.operations import query as operation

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
        rows = operation.query(connection, operation.QueryRequest(query, values, name, write)).rows
    if csv:
        print_csv(rows)
    else:
        print_table(rows, as_json=json)


@with_options(connection=SERVER)
def browse(
    lemma: OneLemma, name: Name = None, json: Json = False, *, connection: "Connection"
) -> None:
    """Open a picture of a lemma's senses in Neo4j Browser."""
    import webbrowser

    from wsigraph.operations.query import browse

    url = browse(connection, select(lemma, name))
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
