"""Removing lemmas with their edits, and the cached text of a corpus that has no lemma left."""

from collections.abc import Callable

from msgspec import Struct

from wsigraph.core.errors import UsageError
from wsigraph.graph import catalog
from wsigraph.graph.connection import Connection
from wsigraph.graph.write import clear_leftovers, writing
from wsigraph.loaders.index import shelves
from wsigraph.operations.selection import Selection
from wsigraph.operations.show import LemmaSummary, lemma_summaries


class DropRequest(Struct, frozen=True):
    """Some lemmas, a whole corpus, or `everything`."""

    selection: Selection
    everything: bool = False


def drop(
    connection: Connection, request: DropRequest, confirm: Callable[[list[LemmaSummary]], bool]
) -> list[LemmaSummary]:
    """Remove the lemmas if `confirm` agrees, and list what went."""
    selection = request.selection
    if not (selection.lemmas or selection.corpus or request.everything):
        raise UsageError("Say what to drop: lemmas, a corpus with `name=`, or `everything=True`.")
    clear_leftovers(connection)
    stored = selection.loaded(connection)
    if not confirm(lemma_summaries(stored)):
        return []
    with writing(connection) as writer:
        sources = _sources(connection)
        writer.drop([each.key for each in stored])
        shelves.prune(sources - _sources(connection))
    return lemma_summaries(stored)


def _sources(connection: Connection) -> set[str]:
    return {source for corpus in catalog.corpora(connection) for source in corpus.sources}
