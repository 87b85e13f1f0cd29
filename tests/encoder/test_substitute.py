import numpy as np
import pytest

from tests.encoder import checkpoints
from wsigraph.core.errors import InputError
from wsigraph.core.hypergraph import ENCODER
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import substitute
from wsigraph.models.encoder import embedder
from wsigraph.senses.build import build
from wsigraph.senses.cluster import cluster

MONEY = """She opened a savings account at the [bank].
The [bank] refused to lend him any more money.
Several [banks] raised their interest rates this week.
He works as a teller in a [bank] downtown.
The [bank] charged a fee for the overdraft.
Investors feared that the [banks] would go bankrupt.
I deposited the cheque at my [bank] yesterday.
The [bank] approved our mortgage.""".splitlines()
RIVER = """We sat on the grassy [bank] of the river.
The stream overflowed its [banks] in spring.
Willows grow along the muddy [bank].
He rowed the boat to the opposite [bank].
The village lies on the east [bank] of the Nile.
Otters dig their holes in the steep [banks] of the creek.
She swam across and climbed up the [bank].
Fishermen lined both [banks] of the canal.""".splitlines()


def target(lemma, lines):
    uses = [
        Instance(str(n), line.replace("[", "").replace("]", ""), line.find("["), line.find("]") - 1)
        for n, line in enumerate(lines)
    ]
    return Target(Lemma(lemma), uses, len(uses))


def hypergraphs(targets, **choices):
    settings = Settings().choose(**choices)
    pairs = zip(targets, substitute.gather(targets, None, settings), strict=True)
    return [build(one, {"substitute": material}, settings) for one, material in pairs]


def test_the_default_model_tells_money_from_rivers():
    bank = target("bank", MONEY + RIVER)
    [hypergraph] = hypergraphs([bank])
    labels = cluster(hypergraph, Settings())[0].argmax(axis=1)
    assert labels.tolist() == [labels[0]] * 8 + [1 - labels[0]] * 8

    edges = hypergraph.kinds["substitute"]
    shore = edges.incidence.toarray()[:, edges.labels.index("shore")]
    assert shore[8:].mean() > 0.5 > 0.1 > shore[:8].mean()
    assert not {"bank", "banks", "the", "shores"} & set(edges.labels)
    assert np.diff(edges.incidence.indptr).max() <= 25


def test_tagging_gets_the_stored_vectors_whatever_else_is_read(folder):
    other = folder.with_name("other")
    checkpoints.write(other, seed=1)
    bank, river = target("bank", MONEY + RIVER), target("river", ["We sat on the [river] bank."])
    stored = [
        hypergraphs(targets, model=str(model))[0].embeddings[ENCODER]
        for targets, model in (([bank, river], folder), ([river], other))
    ]
    last = bank._replace(instances=bank.instances[-1:])
    embedders = [stored[0].state, stored[1].state, stored[0].state]
    vectors = embedder.embed([last, river, bank._replace(instances=[])], embedders)
    np.testing.assert_array_equal(vectors[0], stored[0].vectors[-1:])
    np.testing.assert_array_equal(vectors[1], stored[1].vectors)
    assert vectors[2].shape == (0, checkpoints.WIDTH)


@pytest.mark.parametrize("count", [1, 2, 10])
@pytest.mark.parametrize("lemma", ["give up", "zebra", "銀行"])
def test_few_instances_of_any_lemma(folder, lemma, count):
    lines = [f"the {word} [{lemma}] ." for word in checkpoints.WORDS.split()[:count]]
    [hypergraph] = hypergraphs([target(lemma, lines)], model=str(folder), substitutes=3)
    edges = hypergraph.kinds["substitute"]
    assert edges.incidence.shape == (count, len(edges.labels))
    assert bool(edges.labels) == (count > 1)
    assert np.diff(edges.incidence.indptr).max() <= 3
    assert edges.links == [{label: 1.0} for label in edges.labels]
    np.testing.assert_allclose(
        np.linalg.norm(hypergraph.embeddings[ENCODER].vectors, axis=1), 1, atol=0.01
    )


def test_a_model_without_a_head_gives_vectors_and_the_default_gives_words(folder):
    checkpoints.write(folder, head=False)
    [hypergraph] = hypergraphs([target("bank", RIVER)], model=str(folder))
    edges = hypergraph.kinds["substitute"]
    assert hypergraph.embeddings[ENCODER].vectors.shape == (8, checkpoints.WIDTH)
    assert "edge" in edges.labels


def test_a_damaged_record_is_refused():
    with pytest.raises(InputError, match="induce"):
        embedder.embed([target("bank", RIVER)], [b"{}"])
