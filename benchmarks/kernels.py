"""Time LDA, NHC and ICE-online beside tomotopy, XGI and gensim, on the same input.

    python -m benchmarks.kernels CORPUS

The corpus needs some millions of words.
Peers may use every core; of wsigraph's kernels only ICE-online does.
"""

import argparse
from itertools import islice
from pathlib import Path

import joblib
import numpy as np
from scipy.special import gammaln

from benchmarks.race import print_row, timed
from wsigraph.clustering import nhc
from wsigraph.core.instance import Lemma
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import chain
from wsigraph.loaders.corpus import Corpus
from wsigraph.models import contexts, lda, mssg, numbering
from wsigraph.senses.build import build

CORES = joblib.cpu_count()


def log_likelihood(model, topics):
    """log p(words, topics) for each token, with theta and phi integrated out."""

    def polya(groups, items, prior, choices):
        pairs = np.unique(groups.astype(np.int64) * choices + items, return_counts=True)[1]
        totals = gammaln(np.bincount(groups) + choices * prior) - gammaln(choices * prior)
        return (gammaln(pairs + prior) - gammaln(prior)).sum() - totals.sum()

    of_topics = polya(model.documents, topics, model.alpha, model.topics)
    return (of_topics + polya(topics, model.words, model.beta, model.words.max() + 1)) / len(topics)


def race_lda(corpus, options):
    import tomotopy

    uses = corpus.find(options.lemma, 10_000, 0).instances
    others = corpus.auxiliary(options.lemma, 20_000 - len(uses), 0)
    model, _ = chain.documents([*uses, *others], [], Settings().choose(topics=2000))
    peer = tomotopy.LDAModel(k=model.topics, alpha=model.alpha, eta=model.beta, seed=0)
    peer.optim_interval = 0  # or it would change alpha
    for words in filter(len, np.split(model.words, model.starts[1:-1])):
        peer.add_doc([str(word) for word in words])

    next(lda.samples(model, 0))  # compiles
    topics, ours = timed(lambda: next(islice(lda.samples(model, 0), options.sweeps - 1, None)))
    _, theirs = timed(lambda: peer.train(options.sweeps, workers=CORES))
    peer_topics = np.concatenate([document.topics for document in peer.docs])
    likelihoods = (
        f"{log_likelihood(model, topics):.3f} and {log_likelihood(model, peer_topics):.3f}"
    )
    work = f"LDA, 20,000 contexts, {len(topics):,} tokens, K = 2000, {options.sweeps} sweeps"
    yield f"{work}; log-likelihoods {likelihoods}", "tomotopy", ours, theirs


def normalized_cut(incidence, weights, labels):
    """The sum over clusters of the chance that a random walk leaves in one step."""
    shared = incidence.T @ np.eye(labels.max() + 1)[labels][:, np.unique(labels)]
    sizes = shared.sum(axis=1, keepdims=True)
    return (weights @ (shared * (sizes - shared) / sizes) / (weights @ shared)).sum()


def race_nhc(corpus, options):
    """Chains with unit weights, as XGI's clustering reads none, on the instances that have one."""
    import xgi

    settings = Settings(senses=10)
    hypergraph = build(corpus.find(options.lemma, 2100, 0), {"chain": []}, settings)
    hypergraph = hypergraph.take(np.flatnonzero(hypergraph.merged()[0].sum(axis=1))[:2000])
    hypergraph.kinds["chain"].weights[:] = 1
    incidence, weights = hypergraph.merged()
    peer = xgi.from_incidence_matrix(incidence.toarray())

    nhc.fit(hypergraph, settings)  # imports scikit-learn
    fitted, ours = timed(lambda: nhc.fit(hypergraph, settings))
    clusters, theirs = timed(lambda: xgi.spectral_clustering(peer, 10, seed=0))
    # XGI's k-means may never settle, so also time it with few enough rounds to leave that out.
    _, capped = timed(lambda: xgi.spectral_clustering(peer, 10, max_iter=30, seed=0))
    labels = fitted.memberships.argmax(axis=1), np.array([clusters[v] for v in sorted(clusters)])
    cuts = " and ".join(
        f"{normalized_cut(incidence, weights, one):.2f} in {len(set(one))}" for one in labels
    )
    work = f"NHC, {len(hypergraph):,} instances"
    yield f"{work}; normalized cuts {cuts} clusters", "XGI", ours, theirs
    yield work, "XGI, 30 rounds of k-means", ours, capped


def race_ice_online(corpus, options):
    """One pass with MSSG's published settings. Neither time includes counting the vocabulary."""
    from gensim.models import Word2Vec

    sentences = list(corpus.sentences(options.words))
    _, text = numbering.number(sentences, [], min_count=20, common=30_000)
    recipe = mssg.Recipe(3, 300, 5, 1, 1e-3, 0.025, contexts.Weights().temporal(), True)
    peer = Word2Vec(sg=1, vector_size=300, window=5, negative=1, min_count=20, workers=CORES)
    peer.build_vocab(sentences)

    mssg.train(text._replace(starts=text.starts[:2]), recipe, 1, 0)  # compiles
    sides = (
        lambda: mssg.train(text, recipe, 1, 0),
        lambda: peer.train(sentences, total_examples=len(sentences), epochs=1),
    )
    # Both wait on memory, whose speed drifts, so they take turns and each gets its median.
    ours, theirs = np.median([[timed(side)[1] for side in sides] for _ in range(7)], axis=0)
    work = f"ICE-online, {peer.corpus_total_words:,} words, 300 dimensions, window 5, 1 negative"
    yield work, "gensim Skip-gram", ours, theirs


RACES = {"lda": race_lda, "nhc": race_nhc, "ice-online": race_ice_online}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--lemma", type=Lemma.parse, default="use", help="one with many uses")
    parser.add_argument("--sweeps", type=int, default=100)
    parser.add_argument("--words", type=int, default=3_000_000)
    parser.add_argument("--only", choices=RACES, nargs="+", default=list(RACES))
    options = parser.parse_args()
    corpus = Corpus.open(options.corpus)
    for name in options.only:
        for row in RACES[name](corpus, options):
            print_row(*row)


if __name__ == "__main__":
    main()
