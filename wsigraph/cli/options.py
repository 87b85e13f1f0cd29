"""The options that several commands share."""

import functools
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_type_hints

import typer

from wsigraph.core.errors import UsageError
from wsigraph.loaders.reading.options import ReadOptions

if TYPE_CHECKING:
    from wsigraph.api.graph import SenseGraph

Command = Callable[..., None]
Options = dict[str, Any]

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Name = Annotated[str | None, typer.Option(help="The corpus, by its name or path.")]
OneLemma = Annotated[str, typer.Argument(help="Such as bank, bank.n or 'give up'.")]
Lemmas = Annotated[list[str] | None, typer.Argument(help="Such as bank, bank.n or 'give up'.")]


def _group(panel: str, **options: tuple[Any, str]) -> list[inspect.Parameter]:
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


DASK = _group("More machines", scheduler=(str, "The address of a Dask scheduler to work on."))
CORPUS = _group(
    "What to load",
    corpus=(list[Path], "A file, a folder, a glob or -; may be repeated with --name."),
    lemmas=(Path, "A file with a lemma a line."),
    top=(int, "The N most frequent content words."),
    variants=(str, "Other spellings of the lemma, with commas between them."),
    forget=(str, "A path to take out of the corpus."),
    background=(Path, "More text for Skip-gram and LDA to learn from."),
)
LOADING = _group(
    "Building the hypergraph",
    edges=(str, "Hyperedge kinds. Default: chain,ice,substitute."),
    language=(str, "ISO 639-1 code; picks the model and the lemmatiser. Default: en."),
    model=(str, "A masked language model: a Hugging Face name or a folder."),
    sample=(int, "Instances a lemma, at most. Default: 1000."),
)
CLUSTERING = _group(
    "Clustering",
    method=(str, "consensus (default), nhc, hec, schype, ice-kmeans, mssg or ice-online."),
    senses=(int, "A fixed number of senses."),
    granularity=(float, "From 0 (coarse) to 1 (fine). Default: 0.5."),
)
TUNING = _group(
    "Other settings",
    preset=(str, "A paper's settings: qian or kageback."),
    seed=(int, "Default: 0."),
    set=(list[str], "NAME=VALUE, for any of `wsigraph parameters`; may be repeated."),
)
FILTERS = _group(
    "List the instances that pass these filters",
    sense=(str, "A sense's id, number or name."),
    since=(int, "The first year."),
    until=(int, "The last year."),
    where=(list[str], "FIELD=VALUE of the metadata; may be repeated."),
    collocate=(str, "A word of the context, in any form."),
    unsure=(int, "The N least sure."),
)
READING = _group("Reading files", **_described(ReadOptions))
SERVER = _group(
    "Your own Neo4j (the password comes from NEO4J_PASSWORD)",
    uri=(str, "Default: NEO4J_URI, or else the local server."),
    username=(str, "Default: NEO4J_USERNAME, or else neo4j."),
    database=(str, "Default: NEO4J_DATABASE, or else neo4j."),
)


def with_options(**groups: Iterable[inspect.Parameter]) -> Callable[[Command], Command]:
    """Replace each named argument of a command by a group of options.

    The argument then receives a dict of those options that the user gave, `--set` included.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**values: Any) -> None:
            for argument, group in groups.items():
                values[argument] = _given({each.name: values.pop(each.name) for each in group})
            command(**values)

        own = inspect.signature(command).parameters.values()
        parameters = [each for each in own if each.name not in groups]
        parameters += [each for group in groups.values() for each in group]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _given(values: Options) -> Options:
    values |= assignments(values.pop("set", None), "--set")
    return {name: value for name, value in values.items() if value not in (None, [])}


def assignments(pairs: list[str] | None, option: str) -> dict[str, str]:
    """Read repeated NAME=VALUE options."""
    for pair in pairs or ():
        if "=" not in pair:
            raise UsageError(f"{option} takes NAME=VALUE, not {pair!r}.")
    return dict(pair.split("=", 1) for pair in pairs or ())


def connect(server: Options) -> "SenseGraph":
    from wsigraph.api.graph import SenseGraph

    return SenseGraph(**server)
