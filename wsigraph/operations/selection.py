"""Which stored lemmas a request is about."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.core.instance import Lemma
from wsigraph.core.progress import track
from wsigraph.graph import catalog
from wsigraph.graph.catalog import StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_entry


class Selection(Struct, frozen=True):
    """Lemmas as users spell them, or all if none is named; `corpus` is a name or a path."""

    lemmas: tuple[str, ...] = ()
    corpus: str | None = None

    def loaded(self, connection: Connection) -> list[StoredLemma]:
        """The lemmas, whether they have senses or not."""
        return catalog.select(connection, map(Lemma.parse, self.lemmas), self.corpus, False)

    def clustered(self, connection: Connection) -> list[StoredLemma]:
        """The lemmas, which must have senses."""
        return catalog.select(connection, map(Lemma.parse, self.lemmas), self.corpus, True)

    def distinct(self, connection: Connection) -> list[StoredLemma]:
        """The lemmas for a result that names no corpus, and so cannot have one of them twice."""
        stored = self.clustered(connection)
        for lemma, count in Counter(each.lemma for each in stored).items():
            if count > 1:
                catalog.find(connection, lemma, self.corpus)  # lists its corpora and stops
        return stored


def entries(
    connection: Connection,
    stored: Sequence[StoredLemma],
    hyperedges: bool = False,
    unattested: bool = False,
) -> Iterator[Entry]:
    """Each lemma in turn, without excluded instances or, unless asked, unattested senses."""
    for each in track(stored, "Lemmas"):
        entry = read_entry(connection, each.key, hyperedges)
        yield entry.included() if unattested else entry.attested()
