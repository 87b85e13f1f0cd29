"""The options that several commands share."""

import functools
import inspect
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, get_args, get_type_hints

import typer

from wsigraph.core.errors import UsageError
from wsigraph.core.settings import Choices
from wsigraph.graph.lean import import_driver
from wsigraph.loaders.reading.options import ReadOptions

if TYPE_CHECKING:
    from wsigraph.graph.connection import Connection
    from wsigraph.operations.selection import Selection
    from wsigraph.senses.filters import Filters

Command = Callable[..., None]
Given = dict[str, Any]

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Name = Annotated[str | None, typer.Option(help="The corpus, by its name or path.")]
DictionaryFile = Annotated[
    str | None,
    typer.Option(
        help="Senses to start from: a table, TEI Lex-0, WN-LMF or an installed wordnet.",
        metavar="FILE",
    ),
]
OneLemma = Annotated[str, typer.Argument(help="Such as bank, bank.n or 'give up'.")]
Lemmas = Annotated[list[str] | None, typer.Argument(help="Such as bank, bank.n or 'give up'.")]


class Group(NamedTuple):
    """Options that a command takes together. `make` turns the values given into one argument."""

    parameters: list[inspect.Parameter]
    make: Callable[[Given], Any]


class Wanted(NamedTuple):
    """Which lemmas to load, and from where."""

    corpus: Sequence[Path] = ()
    lemmas: Path | None = None
    top: int | None = None
    variants: str = ""
    forget: str | None = None
    background: Path | None = None


def _panel(panel: str, **options: tuple[Any, str]) -> list[inspect.Parameter]:
    return [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[kind | None, typer.Option(help=text, rich_help_panel=panel)],
        )
        for name, (kind, text) in options.items()
    ]


def _described(struct: type) -> dict[str, tuple[Any, str]]:
    hints = get_type_hints(struct, include_extras=True)
    fields = {name: get_args(hint) for name, hint in hints.items()}
    return {name: (kind, meta.description) for name, (kind, meta) in fields.items()}


_DASK = _panel("More machines", scheduler=(str, "The address of a Dask scheduler to work on."))
_CORPUS = _panel(
    "What to load",
    corpus=(list[Path], "A file, a folder, a glob or -; may be repeated with --name."),
    lemmas=(Path, "A file with a lemma a line."),
    top=(int, "The N most frequent content words."),
    variants=(str, "Other spellings of the lemma, with commas between them."),
    forget=(str, "A path to take out of the corpus and all its lemmas."),
    background=(Path, "More text for Skip-gram and LDA to learn from."),
)
LOADING = _panel(
    "Building the hypergraph (a stored lemma keeps what it had)",
    edges=(str, "Hyperedge kinds. Default: chain,ice,substitute."),
    language=(str, "ISO 639-1 code; picks the model and the lemmatiser. Default: en."),
    model=(str, "A masked language model: a Hugging Face name or a folder."),
    sample=(int, "Instances a lemma, at most. Default: 1000."),
    by=(str, "A field, such as genre, whose rare values the sample must cover too."),
)
CLUSTERING = _panel(
    "Clustering",
    method=(str, "consensus (default), nhc, hec, schype, ice-kmeans, mssg or ice-online."),
    senses=(int, "A fixed number of senses."),
    granularity=(float, "From 0 (coarse) to 1 (fine). Default: 0.5."),
)
TUNING = _panel(
    "Other settings",
    preset=(str, "A paper's settings, qian or kageback, or default."),
    seed=(int, "Default: 0."),
    set=(list[str], "NAME=VALUE, for any of `wsigraph parameters`; may be repeated."),
)
_FILTERS = _panel(
    "Choosing instances",
    sense=(str, "A sense's or subsense's id, number or name."),
    since=(int, "The first year."),
    until=(int, "The last year."),
    where=(list[str], "FIELD=VALUE of the metadata; may be repeated."),
    collocate=(str, "A word of the context, in any form."),
    unsure=(int, "The N whose label would teach most."),
)
_SERVER = _panel(
    "Your own Neo4j (the password comes from NEO4J_PASSWORD)",
    uri=(str, "Default: NEO4J_URI, or else the local server."),
    username=(str, "Default: NEO4J_USERNAME, or else neo4j."),
    database=(str, "Default: NEO4J_DATABASE, or else the account's home database."),
)


def choices(*panels: list[inspect.Parameter]) -> Group:
    """The settings in these panels, and whatever `--set` gives, as `Choices`."""

    def make(given: Given) -> Choices:
        return Choices.parse(
            given | {"set": None, "parameters": assignments(given.get("set"), "--set")}
        )

    return Group([each for panel in panels for each in panel], make)


def _filters(given: Given) -> "Filters":
    from wsigraph.senses.filters import Filters

    if "where" in given:
        given["where"] = assignments(given["where"], "--where")
    return Filters(**given)


def _connection(given: Given) -> "Connection":
    import_driver()
    from wsigraph.graph.connection import Connection

    return Connection(**given)


WANTED = Group(_CORPUS, lambda given: Wanted(**given))
FILTERS = Group(_FILTERS, _filters)
READING = Group(
    _panel("Reading files", **_described(ReadOptions)), lambda given: ReadOptions(**given)
)
SERVER = Group(_SERVER, _connection)
SCHEDULER = Group(_DASK, lambda given: given.get("scheduler"))


def with_options(**groups: Group) -> Callable[[Command], Command]:
    """Replace each named argument of a command by a group of options, and close any connection."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**values: Any) -> None:
            for argument, group in groups.items():
                typed = {each.name: values.pop(each.name) for each in group.parameters}
                given = {name: value for name, value in typed.items() if value not in (None, [])}
                values[argument] = group.make(given)
            with values.get("connection", nullcontext()):
                command(**values)

        own = inspect.signature(command).parameters.values()
        parameters = [each for each in own if each.name not in groups]
        parameters += [each for group in groups.values() for each in group.parameters]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def assignments(pairs: list[str] | None, option: str) -> dict[str, str]:
    """Read repeated NAME=VALUE options."""
    for pair in pairs or ():
        if "=" not in pair:
            raise UsageError(f"{option} takes NAME=VALUE, not {pair!r}.")
    return dict(pair.split("=", 1) for pair in pairs or ())


def select(lemmas: str | Sequence[str] | None, corpus: str | None) -> "Selection":
    """The lemmas of a command line."""
    from wsigraph.operations.selection import Selection

    return Selection((lemmas,) if isinstance(lemmas, str) else tuple(lemmas or ()), corpus)
