"""Lexical chains: a hyperedge for each LDA topic (Qian et al. 2014)."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from scipy import sparse

from wsigraph.core.hypergraph import Hyperedges
from wsigraph.core.instance import Instance, Target
from wsigraph.core.settings import MAX_SAMPLE, Settings
from wsigraph.hyperedges import Background, Layer
from wsigraph.text.words import content_words

if TYPE_CHECKING:
    from wsigraph.models import lda

LABEL_WORDS = 3
LINKED_WORDS = 10
MAX_WORDS = 200  # of one context: a sweep takes time in proportion to the square of this


class Parameters(Struct, frozen=True):
    topics: Annotated[
        int, Meta(ge=0, le=20_000, description="LDA topics; 0 is one per ten contexts, 50 to 2,000")
    ] = 0
    lda_alpha: Annotated[
        float, Meta(ge=1e-6, le=100, description="prior on a context's topics")
    ] = 0.025
    lda_beta: Annotated[float, Meta(ge=1e-6, le=100, description="prior on a topic's words")] = 1e-3
    lda_sweeps: Annotated[int, Meta(ge=1, le=100_000, description="Gibbs sweeps")] = 200
    mode_sweeps: Annotated[
        int, Meta(ge=1, le=1000, description="last sweeps that vote on each token's topic")
    ] = 50
    gamma: Annotated[
        float, Meta(ge=0, le=1, description="least p(topic|context) p(word|topic) in a chain")
    ] = 1e-4
    auxiliary: Annotated[
        int,
        Meta(ge=0, le=MAX_SAMPLE, description="sentences without the lemma that LDA also reads"),
    ] = 0
    nouns_only: Annotated[bool, Meta(description="use only nouns, where the text has tags")] = False
    min_cooccurrence: Annotated[
        int, Meta(ge=1, description="least count of a word in the lemma's contexts")
    ] = 2


class Tokens(NamedTuple):
    """The instances' feature words, a token to an element, with modal topics and scores."""

    rows: np.ndarray
    words: np.ndarray
    topics: np.ndarray
    scores: np.ndarray


def gather(
    targets: Sequence[Target], background: Background, settings: Settings
) -> list[list[Instance]]:
    count = settings.read(Parameters).auxiliary
    return [
        background.auxiliary(target.lemma, count, settings.seed) if count else []
        for target in targets
    ]


def build(target: Target, material: Sequence[Instance], settings: Settings) -> Layer:
    tokens = assign_topics(target.instances, material, settings)
    return Layer(chains(tokens, len(target.instances), settings.read(Parameters).gamma))


def documents(
    instances: Sequence[Instance], auxiliary: Sequence[Instance], settings: Settings
) -> tuple["lda.Model", list[str]]:
    """The feature words of both lists as LDA's documents, and the vocabulary."""
    from wsigraph.models import lda

    chosen = settings.read(Parameters)
    contexts = [
        content_words(use, settings.language, chosen.nouns_only)[:MAX_WORDS]
        for use in [*instances, *auxiliary]
    ]
    counts = Counter(word for context in contexts[: len(instances)] for word in context)
    vocabulary = sorted(word for word, count in counts.items() if count >= chosen.min_cooccurrence)
    numbers = {word: number for number, word in enumerate(vocabulary)}
    numbered = [[numbers[word] for word in context if word in numbers] for context in contexts]
    model = lda.Model(
        np.array([word for context in numbered for word in context], np.int32),
        np.cumsum([0, *map(len, numbered)]),
        chosen.topics or min(max(len(numbered) // 10, 50), 2000),
        chosen.lda_alpha,
        chosen.lda_beta,
    )
    return model, vocabulary


def assign_topics(
    instances: Sequence[Instance], auxiliary: Sequence[Instance], settings: Settings
) -> Tokens:
    """Train LDA on both lists. Auxiliary sentences shape the topics and are then left out."""
    from wsigraph.models import lda

    chosen = settings.read(Parameters)
    model, vocabulary = documents(instances, auxiliary, settings)
    topics = lda.modal_topics(model, chosen.lda_sweeps, chosen.mode_sweeps, settings.seed)
    words = np.array(vocabulary, object)[model.words]
    columns = model.documents, words, topics, lda.token_scores(model, topics)
    return Tokens(*(column[: model.starts[len(instances)]] for column in columns))


def chains(tokens: Tokens, instances: int, gamma: float) -> Hyperedges:
    """A topic's chain is its tokens that score above gamma.

    Its hyperedge holds the instances with such a token, and weighs the tokens' mean score.
    """
    rows, words, topics, scores = (column[tokens.scores > gamma] for column in tokens)
    used, columns, lengths = np.unique(topics, return_inverse=True, return_counts=True)
    incidence = sparse.csr_array((scores, (rows, columns)), shape=(instances, len(used)))
    incidence.data[:] = 1

    members: list[Counter[str]] = [Counter() for _ in used]
    for column, word in zip(columns.tolist(), words, strict=True):
        members[column][word] += 1
    links = [
        {word: count / chain.total() for word, count in chain.most_common(LINKED_WORDS)}
        for chain in members
    ]
    labels = [", ".join(list(chain)[:LABEL_WORDS]) for chain in links]
    return Hyperedges(incidence, np.bincount(columns, scores) / lengths, labels, links)
