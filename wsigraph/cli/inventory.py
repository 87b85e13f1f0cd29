"""Printing senses and concordances."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.padding import Padding
from rich.text import Text

from wsigraph.cli.output import Row, console, harmless, print_json

if TYPE_CHECKING:
    from wsigraph.graph.summary import Quotation, SenseSummary
    from wsigraph.operations.gaps import Gap
    from wsigraph.operations.show import InventorySummary

EXAMPLES = 3
SMALL = 0.05  # a sense's share
SIDE = 160  # characters of an example on each side of the target
SHORT_SIDE = 50  # the same for a subsense, whose example should fit one line


def print_inventories(inventories: "Sequence[InventorySummary]", as_json: bool) -> None:
    """The more lemmas there are, the fewer examples each gets."""
    if as_json:
        print_json(inventories)
        return
    examples = EXAMPLES if len(inventories) == 1 else 1 if len(inventories) <= 10 else 0
    for inventory in inventories:
        print_inventory(inventory, as_json, examples)


def print_inventory(inventory: "InventorySummary", as_json: bool, examples: int) -> None:
    """A lemma's senses. With no examples, each sense and subsense takes one line."""
    if as_json:
        print_json(inventory)
        return
    out = console()
    out.print(_title(inventory))
    for sense in inventory.senses:
        if sense.size:
            _print_sense(sense, examples, is_new=bool(inventory.dictionary and not sense.entry))
    every = [each for sense in inventory.senses for each in (sense, *sense.subsenses)]
    _print_unattested([sense for sense in every if not sense.size])
    out.print()


def print_gaps(gaps: "Sequence[Gap]", examples: int) -> None:
    """The senses that the dictionary lacks, and then its own that the corpus lacks."""
    new = [gap.sense for gap in gaps if gap.status == "new"]
    console().print(Text(f"Not in the dictionary: {_count(len(new), 'sense')}", "bold"))
    for sense in new:
        _print_sense(sense, examples, is_new=False)
    _print_unattested([gap.sense for gap in gaps if gap.status == "unattested"])


def _print_sense(sense: "SenseSummary", examples: int, is_new: bool) -> None:
    out = console()
    if examples:
        out.print()
    lines = list(_sense_lines(sense, examples))
    if is_new:
        lines[0][1].append("  NOT IN THE DICTIONARY", "bold magenta")
    for indent, line in lines:
        out.print(Padding.indent(line, indent))


def _print_unattested(senses: "Sequence[SenseSummary]") -> None:
    out = console()
    if senses:
        out.print(Text("\nIn the dictionary, but not attested in the stored instances:", "bold"))
    for sense in senses:
        line = f"{sense.id}  {sense.definition or sense.name}  ({sense.entry})"
        out.print(Padding.indent(Text(harmless(line)), 2))


def print_concordance(rows: Sequence[Row]) -> None:
    """A line for each instance."""
    out = console()
    for row in rows:
        pin = " pinned" if row["pinned"] else ""
        head = f"{row['id']}  {row['subsense'] or row['sense']}  {row['weight']:.2f}{pin}  "
        line = _quoted(row["text"], row["start"], row["end"], row["source"], SIDE)
        out.print(Text.assemble((harmless(head), "dim"), line))


def _title(inventory: "InventorySummary") -> Text:
    counts = [_count(inventory.instances, "instance"), _count(len(inventory.senses), "sense")]
    if subsenses := sum(len(sense.subsenses) for sense in inventory.senses):
        counts.append(_count(subsenses, "subsense"))
    if inventory.excluded:
        counts.append(f"{inventory.excluded:,} more excluded")
    title = Text(harmless(inventory.lemma), "bold underline")
    return Text.assemble(title, harmless(f" in {inventory.corpus}: {', '.join(counts)}"))


def _sense_lines(sense: "SenseSummary", examples: int) -> Iterator[tuple[int, Text]]:
    """Lines with their indents. A subsense or small sense gets two examples fewer, but one."""
    fewer = examples and max(1, examples - 2)
    yield from _heading(sense, 2, "bold cyan")
    for field, words in ("substitutes", sense.substitutes), ("collocates", sense.collocates):
        if words and examples:
            yield 4, Text.assemble((f"{field}: ", "dim"), harmless(", ".join(words)))
    for example in sense.examples[: examples if sense.share >= SMALL else fewer]:
        yield 4, _example(example, SIDE)
    for subsense in (each for each in sense.subsenses if each.size):
        yield from _heading(subsense, 4, "cyan")
        for example in subsense.examples[:fewer]:
            yield 6, _example(example, SHORT_SIDE if examples <= EXAMPLES else SIDE)


def _heading(sense: "SenseSummary", indent: int, style: str) -> Iterator[tuple[int, Text]]:
    kind = "" if sense.kind == "meaning" else f"[{sense.kind}]  "
    share = f"{sense.share:.0%}" if sense.share >= 0.005 else "<1%"
    stability = "" if sense.stability is None else f", stability {sense.stability:.2f}"
    head = harmless(f"{sense.id}  {sense.name}  ")
    yield indent, Text.assemble((head, style), kind, f"{share} ({sense.size:,}){stability}")
    said = [sense.definition, sense.entry and f"({sense.entry})"]
    if any(said):
        yield indent + 2, Text(harmless("  ".join(filter(None, said))), "italic")


def _example(example: "Quotation", side: int) -> Text:
    line = _quoted(example.text, example.start, example.end, example.source, side)
    return Text.assemble("• ", line, (harmless(f" {example.id}"), "dim"))


def _quoted(text: str, start: int, end: int, source: str, side: int) -> Text:
    return Text.assemble(quoted(text, start, end, side), (harmless(f" ({source})"), "dim"))


def quoted(text: str, start: int, end: int, side: int) -> Text:
    """The brackets mark the target where colour is lost, as in a pipe."""
    text = harmless(text)
    left, right = text[:start], text[end:]
    if len(left) > side:
        left = "…" + left[-side:].split(" ", 1)[-1]
    if len(right) > side:
        right = right[:side].rsplit(" ", 1)[0] + "…"
    target = f"[{text[start:end]}]", "bold yellow"
    return Text.assemble(left, target, right)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
