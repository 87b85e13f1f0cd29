"""The vectors of senses, by which `SIMILAR_TO` links those of different lemmas."""

import numpy as np

from wsigraph.core.digest import digest
from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import ENCODER, unit_rows
from wsigraph.graph.drafts import Statement
from wsigraph.graph.inventories import node_keys
from wsigraph.models.encoder.embedder import trained_width

WIDTH = 768  # as in cypher/schema/senses.cypher
LINKING = {"limit": 200, "candidates": 30, "links": 5}


def statements(owner: str, old: Entry | None, entry: Entry) -> tuple[Statement, Statement]:
    """What to run before the lemma's senses change, and what after."""
    before, after = _vectors(owner, old) if old else {}, _vectors(owner, entry)
    kept = [key for key, vector in after.items() if vector == before.get(key)]
    fresh = {key: vector for key, vector in after.items() if key not in kept}
    space = _space(entry) if fresh else None
    return (
        ("write/withdraw_senses", {"owner": owner, "kept": kept}),
        ("write/sense_vectors", {"vectors": fresh, "space": space}),
    )


def _vectors(owner: str, entry: Entry) -> dict[str, list[float]]:
    """By its node's key, the mean direction of each current sense that has instances."""
    embedding = entry.hypergraph.embeddings.get(ENCODER)
    if not embedding or not entry.inventories:
        return {}
    inventory = entry.inventory
    keys = node_keys(owner, entry)[inventory.settings.method]
    # The trained columns say what a use means, and the others also which word it is.
    columns = slice(-trained_width(embedding.state), None)
    vectors, labels = embedding.vectors[:, columns].astype(np.float32), inventory.labels
    return {
        keys[sense.id]: _fitted(vectors[labels == column].mean(axis=0), _space(entry)).tolist()
        for column, sense in enumerate(inventory.senses)
        if (labels == column).any()
    }


def _space(entry: Entry) -> str:
    return digest(entry.corpus, entry.hypergraph.embeddings[ENCODER].state)


def _fitted(vector: np.ndarray, space: str) -> np.ndarray:
    """The vector at the index's width.

    Each space flips signs of its own. That keeps its cosines, and puts the senses of other corpora
    and models at right angles, where they crowd out no true neighbour.
    """
    signs = np.random.RandomState(int(space[:8], 16)).choice([-1, 1], len(vector))
    padded = np.pad(vector * signs, (0, -len(vector) % WIDTH))
    return unit_rows(padded.reshape(-1, WIDTH).sum(axis=0)).round(5)
