"""A lemma's current senses with their evidence, read without its instances."""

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
    subsenses: list["SenseSummary"] = []


def read_summary(connection: Connection, owner: str) -> tuple[list[SenseSummary], int]:
    """The senses that still have instances, in order, and how many instances are excluded."""
    results, _ = read_steadily(connection, owner, ["senses", "excluded"])
    records = [record for record in results["senses"] if record["size"]]
    total = sum(record["uses"] for record in records if not record["nested"])
    senses: list[SenseSummary] = []
    for properties, nested, size, uses, examples in records:
        examples = sorted(examples, key=lambda each: properties["examples"].index(each["id"]))
        figures = {"size": size, "share": uses / total, "examples": examples, "subsenses": []}
        sense = msgspec.convert(properties | figures, SenseSummary)
        (senses[-1].subsenses if nested else senses).append(sense)
    return senses, results["excluded"][0]["excluded"]
