from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace as changed
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

from wsigraph.clustering import consensus
from wsigraph.clustering._cues import Partition
from wsigraph.clustering._rounds import one_hot
from wsigraph.clustering._rule import Rule, learned
from wsigraph.core.hypergraph import (
    ENCODER,
    NAME,
    VERB,
    Embedding,
    Hyperedges,
    Hypergraph,
    unit_rows,
)
from wsigraph.core.settings import Settings
from wsigraph.senses.cluster import cluster

KINDS = "chain", "ice", "substitute"


def planted(sizes, kinds=KINDS, seed=0):
    """Each sense has a direction of its own, and ten hyperedges of each kind that it favours."""
    random = np.random.default_rng(seed)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    vectors = random.normal(size=(len(sizes), 64))[truth] + random.normal(size=64)
    vectors += 1.3 * random.normal(size=vectors.shape)
    owners = np.repeat(np.arange(len(sizes)), 10)

    def edges():
        chances = np.where(truth[:, None] == owners, 0.6, 0.03)
        incidence = sparse.csr_array(random.random(chances.shape) < chances, dtype=np.float32)
        return Hyperedges(incidence, np.ones(len(owners)), list(map(str, owners)))

    words, numbers = sparse.csr_array((len(truth), 0)), np.arange(len(truth))
    embeddings = {ENCODER: Embedding(vectors)} if "substitute" in kinds else {}
    layers = {kind: edges() for kind in kinds}
    bare = np.zeros((len(truth), 2), np.float32), np.full((len(truth), 2), "")
    return Hypergraph(layers, words, 0 * numbers, numbers, *bare, embeddings=embeddings), truth


def labels(hypergraph, **choices):
    return cluster(hypergraph, Settings().choose(**choices))[0].argmax(axis=1)


@pytest.mark.parametrize("sizes", [[30], [400], [20, 20], [90, 10], [60, 30, 20, 15], [950, 50]])
def test_finds_the_planted_number_of_senses(sizes):
    hypergraph, truth = planted(sizes)
    memberships, stability = cluster(hypergraph, Settings())[:2]
    assert memberships.shape[1] == len(sizes)
    assert adjusted_rand_score(truth, memberships.argmax(axis=1)) > 0.95
    assert stability.min() > 0.9


@pytest.mark.parametrize("kinds", [["chain"], ["ice"], ["substitute"], ["chain", "mssg"]])
def test_works_with_any_kinds(kinds):
    hypergraph, truth = planted([50, 40], kinds)
    assert adjusted_rand_score(truth, labels(hypergraph)) > 0.9


def test_no_evidence_gives_one_sense():
    hypergraph, _ = planted([20, 20], ["chain"])
    empty = Hyperedges(sparse.csr_array((40, 0)), np.zeros(0), [])
    assert not labels(replace(hypergraph, kinds={"chain": empty})).any()
    assert not labels(replace(hypergraph, kinds={})).any()


@pytest.mark.parametrize("kind", KINDS)
def test_the_weights_of_every_kind_count(kind):
    hypergraph, _ = planted([60])
    edges = hypergraph.kinds[kind]
    changed = {**hypergraph.kinds, kind: replace(edges, weights=np.eye(10)[0])}
    before = cluster(hypergraph, Settings(senses=2))[0]
    assert not np.allclose(
        before, cluster(replace(hypergraph, kinds=changed), Settings(senses=2))[0]
    )


@settings(max_examples=30)
@given(
    st.lists(st.integers(2, 15), min_size=1, max_size=3),
    st.integers(1, 12) | st.just(10**12),
    st.integers(0, 9),
)
def test_gives_exactly_the_senses_asked_for(sizes, senses, seed):
    hypergraph, truth = planted(sizes, seed=seed)
    assert len(set(labels(hypergraph, senses=senses, seed=seed))) == min(senses, len(truth))


def test_a_forced_split_is_unstable():
    assert cluster(planted([100])[0], Settings(senses=3))[1].min() < 0.6


