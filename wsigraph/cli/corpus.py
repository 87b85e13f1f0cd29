"""The command that shows how a source is read."""

from typing import TYPE_CHECKING, Annotated

import typer

from wsigraph.cli.options import READING, Json, with_options
from wsigraph.cli.output import console, harmless, print_json, print_table
from wsigraph.loaders.reading.options import ReadOptions

if TYPE_CHECKING:
    from wsigraph.operations.inspect_corpus import Example, Inspection, Uses

SHOWN = 300  # characters of a sentence


@with_options(reading=READING)
def corpus(
    path: Annotated[str, typer.Argument(help="A file, a folder, a glob or -.")],
    reading: ReadOptions,
    lemma: Annotated[str | None, typer.Argument(help="A lemma whose forms to count.")] = None,
    variants: Annotated[
        str, typer.Option(help="Other spellings of the lemma, with commas between them.")
    ] = "",
    language: Annotated[str, typer.Option(help="ISO 639-1 code.")] = "en",
    as_json: Json = False,
) -> None:
    """Show how a corpus is read, and which forms of a lemma it has. Nothing is stored."""
    from wsigraph.operations.inspect_corpus import Request, inspect_corpus

    request = Request(path, lemma, variants, language, reading)
    inspection = inspect_corpus(request)
    if as_json:
        print_json(inspection)
        return
    _print_reading(inspection)
    if inspection.uses:
        _print_uses(inspection.uses)


def _print_reading(inspection: "Inspection") -> None:
    dates = inspection.dates
    span = f"{dates.first} to {dates.last}" if dates.first != dates.last else dates.first
    facts = [
        ("source", inspection.source),
        ("format", _counted(inspection.formats)),
        ("encoding", _counted(inspection.encodings)),
        ("documents", f"{inspection.documents:,}"),
        ("sentences", f"{inspection.sentences:,}"),
        ("words", f"{inspection.words:,}"),
        ("dates", f"{span} ({dates.documents:,} dated)" if dates.documents else "none"),
    ]
    for label, remarks in (("skipped", inspection.skipped), ("note", inspection.notes)):
        facts += [(label, f"{each.cause}: {each.count:,} ({each.first})") for each in remarks]
    for label, text in facts:
        console().print(harmless(f"{label:11}{text}"), soft_wrap=True)
    _print_examples(inspection.examples, "Sentences")


def _print_uses(uses: "Uses") -> None:
    console().print()
    if uses.problem:
        console().print(harmless(uses.problem))
        return
    rows = [
        {"form": form, "count": count, "counted": counted}
        for counted, counts in (("yes", uses.forms), ("no", uses.near_forms))
        for form, count in counts.items()
    ]
    print_table(rows, f"Uses of {uses.lemma}: {uses.frequency:,}")
    _print_examples(uses.examples, "Examples")


def _print_examples(examples: list["Example"], title: str) -> None:
    console().print()
    rows = [{"document": e.document, "year": e.year, "text": _excerpt(e)} for e in examples]
    print_table(rows, title)


def _excerpt(example: "Example") -> str:
    text, start, end = example.text, example.start or 0, example.end
    if end is not None:
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    first = max(0, start - SHOWN // 2)
    return "…" * (first > 0) + text[first : first + SHOWN] + "…" * (first + SHOWN < len(text))


def _counted(files: dict[str, int]) -> str:
    if len(files) <= 1:
        return next(iter(files), "none")
    return ", ".join(f"{name} ({count:,})" for name, count in files.items())
