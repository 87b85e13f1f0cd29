import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

from wsigraph.clustering import _cuts, _merge, _spectral, hec, ice_kmeans, nhc, schype
from wsigraph.core.hypergraph import Embedding, Hyperedges, Hypergraph
from wsigraph.core.settings import Settings
from wsigraph.senses import registry
from wsigraph.senses.cluster import cluster

CUTS = ["nhc", "hec", "schype"]
METHODS = [*CUTS, "ice-kmeans"]
SEEDS = st.integers(0, 2**31 - 1)


def incidence_of(edges, count):
    return sparse.csr_array(np.array([np.isin(range(count), edge) for edge in edges], float).T)


EXAMPLE = incidence_of([[0, 1, 2], [1, 2, 3], [0, 2, 3], [3, 4], [4, 5, 6], [5, 6, 7]], 8)
WEIGHTS = np.array([3, 2, 2, 0.5, 1, 1])


def hypergraph_of(incidence, weights=None, vectors=None, words=None, kind="ice"):
    count, width = incidence.shape
    weights = np.ones(width) if weights is None else weights
    edges = Hyperedges(sparse.csr_array(incidence), weights, [""] * width)
    embeddings = {} if vectors is None else {kind: Embedding(vectors)}
    words = sparse.csr_array(np.zeros((count, 0)) if words is None else words)
    bare = np.zeros((count, 2)), np.full((count, 2), "")
    return Hypergraph(
        {kind: edges}, words, np.zeros(count, int), np.arange(count), *bare, (), embeddings
    )


def planted(seed, groups, size=30, strays=3):
    """Groups with hyperedges, words and vectors of their own, and some hyperedges across them."""
    random = np.random.default_rng(seed)
    truth = np.repeat(np.arange(groups), size)
    edges = [group * size + random.choice(size, 8, replace=False) for group in truth]
    edges += [random.choice(len(truth), 2, replace=False) for _ in range(strays)]
    weights = np.r_[random.uniform(1, 2, len(truth)), np.ones(strays)]
    vectors = np.eye(20)[truth] + random.normal(0, 0.08, (len(truth), 20))
    incidence = incidence_of(edges, len(truth))
    return hypergraph_of(incidence, weights, vectors, np.eye(groups)[truth]), truth


def fit(method, hypergraph, **choices):
    return registry.method(method).fit(hypergraph, Settings().choose(**choices))


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=8)
@given(seed=SEEDS, groups=st.integers(2, 5), strays=st.sampled_from([0, 3]))
def test_planted_clusters_are_recovered_connected_or_not(method, seed, groups, strays):
    hypergraph, truth = planted(seed, groups, strays=strays)
    chosen = Settings(method=method, senses=groups, seed=seed)
    memberships, *_ = cluster(hypergraph, chosen, among=np.flatnonzero(np.arange(len(truth)) % 10))
    assert adjusted_rand_score(truth, memberships.argmax(axis=1)) > 0.95


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=40)
@given(seed=SEEDS, count=st.integers(2, 14), width=st.integers(0, 9), senses=st.integers(0, 20))
def test_any_small_hypergraph_gets_the_same_valid_senses_twice(method, seed, count, width, senses):
    random = np.random.default_rng(seed)
    incidence = random.random((count, width)) * (random.random((count, width)) < 0.3)
    vectors, words = random.integers(2, size=(2, count, 2)).astype(float)
    hypergraph = hypergraph_of(incidence, random.integers(3, size=width) / 2, vectors, words)
    chosen = Settings(method=method, senses=senses or None)
    memberships, *_ = cluster(hypergraph, chosen)
    assert memberships.sum(axis=1) == pytest.approx(1)
    assert memberships.min() >= 0
    assert memberships.shape[1] <= (senses or 10)
    assert np.array_equal(memberships, cluster(hypergraph, chosen)[0])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("senses", [None, 3])
def test_identical_instances_have_one_sense(method, senses):
    hypergraph = hypergraph_of(np.ones((12, 4)), vectors=np.ones((12, 5)), words=np.ones((12, 2)))
    assert cluster(hypergraph, Settings(method=method, senses=senses))[0].shape == (12, 1)


@pytest.mark.parametrize("method", ["nhc", "hec"])
def test_stray_components_do_not_use_up_clusters(method):
    hypergraph, truth = planted(0, groups=2, size=150, strays=9)
    pairs = incidence_of([[0, 1], [2, 3], [4, 5]], 6)
    incidence = sparse.block_diag([hypergraph.kinds["ice"].incidence, pairs])
    labels = fit(method, hypergraph_of(incidence), senses=2).memberships.argmax(axis=1)
    assert adjusted_rand_score(truth, labels[:300]) > 0.95


@pytest.mark.parametrize(
    ("method", "eigenvalues"), [(nhc, [1, 0.961776, 0.393532]), (hec, [1, 0.843020])]
)
def test_the_spectra_of_a_worked_example(method, eigenvalues):
    values, vectors = method.spectrum(EXAMPLE, WEIGHTS, 3)
    assert values == pytest.approx(eigenvalues, abs=1e-6)
    assert (vectors[:, 1] * vectors[0, 1] > 0).tolist() == [True] * 4 + [False] * 4


@pytest.mark.parametrize("method", [nhc, hec])
def test_lanczos_agrees_with_the_dense_solver(method, monkeypatch):
    incidence, weights = planted(1, groups=4, strays=20)[0].merged()
    dense = method.spectrum(incidence, weights, 4)
    monkeypatch.setattr(_spectral, "MAX_DENSE", 0)
    for found, expected in zip(method.spectrum(incidence, weights, 4), dense, strict=True):
        assert np.abs(found) == pytest.approx(np.abs(expected), abs=1e-5)


