"""The stored lemmas, and what in each needs attention."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from wsigraph.graph import catalog
from wsigraph.graph.connection import Connection
from wsigraph.graph.outline import read_outline
from wsigraph.operations.selection import Selection
from wsigraph.operations.show import LemmaSummary, lemma_summaries
from wsigraph.senses.attention import Attention, attention


class CorpusSummary(Struct, frozen=True):
    """`name` selects the corpus. Where several share a name, it is a path."""

    name: str
    language: str
    sources: list[str]


def list_corpora(connection: Connection) -> list[CorpusSummary]:
    """The stored corpora."""
    corpora = catalog.corpora(connection)
    names = _selecting_names(corpora)
    return [CorpusSummary(names[each.key], each.language, list(each.sources)) for each in corpora]


def list_distinctly(connection: Connection) -> list[LemmaSummary]:
    """Every lemma, each with a name of its corpus that selects no other."""
    stored, names = catalog.lemmas(connection), _selecting_names(catalog.corpora(connection))
    return lemma_summaries(
        replace(each, corpus=names.get(each.corpus_key, each.corpus)) for each in stored
    )


def show_attention(connection: Connection, selection: Selection) -> Attention:
    """One lemma's new senses, unsure instances and change."""
    [stored] = selection.clustered(connection)
    return attention(*read_outline(connection, stored.key))


def _selecting_names(corpora: list[catalog.StoredCorpus]) -> dict[str, str]:
    namesakes = Counter(corpus.name for corpus in corpora)
    return {
        corpus.key: corpus.name if namesakes[corpus.name] == 1 else min(corpus.sources)
        for corpus in corpora
    }
