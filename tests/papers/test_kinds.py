import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import Word2Vec
from sklearn.metrics import adjusted_rand_score

from wsigraph.core.errors import InputError, UsageError
from wsigraph.core.hypergraph import unit_rows
from wsigraph.core.instance import Instance, Lemma, Target, Token
from wsigraph.core.presets import PRESETS
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import chain
from wsigraph.loaders.corpus import Corpus
from wsigraph.models import contexts, mssg, numbering, phrases, skipgram, spaces
from wsigraph.senses import registry
from wsigraph.senses.build import build, gather
from wsigraph.senses.cluster import cluster

THEMES = [
    ["river", "water", "fish", "boat", "mud", "reed", "flood", "shore", "stream", "willow"],
    ["money", "loan", "credit", "debt", "cash", "fee", "teller", "vault", "fund", "mortgage"],
]
QUICK = Settings().choose(
    skipgram_dimensions=16, skipgram_subsampling=0.1, mssg_dimensions=16, mssg_subsampling=0.1
)
EMBEDDING = ["ice", "mssg", "ice-online"]
KINDS = ["chain", *EMBEDDING]


def sentences(middle, seed=0):
    """The two themes in turn, with `middle` in one sentence of five."""
    choose = random.Random(seed).choices
    for number in range(1000):
        words = choose(THEMES[number % 2], k=8)
        yield " ".join([*words[:4], *[middle] * (number % 5 == 0), *words[4:]])


def target_of(texts, word="bank"):
    starts = [(text, text.index(word)) for text in texts if word in text]
    uses = [Instance(str(n), text, at, at + len(word)) for n, (text, at) in enumerate(starts)]
    return Target(Lemma(word), uses, len(uses))


def layer_of(kind, target, corpus, **choices):
    chosen, module = QUICK.choose(**choices), registry.kind(kind)
    material = pickle.loads(pickle.dumps(module.gather([target], corpus, chosen)[0]))
    return module.build(target, material, chosen)


def edges_of(*arguments, **choices):
    return layer_of(*arguments, **choices).hyperedges


@pytest.fixture(scope="module")
def corpus():
    return Corpus.open([*sentences("bank"), *sentences("give up", seed=1)])


@pytest.fixture(scope="module")
def bank():
    return target_of(sentences("bank"))


@pytest.mark.parametrize(("word", "seed"), [("bank", 0), ("give up", 1)])
@pytest.mark.parametrize(
    ("kind", "method"),
    [
        *[(kind, method) for kind in ("chain", "ice") for method in ("nhc", "hec", "schype")],
        ("ice", "ice-kmeans"),
        ("mssg", "mssg"),
        ("ice-online", "ice-online"),
    ],
)
def test_each_system_finds_two_planted_senses(corpus, kind, method, word, seed):
    target = target_of(sentences(word, seed), word)
    chosen = QUICK.choose(edges=kind, method=method, senses=2, seed=seed)
    hypergraph = build(target, gather([target], corpus, chosen)[0], chosen)
    labels = cluster(hypergraph, chosen)[0].argmax(axis=1)
    assert adjusted_rand_score(np.arange(200) % 2, labels) > 0.9


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "texts",
    [["bank"], ["bank", "qq bank zz"], ["river bank water"] * 10, ["a bank 1 2 3", "bank fish"]],
)
def test_few_empty_unknown_and_identical_contexts(corpus, kind, texts):
    for background in corpus, Corpus.open(texts):
        edges, embeddings = layer_of(kind, target_of(texts), background)
        assert edges.incidence.shape == (len(texts), len(edges.weights))
        assert len(edges.labels) == len(edges.weights)
        assert np.isfinite(edges.weights).all()
        assert all(np.isfinite(each.vectors).all() for each in embeddings.values())


@pytest.mark.parametrize("kind", KINDS)
def test_training_again_gives_the_same_hyperedges(bank, kind):
    first, second = (layer_of(kind, bank, Corpus.open(list(sentences("bank")))) for _ in range(2))
    assert (first.hyperedges.incidence != second.hyperedges.incidence).nnz == 0
    assert all(each.state == second.embeddings[kind].state for each in first.embeddings.values())


