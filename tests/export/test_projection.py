from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import silhouette_score

from tests.export.entries import make_entry
from wsigraph.export.report.projection import project


@pytest.mark.parametrize("vectors", [True, False])
def test_the_map_keeps_senses_apart(vectors):
    labels = [0, 1, 2] * 15
    _, points = project(make_entry(labels, vectors=vectors), 100)
    distances = np.linalg.norm(points[:, None] - points, axis=2) + np.diag([np.inf] * 45)
    assert np.array(labels)[distances.argmin(axis=1)].tolist() == labels


def test_a_large_entry_is_sampled_without_losing_a_small_sense():
    entry = make_entry([0] * 2000 + [1] * 5)
    rows, points = project(entry, 60)
    assert np.bincount(entry.inventory.labels[rows]).tolist() == [55, 5]
    assert silhouette_score(points, entry.inventory.labels[rows]) > 0


@pytest.mark.parametrize("size", [1, 3, 4, 9])
def test_few_instances_or_no_hyperedges_still_make_a_map(size):
    entry = make_entry([0] * size)
    bare = replace(entry.hypergraph, kinds={})
    for hypergraph in entry.hypergraph, bare, replace(bare, words=bare.words[:, :0]):
        _, points = project(replace(entry, hypergraph=hypergraph), 100)
        assert np.isfinite(points).all()
        assert len(np.unique(points, axis=0)) == size
