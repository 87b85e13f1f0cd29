"""Printing senses and concordances."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.padding import Padding
from rich.text import Text

from wsigraph.cli.output import Row, console, harmless, print_json
from wsigraph.export.cells import records

EXAMPLES = 3
SIDE = 160  # characters of an example on each side of the target


def inventories(senses: Any) -> list[dict[str, Any]]:
    """A table of senses, grouped by lemma."""
    found = []
    by_lemma = groupby(records(senses), lambda row: (row.pop("lemma"), row.pop("corpus")))
    for (lemma, corpus), group in by_lemma:
        rows = list(group)
        instances = sum(row["size"] for row in rows)
        found.append({"lemma": lemma, "corpus": corpus, "instances": instances, "senses": rows})
    return found


def print_inventories(senses: Any, as_json: bool) -> None:
    found = inventories(senses)
    if as_json:
        print_json(found)
    for inventory in () if as_json else found:
        _print(inventory, EXAMPLES if len(found) == 1 else 2 if len(found) <= 10 else 0)


def print_inventory(senses: Any, as_json: bool, examples: int = EXAMPLES) -> None:
    [inventory] = inventories(senses)
    if as_json:
        print_json(inventory)
    else:
        _print(inventory, examples)


def print_concordance(rows: Sequence[Row]) -> None:
    out = console()
    for row in rows:
        pin = " pinned" if row["pinned"] else ""
        head = f"{row['id']}  {row['sense']}  {row['weight']:.2f}{pin}  "
        out.print(Text.assemble((harmless(head), "dim"), _quoted(row)))


def _print(inventory: Row, examples: int) -> None:
    out, senses = console(), inventory["senses"]
    counts = f"{_count(inventory['instances'], 'instance')}, {_count(len(senses), 'sense')}"
    title = Text(harmless(inventory["lemma"]), "bold underline")
    out.print(Text.assemble(title, harmless(f" in {inventory['corpus']}: {counts}")))
    for sense in senses:
        stability = "" if sense["stability"] is None else f", stability {sense['stability']:.2f}"
        figures = f"{sense['share']:.0%} ({sense['size']:,}){stability}"
        head = harmless(f"{sense['id']}  {sense['name']}  ")
        out.print(Text.assemble("\n  " if examples else "  ", (head, "bold cyan"), figures))
        if not examples:
            continue
        lines = [
            Text.assemble((f"{field}: ", "dim"), harmless(", ".join(sense[field])))
            for field in ("substitutes", "collocates")
            if sense[field]
        ]
        for example in sense["examples"][:examples]:
            lines.append(Text.assemble("• ", _quoted(example), (f" {example['id']}", "dim")))
        for line in lines:
            out.print(Padding.indent(line, 4))
    out.print()


def _quoted(use: Row) -> Text:
    """The brackets mark the target where colour is lost, as in a pipe."""
    text, start, end = harmless(use["text"]), use["start"], use["end"]
    left = "…" * (start > SIDE) + text[max(0, start - SIDE) : start]
    right = text[end : end + SIDE] + "…" * (len(text) - end > SIDE)
    source = harmless(f" ({use['source']})")
    return Text.assemble(left, (f"[{text[start:end]}]", "bold yellow"), right, (source, "dim"))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
