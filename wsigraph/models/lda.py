"""Latent Dirichlet allocation by sparse collapsed Gibbs sampling."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numba import njit

from wsigraph.core.progress import track

BLOCK = 32  # topics under one partial sum


class Model(NamedTuple):
    """Documents and priors. Document d is `words[starts[d]:starts[d + 1]]`, numbered from 0."""

    words: np.ndarray
    starts: np.ndarray
    topics: int
    alpha: float
    beta: float

    @property
    def documents(self) -> np.ndarray:
        """The document of each token."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    @property
    def prior_mass(self) -> float:
        """V * beta, for a vocabulary of V words."""
        return float((self.words.max(initial=0) + 1) * self.beta)


def samples(model: Model, seed: int) -> Iterator[np.ndarray]:
    """Each token's topic after each sweep, without end, from a uniformly random start.

    A token of word w in document d draws topic k in proportion to
    (n[d,k] + alpha) (n[k,w] + beta) / (n[k] + V beta). See Griffiths & Steyvers (2004).
    """
    random = np.random.default_rng(seed)
    topics = random.integers(model.topics, size=len(model.words), dtype=np.uint16)
    order = np.argsort(model.words, kind="stable")
    documents = model.documents[order]
    tokens = np.stack([order, model.starts[documents], model.starts[documents + 1]], axis=1)
    tokens = tokens.astype(np.uint32)
    bounds = np.cumsum([0, *np.bincount(model.words)], dtype=np.uint32)
    sizes = np.bincount(topics, minlength=model.topics) + model.prior_mass
    while True:
        _sweep(tokens, bounds, topics, sizes, model.alpha, model.beta, random.random(len(topics)))
        yield topics.copy()


def modal_topics(model: Model, sweeps: int, counted: int, seed: int) -> np.ndarray:
    """The topic that each token had most often in the last sweeps (Riedl & Biemann 2012)."""
    chain = track(islice(samples(model, seed), sweeps), "Finding topics", total=sweeps)
    return _modes(np.array(list(islice(chain, max(0, sweeps - counted), None))), model.topics)


def token_scores(model: Model, topics: np.ndarray) -> np.ndarray:
    """theta[d,z] * phi[z,w] for each token, with both estimated from the given topics."""
    documents = model.documents
    in_document = _times_seen(documents * model.topics + topics)
    in_word = _times_seen(model.words.astype(np.int64) * model.topics + topics)
    theta = (in_document + model.alpha) / (_times_seen(documents) + model.topics * model.alpha)
    return theta * (in_word + model.beta) / (_times_seen(topics) + model.prior_mass)


def _times_seen(values: np.ndarray) -> np.ndarray:
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[inverse]


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _sweep(
    tokens: np.ndarray,
    bounds: np.ndarray,
    topics: np.ndarray,
    sizes: np.ndarray,
    alpha: float,
    beta: float,
    draws: np.ndarray,
) -> None:
    """Resample every token, one word at a time, so that phi[:, w] can be kept up to date.

    The weight splits into n[d,k] phi[k], a sum over the few other tokens of the document, and
    alpha phi[k], which is drawn through partial sums. Neither visits every topic. A row of
    `tokens` is a token's place and its document's span; `sizes` is n[k] + V beta.
    """
    count = len(sizes)
    in_word = np.full(count, beta)
    phi = np.zeros((count // BLOCK + 1) * BLOCK)
    phi[:count] = beta / sizes
    blocks = phi.reshape(-1, BLOCK).sum(axis=1)
    total = blocks.sum()

    def shift(topic: np.uint16, of_word: int, of_all: int) -> float:
        in_word[topic] += of_word
        sizes[topic] += of_all
        change = in_word[topic] / sizes[topic] - phi[topic]
        phi[topic] += change
        blocks[topic // np.uint16(BLOCK)] += change
        return change

    for word in range(len(bounds) - 1):
        uses = range(bounds[word], bounds[word + 1])
        for use in uses:
            total += shift(topics[tokens[use, 0]], 1, 0)
        for use in uses:
            token, first, end = tokens[use, 0], tokens[use, 1], tokens[use, 2]
            total += shift(topics[token], -1, -1)
            topics[token] = count  # phi is 0 there, which takes the token out of its document
            near = 0.0
            for other in range(first, end):
                near += phi[topics[other]]
            left = draws[use] * (near + alpha * total)
            if left < near:
                other = first
                while other + 1 < end and (left := left - phi[topics[other]]) >= 0:
                    other += np.uint32(1)
                topic = topics[other]
            else:
                topic = _find(phi, blocks, (left - near) / alpha)
            topics[token] = min(topic, count - 1)  # rounding may run off the end
            total += shift(topics[token], 1, 1)
        for use in uses:
            total += shift(topics[tokens[use, 0]], -1, 0)


@njit(inline="always")
def _find(phi: np.ndarray, blocks: np.ndarray, mass: float) -> int:
    """The topic at which the running sum of phi passes `mass`."""
    block = 0
    while block + 1 < len(blocks) and mass >= blocks[block]:
        mass -= blocks[block]
        block += 1
    topic = block * BLOCK
    for step in range(block * BLOCK, (block + 1) * BLOCK - 1):
        mass -= phi[np.uint32(step)]
        topic += mass >= 0
    return topic


@njit(cache=True, nogil=True)
def _modes(history: np.ndarray, count: int) -> np.ndarray:
    """The commonest value of each column, the lowest on a tie."""
    modes = history[0].copy()
    seen = np.zeros(count, np.int32)
    for token in range(len(modes)):
        for topic in history[:, token]:
            seen[topic] += 1
        for topic in history[:, token]:
            if (seen[topic], modes[token]) > (seen[modes[token]], topic):
                modes[token] = topic
        for topic in history[:, token]:
            seen[topic] = 0
    return modes
