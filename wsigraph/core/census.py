"""What labelling a lemma's uses in the corpus itself has shown, beyond its sample."""

from typing import Literal

from msgspec import Struct

from wsigraph.core.counts import Counts
from wsigraph.core.digest import digest
from wsigraph.core.entry import Entry
from wsigraph.core.inventory import NONE

Basis = Literal["corpus", "sample"]
End = Literal["first", "last"]
ENDS: tuple[End, End] = ("first", "last")


class Attestation(Struct, frozen=True):
    """A dated use, `text[start:end]`. It is `sure` if its label is not in doubt."""

    year: int
    source: str
    text: str
    start: int
    end: int
    confidence: float
    sure: bool


class Record(Struct, frozen=True):
    """A sense's first or last uses, from the outermost inwards.

    Its `basis` is the corpus if every use beyond the `cited` one was labelled.
    """

    uses: list[Attestation]
    basis: Basis

    @property
    def cited(self) -> Attestation | None:
        """The outermost sure use."""
        return next((use for use in self.uses if use.sure), None)


class Census(Struct, frozen=True):
    """`records` has those of each end by sense id. `senses` is the digest of the senses counted.

    If every use was labelled, `uses` has, by field and sense id, a count for each tally.
    """

    senses: str
    counts: Counts
    records: dict[End, dict[str, Record]]
    uses: dict[str, dict[str, list[int]]] | None = None


def senses_digest(entry: Entry) -> str:
    """The same for as long as each instance has the same sense and subsense."""
    if not entry.inventories:
        return ""
    inventory = entry.inventory
    places = [(inventory.senses, inventory.labels), (inventory.subsenses, inventory.sublabels)]
    ids = [[None if at == NONE else senses[at].id for at in labels] for senses, labels in places]
    return digest(entry.ids, ids)
