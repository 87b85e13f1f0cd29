from collections import Counter
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import gammaln

from wsigraph.models import lda


def model_of(documents, topics, alpha=0.025, beta=0.001):
    words = np.array([word for document in documents for word in document], np.int32)
    return lda.Model(words, np.cumsum([0, *map(len, documents)]), topics, alpha, beta)


def joint(model, topics):
    """p(words, topics), up to a constant, from dense counts."""
    by_document = np.zeros((len(model.starts) - 1, model.topics))
    by_word = np.zeros((model.topics, model.words.max() + 1))
    np.add.at(by_document, (model.documents, topics), 1)
    np.add.at(by_word, (topics, model.words), 1)
    logarithm = gammaln(by_document + model.alpha).sum() + gammaln(by_word + model.beta).sum()
    return np.exp(logarithm - gammaln((by_word + model.beta).sum(axis=1)).sum())


def test_the_sampler_draws_from_the_exact_posterior():
    model = model_of([[0, 1, 0], [1, 2]], topics=2, alpha=0.4, beta=0.3)
    states = list(product(range(2), repeat=5))
    exact = np.array([joint(model, np.array(state)) for state in states])
    seen = Counter(tuple(topics.tolist()) for topics in islice(lda.samples(model, 0), 40_000))
    assert [seen[state] / 40_000 for state in states] == pytest.approx(
        exact / exact.sum(), abs=0.01
    )


@pytest.mark.parametrize("topics", [31, 64, 70])
def test_a_lone_token_visits_every_topic_alike(topics):
    draws = np.concatenate(list(islice(lda.samples(model_of([[0]], topics), 0), 200 * topics)))
    assert np.bincount(draws).tolist() == pytest.approx([200] * topics, abs=60)


def test_modal_topics_keep_two_vocabularies_apart():
    random = np.random.default_rng(0)
    documents = [random.integers(10, size=8) + 10 * (number % 2) for number in range(60)]
    model = model_of(documents, topics=2)
    topics = lda.modal_topics(model, 60, 20, seed=0)
    assert len(set(zip(topics, model.words // 10, strict=True))) == len(set(topics)) == 2


@given(st.lists(st.lists(st.integers(0, 5), max_size=5), min_size=1), st.integers(1, 40))
def test_the_mode_is_the_commonest_of_the_last_samples_and_the_lowest_on_a_tie(documents, count):
    model = model_of(documents, count, alpha=1.0, beta=1.0)
    history = np.array(list(islice(lda.samples(model, 3), 4, 10)))
    expected = [np.bincount(column).argmax() for column in history.T]
    assert lda.modal_topics(model, 10, 6, seed=3).tolist() == expected


def test_a_token_scores_theta_times_phi():
    model = model_of([[0, 0, 1], [1]], topics=2, alpha=0.5, beta=0.1)
    scores = lda.token_scores(model, np.array([0, 0, 1, 0], np.uint16))
    theta, phi = [2.5 / 4, 2.5 / 4, 1.5 / 4, 1.5 / 2], [2.1 / 3.2, 2.1 / 3.2, 1.1 / 1.2, 1.1 / 3.2]
    assert scores == pytest.approx(np.multiply(theta, phi))
