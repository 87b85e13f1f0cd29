"""A lemma's current senses with their evidence, read without its instances."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from wsigraph.graph.connection import Connection
from wsigraph.graph.steady import read_steadily


class Quotation(Struct, frozen=True):
    """An example, in which the target is `text[start:end]`."""

    id: str
    text: str
    start: int
    end: int
    source: str
    year: int | None
    weight: float | None


class SenseSummary(Struct, kw_only=True):
    """A sense or subsense. `share` is of the corpus's uses, by the instances not excluded."""

    id: str
    name: str = ""
    size: int
    share: float
    stability: float | None = None
    keywords: list[str] = []
    substitutes: list[str] = []
    collocates: list[str] = []
    examples: list[Quotation]
    definition: str | None = None
    kind: str = "meaning"
    entry: str | None = None
    subsenses: list["SenseSummary"] = []


class Summary(NamedTuple):
    """The senses in order, how many instances are excluded, and the dictionary's name."""

    senses: list[SenseSummary]
    excluded: int
    dictionary: str | None


def read_summary(connection: Connection, owner: str) -> Summary:
    """The senses that still have instances, and those of the dictionary."""
    results, _ = read_steadily(connection, owner, ["senses", "excluded"])
    records = [each for each in results["senses"] if each["size"] or "entry" in each["sense"]]
    total = sum(record["uses"] for record in records if not record["nested"]) or 1
    senses: list[SenseSummary] = []
    for properties, nested, size, uses, _, examples in records:
        examples = sorted(examples, key=lambda each: properties["examples"].index(each["id"]))
        figures = {"size": size, "share": uses / total, "examples": examples, "subsenses": []}
        sense = msgspec.convert(properties | figures, SenseSummary)
        (senses[-1].subsenses if nested else senses).append(sense)
    dictionary = records[0]["dictionary"] if records else None
    return Summary(senses, results["excluded"][0]["excluded"], dictionary)
