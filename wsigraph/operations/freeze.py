"""Stored senses as taggers."""

from functools import cache

from wsigraph.core.errors import NotFoundError
from wsigraph.core.instance import Lemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_entry
from wsigraph.operations.selection import Selection, entries
from wsigraph.operations.tag import Inventories
from wsigraph.senses.tagger import Tagger


def freeze(connection: Connection, selection: Selection) -> list[Tagger]:
    """The current inventories, read now."""
    return [Tagger.of(entry) for entry in entries(connection, selection.distinct(connection))]


def freeze_on_demand(connection: Connection, selection: Selection) -> Inventories:
    """The current inventories, each read when a text first has its lemma."""
    stored = {each.lemma: each for each in selection.distinct(connection)}

    @cache
    def tagger(lemma: Lemma) -> Tagger:
        try:
            return Tagger.of(read_entry(connection, stored[lemma].key, hyperedges=False))
        except NotFoundError as error:
            raise NotFoundError(f"{lemma}: {error}") from None

    variants = {lemma: each.variants for lemma, each in stored.items()}
    return Inventories(variants, {each.language for each in stored.values()}, tagger)
