"""The `edit` commands. Each prints the senses as they are afterwards."""

from typing import Annotated

import typer

from wsigraph.cli.inventory import print_inventory
from wsigraph.cli.options import SERVER, Json, Name, OneLemma, Options, connect, with_options

app = typer.Typer(help="Correct senses. Edits survive every later run.", no_args_is_help=True)

Sense = Annotated[str, typer.Argument(help="A sense's id, number or name.")]


@app.command()
@with_options(server=SERVER)
def rename(
    lemma: OneLemma,
    sense: Sense,
    to: Annotated[str, typer.Argument(help="The new name.")],
    name: Name = None,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Give a sense a name."""
    with connect(server) as graph:
        print_inventory(graph.rename(lemma, sense, to, name=name), json, examples=0)


@app.command()
@with_options(server=SERVER)
def merge(
    lemma: OneLemma,
    senses: Annotated[list[str], typer.Argument(help="Two or more; the first keeps its id.")],
    name: Name = None,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Unite senses."""
    with connect(server) as graph:
        print_inventory(graph.merge(lemma, *senses, name=name), json, examples=0)


@app.command()
@with_options(server=SERVER)
def split(
    lemma: OneLemma,
    sense: Sense,
    parts: Annotated[int, typer.Option(help="How many parts.")] = 2,
    name: Name = None,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Divide one sense, and leave the others alone."""
    with connect(server) as graph:
        print_inventory(graph.split(lemma, sense, parts, name=name), json, examples=0)


@app.command()
@with_options(server=SERVER)
def move(
    lemma: OneLemma,
    instances: Annotated[list[str], typer.Argument(help="Their ids, as `senses` shows them.")],
    sense: Sense,
    new: Annotated[bool, typer.Option("--new", help="Make a new sense of that name.")] = False,
    name: Name = None,
    json: Json = False,
    *,
    server: Options,
) -> None:
    """Put instances in a sense, and pin them there."""
    with connect(server) as graph:
        print_inventory(graph.move(lemma, instances, sense, new=new, name=name), json, examples=0)


@app.command()
@with_options(server=SERVER)
def undo(lemma: OneLemma, name: Name = None, json: Json = False, *, server: Options) -> None:
    """Bring back the senses as they were before the last edit."""
    with connect(server) as graph:
        print_inventory(graph.undo(lemma, name=name), json, examples=0)