def test_hec_warns_when_all_hyperedges_meet(caplog):
    fit("hec", hypergraph_of(incidence_of([[0, other] for other in range(1, 9)], 9)), senses=2)
    assert "overlap" in caplog.text


def test_schype_and_its_merge_on_a_worked_example():
    sets, scores = zip(*schype.dense_sets(EXAMPLE, WEIGHTS, 1), strict=True)
    assert [vertices.tolist() for vertices in sets] == [[0, 1, 2, 3], [3, 4, 5, 6, 7]]
    assert scores == pytest.approx([1.75, 0.5])
    clusters = incidence_of(sets, 8).T.tocsr()
    assert _merge.cohesion(clusters, EXAMPLE) == pytest.approx([4.5, 2.8])
    assert _merge.links(clusters, EXAMPLE)[0, 1] == pytest.approx(0.4)
    assert _merge.unite_cohesive(clusters, EXAMPLE).shape[0] == 2


@pytest.mark.parametrize("choice", [{"schype_min_score": 0.5}, {"schype_p": 4.0}])
def test_schype_parameters_leave_one_cluster_of_the_example(choice):
    hypergraph = hypergraph_of(EXAMPLE, WEIGHTS)
    assert fit("schype", hypergraph, schype_memberships=0).memberships.shape[1] == 2
    assert fit("schype", hypergraph, schype_memberships=0, **choice).memberships.shape[1] == 1


def test_schype_does_not_underflow_on_large_hyperedges():
    incidence = incidence_of([range(900), range(890, 2000)], 2000)
    sets = schype.dense_sets(incidence, np.array([5.0, 1.0]), 1)
    assert [len(vertices) for vertices, _ in sets] == [900, 1110]


def test_only_cohesive_partners_are_united():
    incidence = incidence_of([[0, 1], [0, 1], [2, 3], [2, 3], [1, 2], [5, 6]], 8)
    clusters = incidence_of([[0, 1], [2, 3], [4, 5], [6, 7]], 8).T.tocsr()
    assert _merge.unite_cohesive(clusters, incidence).sum(axis=1).tolist() == [4, 2, 2]


@settings(max_examples=20)
@given(seed=SEEDS, count=st.integers(1, 8))
def test_merging_single_vertices_is_average_linkage(seed, count):
    from scipy.cluster.hierarchy import cut_tree, linkage

    incidence = np.random.default_rng(seed).random((15, 6))
    tree = linkage(6 - (incidence @ incidence.T)[np.triu_indices(15, 1)], "average")
    united = _merge.unite_closest(sparse.eye_array(15).tocsr(), sparse.csr_array(incidence), count)
    assert adjusted_rand_score(cut_tree(tree, count)[:, 0], united.toarray().argmax(axis=0)) == 1


def test_unseen_instances_get_the_senses_whose_cosine_passes_lambda():
    fitted = hypergraph_of(incidence_of([[0, 1], [2, 3]], 4), words=np.eye(3)[[0, 0, 1, 1]])
    unseen = hypergraph_of(np.zeros((3, 2)), words=np.array([[4, 3, 0], [0, 5, 12], [0, 0, 1.0]]))

    def labels(min_cosine, max_labels):
        chosen = _cuts.Labelling(min_cosine, max_labels)
        return _cuts.graded(fitted, np.eye(2)[[0, 0, 1, 1]], chosen).label(unseen)

    assert labels(0.5, 2) == pytest.approx(np.array([[0.8, 0.6], [0, 5 / 13], [0, 0]]))
    assert labels(0.7, 2)[0] == pytest.approx([0.8, 0])
    assert labels(0.5, 1)[0] == pytest.approx([0.8, 0])


def test_an_instance_between_two_clusters_is_graded():
    incidence = incidence_of([[0, 1, 2], [0, 1], [2, 3, 4], [3, 4]], 5)
    shares = _cuts.graded(hypergraph_of(incidence), np.eye(2)[[0, 0, 0, 1, 1]], _cuts.Labelling())
    assert shares.memberships[[0, 2]] == pytest.approx(np.array([[1, 0], [1, 0.5]]))


def test_pham_follows_its_formula():
    expected = [1, 0.5 / 0.9975, 0.8 / 0.997917, 0, 1]
    assert ice_kmeans.pham([10, 5, 4, 0, 0], 300) == pytest.approx(expected, abs=1e-6)


@settings(max_examples=4)
@given(seed=SEEDS, groups=st.integers(2, 6))
def test_ice_kmeans_finds_the_number_of_clusters(seed, groups):
    assert fit("ice-kmeans", planted(seed, groups)[0]).memberships.shape[1] == groups


def test_the_threshold_lets_a_word_have_one_sense():
    hypergraph, _ = planted(0, groups=1, size=200)
    assert fit("ice-kmeans", hypergraph).memberships.shape[1] > 1
    assert fit("ice-kmeans", hypergraph, pham_threshold=0.85).memberships.shape[1] == 1


@pytest.mark.parametrize("method", ["mssg", "ice-online"])
def test_learned_senses_follow_their_hyperedges(method):
    incidence = incidence_of([range(5), range(5, 8), [8, 9]], 11)
    hypergraph = hypergraph_of(incidence, np.array([1, 1, 0.0]), kind=method)
    memberships, *_ = cluster(hypergraph, Settings(method=method))
    assert memberships.argmax(axis=1).tolist() == [0] * 5 + [1] * 3 + [0] * 3
    nothing = hypergraph_of(np.zeros((11, 0)), kind=method)
    assert cluster(nothing, Settings(method=method))[0].shape == (11, 1)
