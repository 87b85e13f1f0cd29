"""The `edit` commands. Each prints the senses as they are afterwards."""

from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from wsigraph.cli.inventory import print_inventory
from wsigraph.cli.options import FILTERS, SERVER, Json, Name, OneLemma, select, with_options
from wsigraph.cli.output import print_json
from wsigraph.core.progress import log

if TYPE_CHECKING:
    from wsigraph.graph.connection import Connection
    from wsigraph.senses.editing.steps import Step
    from wsigraph.senses.filters import Filters

app = typer.Typer(help="Correct senses. Edits survive every later run.", no_args_is_help=True)

Sense = Annotated[str, typer.Argument(help="A sense's or subsense's id, number or name.")]
IDS = "Their ids, as `senses` shows them."
Instances = Annotated[list[str] | None, typer.Argument(help=f"{IDS} Or give filters.")]


@app.command()
@with_options(connection=SERVER)
def rename(
    lemma: OneLemma,
    sense: Sense,
    to: Annotated[str, typer.Argument(help="The new name.")],
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Give a sense a name."""
    from wsigraph.senses.editing.wording import Rename

    _edit(connection, lemma, name, Rename(sense, to), json)


@app.command()
@with_options(connection=SERVER)
def define(
    lemma: OneLemma,
    sense: Sense,
    definition: Annotated[str, typer.Argument(help="The text; an empty one takes it away.")],
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Give a sense a definition."""
    from wsigraph.senses.editing.wording import Define

    _edit(connection, lemma, name, Define(sense, definition), json)


@app.command()
@with_options(connection=SERVER)
def order(
    lemma: OneLemma,
    senses: Annotated[list[str], typer.Argument(help="Those that come first, in order.")],
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Order the senses, or the subsenses of one. Their numbers stay."""
    from wsigraph.senses.editing.wording import Order

    _edit(connection, lemma, name, Order(tuple(senses)), json)


@app.command()
@with_options(connection=SERVER)
def merge(
    lemma: OneLemma,
    senses: Annotated[list[str], typer.Argument(help="Two or more; the first keeps its id.")],
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Unite senses."""
    from wsigraph.senses.editing.shaping import Merge

    _edit(connection, lemma, name, Merge(tuple(senses)), json)


@app.command()
@with_options(connection=SERVER)
def split(
    lemma: OneLemma,
    sense: Sense,
    parts: Annotated[int, typer.Option(help="How many parts.")] = 2,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Divide one sense, and leave the others alone."""
    from wsigraph.senses.editing.shaping import Split

    _edit(connection, lemma, name, Split(sense, parts), json)


@app.command()
@with_options(connection=SERVER)
def promote(
    lemma: OneLemma,
    subsense: Sense,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Make a subsense a sense."""
    from wsigraph.senses.editing.shaping import Promote

    _edit(connection, lemma, name, Promote(subsense), json)


@app.command()
@with_options(connection=SERVER)
def demote(
    lemma: OneLemma,
    sense: Sense,
    under: Annotated[str, typer.Argument(help="The sense that it becomes part of.")],
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Make a sense a subsense of another."""
    from wsigraph.senses.editing.shaping import Demote

    _edit(connection, lemma, name, Demote(sense, under), json)


@app.command()
@with_options(filters=FILTERS, connection=SERVER)
def move(
    lemma: OneLemma,
    instances: Instances = None,
    *,
    to: Annotated[str, typer.Argument(help="The sense's id, number or name.")],
    new: Annotated[bool, typer.Option("--new", help="Make a new sense of that name.")] = False,
    only: Annotated[bool, typer.Option("--only", help="Let no other instance follow.")] = False,
    name: Name = None,
    json: Json = False,
    filters: "Filters",
    connection: "Connection",
) -> None:
    """Pin instances to a sense. The uses that are like them follow."""
    from wsigraph.senses.editing.lines import Lines, Move

    lines = Lines(tuple(instances or ()), filters)
    _edit(connection, lemma, name, Move(lines, to, new, only), json)


@app.command()
@with_options(filters=FILTERS, connection=SERVER)
def exclude(
    lemma: OneLemma,
    instances: Instances = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Bring them back; with none chosen, all.")
    ] = False,
    name: Name = None,
    json: Json = False,
    *,
    filters: "Filters",
    connection: "Connection",
) -> None:
    """Leave rubbish out of the shares, exports and tagging."""
    from wsigraph.senses.editing.lines import Exclude, Lines, Restore

    lines = Lines(tuple(instances or ()), filters)
    _edit(connection, lemma, name, Restore(lines) if restore else Exclude(lines), json)


@app.command()
@with_options(connection=SERVER)
def example(
    lemma: OneLemma,
    instances: Annotated[list[str], typer.Argument(help=IDS)],
    reject: Annotated[bool, typer.Option("--reject", help="Never show them as examples.")] = False,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Choose instances as the first examples of their senses."""
    from wsigraph.senses.editing.lines import Example

    _edit(connection, lemma, name, Example(tuple(instances), reject), json)


@app.command()
@with_options(connection=SERVER)
def undo(
    lemma: OneLemma,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Take back the last edit. Cuts and loads since then stay."""
    from wsigraph.senses.editing.steps import Undo

    _edit(connection, lemma, name, Undo(), json)


@app.command()
@with_options(connection=SERVER)
def redo(
    lemma: OneLemma,
    name: Name = None,
    json: Json = False,
    *,
    connection: "Connection",
) -> None:
    """Make the edit that was last undone again."""
    from wsigraph.senses.editing.steps import Redo

    _edit(connection, lemma, name, Redo(), json)


def _edit(
    connection: "Connection", lemma: str, name: str | None, step: "Step", as_json: bool
) -> None:
    from wsigraph.operations.edit import EditRequest, edit

    edited = edit(connection, EditRequest(select(lemma, name), step))
    log.info("Done: %s.", edited.description)
    if as_json:
        print_json(msgspec.structs.asdict(edited.inventory) | {"followers": edited.followers})
    else:
        print_inventory(edited.inventory, as_json, examples=0)