@pytest.mark.parametrize("kind", EMBEDDING)
def test_the_embedder_alone_repeats_stored_vectors_and_places_new_ones(corpus, bank, kind):
    embedding = layer_of(kind, bank, corpus).embeddings[kind]
    alone = bank._replace(instances=bank.instances[7:8])
    new = target_of(["fish by the bank of a river", "cash at the bank for a loan"])
    stored, placed = spaces.embedder(kind).embed([alone, new], [embedding.state] * 2)
    assert np.array_equal(stored[0], embedding.vectors[7])
    assert ((unit_rows(placed) @ unit_rows(embedding.vectors).T).argmax(axis=1) % 2).tolist() == [
        0,
        1,
    ]


def test_a_chain_is_a_topics_tokens_above_gamma():
    words = np.array(["oak", "elm", "oak", "ash", "tax"], object)
    scores = np.array([0.2, 0.4, 0.3, 0.01, 0.5])
    tokens = chain.Tokens(np.array([0, 0, 1, 2, 2]), words, np.array([7, 7, 7, 7, 9]), scores)
    edges = chain.chains(tokens, 4, gamma=0.1)
    assert edges.incidence.toarray().tolist() == [[1, 0], [1, 0], [0, 1], [0, 0]]
    assert edges.weights == pytest.approx([0.3, 0.5])
    assert edges.labels == ["oak, elm", "tax"]
    assert edges.links[0] == pytest.approx({"oak": 2 / 3, "elm": 1 / 3})


def test_auxiliary_sentences_shape_topics_but_are_no_vertices(corpus, bank):
    plain, helped = (edges_of("chain", bank, corpus, auxiliary=count) for count in (0, 200))
    assert helped.incidence.shape[0] == len(bank.instances)
    assert helped.labels != plain.labels


def test_the_noun_and_frequency_filters():
    tags = Token(0, 5, "steep", "j"), Token(6, 11, "river", "n"), Token(12, 16, "bank", "n")
    uses = [Instance("", "steep river bank", 12, 16, tokens=tags)] * 2

    def vocabulary(**choices):
        return chain.documents(uses, uses, Settings().choose(**choices))[1]

    assert vocabulary() == ["river", "steep"]
    assert vocabulary(nouns_only=True) == ["river"]
    assert vocabulary(min_cooccurrence=3) == []


@pytest.mark.parametrize(
    ("weighting", "weights"),
    [("uniform", [1, 1]), ("semantic", [0.75, 0.5]), ("ice", [0.75 * 0.8, 0.5 * 0.9])],
)
def test_ice_weights_and_confidence(weighting, weights):
    target = target_of(["river unknown bank loan"])
    inputs = {"bank": np.array([np.log(3), 0])}
    vocabulary, chosen = contexts.Vocabulary(["river", "loan"]), contexts.Weights(weighting)
    embedder = contexts.distil(target, vocabulary, np.eye(2), inputs, np.zeros(2), chosen)
    [[vector]] = contexts.embed([target], [embedder])
    assert vector == pytest.approx(unit_rows(np.array(weights)) * np.mean(weights), abs=1e-3)


def test_common_words_weigh_less_by_their_rank():
    target = target_of(["the of bank loan"])
    vocabulary, uniform = contexts.Vocabulary(["the", "of", "loan"]), contexts.Weights("uniform")
    embedder = contexts.distil(target, vocabulary, np.eye(3), {}, np.zeros(3), uniform, common=2)
    weights, _ = contexts.restore(embedder).weights(target.instances)
    assert weights.toarray()[0] == pytest.approx([0.5**0.5, 1, 1], abs=1e-3)


def test_ice_hyperedges_hold_the_nearest_instances(corpus, bank):
    edges, embeddings = layer_of("ice", bank, corpus, ice_neighbours=4)
    units = unit_rows(embeddings["ice"].vectors)
    members, cosines = edges.incidence.toarray()[:, 3], units @ units[3]
    assert np.sort(members)[-6:] == pytest.approx([0, *np.sort(cosines)[-5:]], abs=1e-5)
    assert edges.weights[3] == pytest.approx(members.sum() / 5)
    assert set(edges.labels[3].split(", ")) <= set(THEMES[1])


