"""Small entries with known senses, made without any model."""

from collections import Counter
from dataclasses import replace

import numpy as np

from wsigraph.core.cut import Clusters
from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import ENCODER, Embedding, Hyperedges, count_matrix
from wsigraph.core.instance import Document, Instance, Lemma
from wsigraph.core.inventory import NONE, Inventory, Sense
from wsigraph.core.settings import Settings
from wsigraph.senses.build import assemble
from wsigraph.senses.editing.steps import take_step
from wsigraph.senses.resolving import adopt
from wsigraph.senses.settling import settled

TOPICS = [["river", "mud", "reeds"], ["money", "loan", "vault"], ["plane", "turn", "wing"]]


def make_entry(labels, years=None, metadata=None, texts=None, lemma="bank.n", vectors=True):
    """Instance i has sense labels[i]. Each text must hold the word "bank"."""
    lemma, size, senses = Lemma.parse(lemma), len(labels), max(labels) + 1
    words = [[TOPICS[label][i % 3], TOPICS[label][(i + 1) % 3]] for i, label in enumerate(labels)]
    texts = texts or [f"The {a} of bank number {i} had {b}." for i, (a, b) in enumerate(words)]
    documents = [
        Document(f"doc{i}.txt", "/texts", years and years[i], metadata[i] if metadata else {})
        for i in range(size)
    ]
    instances = [
        Instance(f"i{i}", text, text.index("bank"), text.index("bank") + 4, documents[i])
        for i, text in enumerate(texts)
    ]
    counts = [Counter(pair) for pair in words]
    incidence, names = count_matrix(counts)
    width = max(senses, 8)
    points = np.eye(width)[labels] + np.random.default_rng(0).normal(0, 0.05, (size, width))
    edges = Hyperedges(incidence, np.ones(len(names)), names)
    embeddings = {ENCODER: Embedding(points)} if vectors else {}
    hypergraph = assemble(instances, {"substitute": edges}, embeddings, counts)
    entry = Entry(lemma, instances, size, hypergraph, Settings(), corpus="texts")
    inventory = Inventory(
        [Sense(f"{lemma}.{number + 1}", stability=0.9) for number in range(senses)],
        np.eye(senses)[labels],
        np.full(size, NONE),
        Settings(),
    )
    return entry.with_current(settled(entry, inventory))


def edited_entry(*steps, labels=(0,) * 12 + (1,) * 8, groups=(0,) * 7 + (1,) * 5 + (NONE,) * 8):
    """Two senses, the first with two subsenses, after these edits."""
    entry = replace(make_entry(list(labels), years=list(range(1900, 1920))), inventories=())
    clusters = Clusters(np.eye(max(labels) + 1)[list(labels)], None, np.array(groups))
    entry = adopt(entry, clusters, Settings())
    for step in steps:
        entry = take_step(entry, step).entry
    return entry
