"""What a reload changes in the instances that stay."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from wsigraph.core.entry import Entry
from wsigraph.graph import nodes
from wsigraph.graph.captions import captions
from wsigraph.graph.nodes import Properties


class Renewal(NamedTuple):
    """Masks of the rows that need a node, a link to their document, and links to their words.

    `changes` has, by id, what differs in each instance that has a node already.
    """

    nodes: np.ndarray
    documents: np.ndarray
    words: np.ndarray
    changes: dict[str, Properties]


def renewal(old: Entry | None, new: Entry, kept: Collection[str]) -> Renewal:
    """`kept` are the ids that have a node. Those that the old entry lacks are dormant."""
    created = np.array([each not in kept for each in new.ids], bool)
    documents, words, changes = created.copy(), created.copy(), {}
    if old and kept:
        old_row = {each: row for row, each in enumerate(old.ids)}
        old_words, new_words = (list(nodes.word_counts(each.hypergraph)) for each in (old, new))
        for row in np.flatnonzero(~created).tolist():
            use = new.instances[row]
            properties = nodes.instance_properties(use, row, new.hypergraph)
            documents[row] = words[row] = True
            if (at := old_row.get(use.id)) is not None:
                before = old.instances[at]
                properties = _differing(
                    nodes.instance_properties(before, at, old.hypergraph), properties
                )
                properties["row"] = row  # the stored rows have gaps after a user's DELETE
                documents[row] = before.document != use.document
                words[row] = old_words[at] != new_words[row]
            properties |= captions(use, new.settings.language)
            links = ["FROM"] * int(documents[row]) + ["MENTIONS"] * int(words[row])
            changes[use.id] = {"properties": properties, "links": links}
    return Renewal(created, documents, words, changes)


def _differing(old: Properties, new: Properties) -> Properties:
    """The properties to set, with None for one to remove."""
    return {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}
