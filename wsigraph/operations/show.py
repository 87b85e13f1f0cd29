"""Showing what is stored: the lemmas, their senses, and a concordance."""

from collections.abc import Iterable

from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.graph import catalog
from wsigraph.graph.catalog import StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_entry, read_stored, with_instances
from wsigraph.graph.summary import SenseSummary, read_summary
from wsigraph.operations.selection import Selection
from wsigraph.senses.editing.lines import only_excluded
from wsigraph.senses.filters import Filters, concordance
from wsigraph.senses.rows import Row


class LemmaSummary(Struct, frozen=True):
    """`instances` are those stored, and `frequency` those of the corpus."""

    lemma: str
    corpus: str
    frequency: int
    instances: int
    senses: int
    method: str | None


class InventorySummary(Struct, frozen=True):
    """The senses' sizes add up to `instances`, which leaves out the `excluded` ones."""

    lemma: str
    corpus: str
    instances: int
    senses: list[SenseSummary]
    excluded: int
    dictionary: str | None


class ConcordanceRequest(Struct, frozen=True):
    """One lemma's instances that pass the filters: those in its senses, or the `excluded` ones."""

    selection: Selection
    filters: Filters = Filters()
    excluded: bool = False


def list_lemmas(connection: Connection, corpus: str | None = None) -> list[LemmaSummary]:
    """The lemmas of one corpus, or of all."""
    return lemma_summaries(catalog.lemmas(connection, corpus))


def show_senses(connection: Connection, selection: Selection) -> list[InventorySummary]:
    """Each lemma's current senses, with their evidence."""
    return [inventory_summary(connection, each) for each in selection.clustered(connection)]


def show_concordance(connection: Connection, request: ConcordanceRequest) -> list[Row]:
    """A row for each instance."""
    [stored] = request.selection.clustered(connection)
    if not request.excluded:
        entry = read_entry(connection, stored.key, hyperedges=False).included()
        return concordance(entry, request.filters)
    entry = only_excluded(with_instances(read_stored(connection, stored.key).entry))
    return concordance(entry, request.filters) if entry.instances else []


def show_entry(connection: Connection, selection: Selection) -> Entry:
    """One lemma with its hypergraph."""
    [stored] = selection.loaded(connection)
    return read_entry(connection, stored.key).included()


def lemma_summaries(stored: Iterable[StoredLemma]) -> list[LemmaSummary]:
    """What a listing says of these lemmas."""
    return [
        LemmaSummary(
            str(each.lemma), each.corpus, each.frequency, each.instances, each.senses, each.method
        )
        for each in stored
    ]


def inventory_summary(connection: Connection, stored: StoredLemma) -> InventorySummary:
    """A lemma's senses as they are now."""
    senses, excluded, dictionary = read_summary(connection, stored.key)
    instances = sum(sense.size for sense in senses)
    lemma = str(stored.lemma)
    return InventorySummary(lemma, stored.corpus, instances, senses, excluded, dictionary)