def test_an_instance_between_two_senses_gets_both():
    hypergraph, _ = planted([40, 40], ["substitute"])
    fitted = consensus.fit(hypergraph, Settings())
    edges = hypergraph.kinds["substitute"]
    parts = np.linspace(0, 1, 2001)[:, None]
    blend = np.repeat(np.hstack([parts, 1 - parts]), 40, axis=1)
    between = replace(edges, incidence=sparse.csr_array(blend) @ edges.incidence)
    path = replace(hypergraph.take(np.zeros(2001, int)), kinds={"substitute": between})
    path = replace(
        path, embeddings={ENCODER: Embedding(blend @ hypergraph.embeddings[ENCODER].vectors)}
    )
    counts = (fitted.label(path) > 0).sum(axis=1)
    assert (counts[0], counts.max(), counts[-1]) == (1, 2, 1)


def test_granularity_runs_from_coarse_to_fine():
    hypergraph, _ = planted([40, 30, 20, 10, 6, 4, 3, 3, 2, 2])
    counts = [len(set(labels(hypergraph, granularity=g))) for g in (0, 0.25, 0.5, 0.75, 1)]
    assert counts == sorted(counts)
    assert counts[0] < counts[2] < counts[4]


def test_near_duplicates_do_not_become_a_sense():
    hypergraph = replace(planted([80])[0], words=sparse.eye_array(80, format="csr"))
    repeated = hypergraph.take(np.r_[np.arange(80), np.zeros(40, int)])
    assert not labels(replace(repeated, texts=np.arange(120))).any()


def test_unseen_instances_are_labelled_like_the_fitted_ones():
    hypergraph, truth = planted([60, 40, 30])
    seen = hypergraph.take(np.arange(0, 130, 2))
    fitted = consensus.fit(seen, Settings())
    np.testing.assert_array_equal(fitted.label(seen), fitted.memberships)
    assert adjusted_rand_score(truth, fitted.label(hypergraph).argmax(axis=1)) == 1


def leaves(hypergraph, **choices):
    clusters = cluster(hypergraph, Settings().choose(**choices))
    return np.where(clusters.groups < 0, -1 - clusters.labels, clusters.groups)


@pytest.mark.parametrize("sizes", [[100, 3], [200, 100, 3], [900, 5]])
def test_a_rare_sense_gets_a_leaf_of_its_own(sizes):
    hypergraph, truth = planted(sizes)
    found = leaves(hypergraph)
    assert np.array_equal(found == found[-1], truth == truth[-1])


@pytest.mark.parametrize("column", [NAME, VERB])
def test_names_and_verbs_share_no_leaf_with_other_uses(column):
    hypergraph, _ = planted([80])
    hypergraph.usage[:, column] = np.where(np.arange(80) < 20, 1, -1)
    found = leaves(hypergraph)
    assert not set(found[:20]) & set(found[20:])


def test_a_fixed_expression_gets_a_leaf_of_its_own():
    hypergraph, _ = planted([40, 40], ["substitute"])
    rule = learned().encoded
    # A bar just above the odds of the two planted groups, which it therefore unites.
    cores = one_hot(np.repeat([0, 1], 40), 2)
    odds = rule.leaves.odds(Partition(consensus.Consensus(hypergraph, Settings()).comparer, cores))
    strict = Rule(changed(rule.leaves, bar=odds[0, 1] + 1), changed(rule.senses, bar=np.inf))

    def subsenses(word):
        neighbours = np.repeat([["", word], ["", ""]], 40, axis=0)
        agreed = consensus.Consensus(replace(hypergraph, neighbours=neighbours), Settings())
        return consensus.unite(agreed, strict, Settings()).groups(agreed.agreement)

    assert set(subsenses("the")) == {-1}
    assert subsenses("up").tolist() in ([0] * 40 + [1] * 40, [1] * 40 + [0] * 40)


def test_a_subsense_lies_within_one_sense_even_for_unseen_instances():
    hypergraph, _ = planted([700, 400, 60, 20, 10, 8, 6])
    clusters = cluster(hypergraph, Settings(senses=2))
    groups = range(clusters.groups.max() + 1)
    assert len(groups) == len(clusters.group_stability) > 2
    assert all(len(set(clusters.labels[clusters.groups == group])) == 1 for group in groups)


def test_an_unknown_encoders_scale_changes_nothing():
    hypergraph, _ = planted([50, 30, 10, 4])
    vectors = unit_rows(hypergraph.embeddings[ENCODER].vectors)
    crowded = Embedding(np.hstack([vectors, np.full((len(vectors), 1), 3)]))
    np.testing.assert_array_equal(
        leaves(hypergraph), leaves(replace(hypergraph, embeddings={ENCODER: crowded}))
    )