def test_a_noisy_context_has_a_vector_but_no_hyperedge(corpus):
    target = target_of(["river bank fish", "boat bank mud", "12 7a river bank water"])
    edges, embeddings = layer_of("ice", target, corpus)
    assert edges.incidence.toarray().any(axis=1).tolist() == [True, True, False]
    assert embeddings["ice"].vectors[2].any()
    assert edges_of("ice", target, corpus, max_noise=1).incidence.toarray()[2].any()


def test_phrases_are_joined_but_never_with_the_target():
    choose = random.Random(0).choice
    fillers = [f"w{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    texts = [f"{choose(fillers)} new york bank {choose(fillers)}" for _ in range(60)]
    texts += [" ".join(choose(fillers) for _ in range(8)) for _ in range(200)]
    texts += [f"{choose(fillers)} new york {choose(fillers)}" for _ in range(30)]
    edges = edges_of("ice", target_of(texts), Corpus.open(texts), phrases=True)
    assert all("new_york" in label.split(", ") for label in edges.labels)
    assert phrases.join(list("abcab"), {"a_b", "a_b_c"}) == ["a_b_c", "a_b"]


def test_a_users_own_word2vec_model_stands_in_for_training(tmp_path, bank):
    text = [sentence.title().split() for sentence in sentences("bank")]
    Word2Vec(text, vector_size=7, sg=1, epochs=1).save(str(tmp_path / "own"))
    vectors = layer_of("ice", bank, None, word2vec=str(tmp_path / "own")).embeddings["ice"].vectors
    assert vectors.shape == (200, 7)
    assert vectors.any(axis=1).all()


def test_a_model_that_cannot_serve_is_refused(tmp_path):
    model = Word2Vec([["a", "b"]], min_count=1, hs=1, negative=0)
    model.save(str(tmp_path / "softmax"))
    model.wv.save(str(tmp_path / "vectors"))
    (tmp_path / "text").write_text("bank 0.1 0.2")
    for name in "softmax", "vectors", "text", "missing":
        with pytest.raises(InputError, match=rf"{name}.*Word2Vec\.save"):
            skipgram.load(tmp_path / name)


def test_training_keeps_to_its_budget():
    plans = [skipgram.schedule(size, 1000, 9) for size in (10, 400, 1000, 10**9)]
    assert plans == [(None, 9), (None, 2), (None, 1), (1000, 1)]


def test_a_lemmas_forms_share_a_headword_and_rare_words_go():
    text = [["gave", "up", "x", "rare"], [], ["x", "y", "give", "up", "y", "y"]]
    words, numbered = numbering.number(text, [["gave_up", "give_up"]], min_count=2, common=1)
    assert [words[word] for word in numbered.words] == [
        "gave_up",
        "x",
        "x",
        "y",
        "give_up",
        "y",
        "y",
    ]
    assert numbered.starts.tolist() == [0, 2, 2, 7]
    assert dict(zip(words, numbered.heads, strict=True)) == {
        "gave_up": 0,
        "give_up": 0,
        "y": 1,
        "x": 2,
    }
    assert numbered.ambiguous == 2


def test_centres_hold_the_contexts_of_the_last_pass_alone():
    text = [sentence.split() for sentence in sentences("bank")]
    _, numbered = numbering.number(text, [["bank"]], min_count=1, common=0)
    recipe = mssg.Recipe(2, 16, 5, 1, 0.5, 0.15, temporal=np.zeros(0), semantic=False)
    assert mssg.train(numbered, recipe, epochs=3, seed=0).sizes.sum() == 200


def test_too_many_learned_senses_are_refused(corpus, bank):
    with pytest.raises(UsageError, match="lower `senses=`"):
        edges_of("mssg", bank, corpus, senses=1000)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_names_real_parameters_and_yields_to_options(preset):
    chosen = registry.checked(Settings().choose(preset=preset, method="mssg", sample=7))
    assert (chosen.sample, chosen.senses) == (7, None)
    assert set(chosen.edges) == {*Settings().choose(preset=preset).edges, "mssg"}


def test_listing_the_parameters_imports_no_heavy_library():
    code = "from wsigraph.senses import registry; import sys; "
    code += "registry.parameters(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "gensim", "sklearn"} & set(loaded)
