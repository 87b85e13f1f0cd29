"""Induction on test instances, in two steps, so that one hypergraph can serve many methods."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wsigraph.core.article import Article
from wsigraph.core.cut import Clusters
from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.instance import Lemma, Target
from wsigraph.core.progress import log, track
from wsigraph.core.settings import Settings
from wsigraph.evaluation.keys import Key, Labelling, labelling
from wsigraph.hyperedges.chain import assign_topics
from wsigraph.loaders.corpus import Corpus
from wsigraph.senses.cluster import cluster
from wsigraph.senses.pipeline import propose, successful
from wsigraph.senses.registry import checked
from wsigraph.senses.teaching.guiding import guided

ENOUGH_USES = 50  # in the background, to find a lemma's senses without its test instances
PLAIN_LDA = {"topics": 10, "lda_alpha": 0.1, "lda_beta": 0.01}


class Trial(NamedTuple):
    """The first `tested` instances are the test set's, and any others come from the background.

    Senses are fitted on the rows `among`, or on all.
    """

    target: Target
    hypergraph: Hypergraph
    tested: int
    among: np.ndarray | None

    def labelling(self, memberships: np.ndarray, article: Article | None = None) -> Labelling:
        ids = [use.id for use in self.target.instances[: self.tested]]
        return labelling(ids, memberships[: self.tested], _names(memberships.shape[1], article))

    def leaves(self, clusters: Clusters, article: Article | None = None) -> Labelling:
        """The subsenses of `s1` are `s1.1`, `s1.2` and so on, unless a dictionary lists them."""
        senses, groups = clusters.labels, clusters.groups
        names = _names(clusters.memberships.shape[1], article)
        subnames = dict(enumerate(each.id for each in article.subsenses)) if article else {}
        for sense in np.unique(senses):
            for place, group in enumerate(np.unique(groups[(senses == sense) & (groups >= 0)]), 1):
                subnames.setdefault(group, f"{names[sense]}.{place}")
        uses = enumerate(self.target.instances[: self.tested])
        return {use.id: {subnames.get(groups[row], names[senses[row]]): 1.0} for row, use in uses}


def _names(count: int, article: Article | None) -> list[str]:
    """The dictionary's ids and then `new1`, `new2` and so on; without one, `s1`, `s2`."""
    if not article:
        return [f"s{number}" for number in range(1, count + 1)]
    taken = {each.id for each in article.listed}
    new = (f"new{number}" for number in range(1, count + len(taken) + 1))
    return [*(each.id for each in article.senses), *(n for n in new if n not in taken)][:count]


def prepare(
    targets: Sequence[Target], settings: Settings, background: Corpus | None = None
) -> list[Trial]:
    """Build each lemma's hypergraph. With no background, models learn from the test contexts.

    The papers' methods learn senses from the background's uses, and meet the test instances unseen.
    """
    settings = checked(settings)
    joined = targets
    if background is None:
        texts = dict.fromkeys(use.text for target in targets for use in target.instances)
        background = Corpus.open(list(texts), language=settings.language)
    elif settings.method != "consensus":
        joined = with_background(targets, background, settings)
    proposals = map(successful, propose(joined, background, settings, cut=False))
    built = track(proposals, "Building hypergraphs", total=len(targets))
    trials = []
    for target, whole, (hypergraph, _) in zip(targets, joined, built, strict=True):
        added = np.arange(len(target.instances), len(hypergraph))
        enough = len(added) >= min(ENOUGH_USES, settings.sample)
        trials.append(Trial(whole, hypergraph, len(target.instances), added if enough else None))
    few = [str(trial.target.lemma) for trial in trials if trial.among is None]
    if few and joined is not targets:
        log.info("The background has few uses of %s; test instances make up.", ", ".join(few))
    return trials


def with_background(targets: Sequence[Target], corpus: Corpus, settings: Settings) -> list[Target]:
    """Each target, followed by a sample of the corpus's uses in any part of speech."""
    joined = []
    for lemma, instances, _ in track(targets, "Sampling the background"):
        try:
            uses = corpus.find(Lemma(lemma.text), settings.sample, settings.seed).instances
        except NotFoundError:
            uses = []
        joined.append(Target(lemma, [*instances, *uses], len(instances) + len(uses)))
    return joined


def induce(trials: Sequence[Trial], settings: Settings) -> Key:
    """The senses of the test instances, by the method and seed of `settings`."""
    return induce_with_leaves(trials, settings)[0]


def induce_with_leaves(
    trials: Sequence[Trial], settings: Settings, articles: Mapping[Lemma, Article] | None = None
) -> tuple[Key, Key]:
    """The test instances' senses, and then each one's subsense, or its sense if it has none."""
    senses, leaves = {}, {}
    for trial in track(trials, "Clustering"):
        lemma, uses, frequency = trial.target
        entry = Entry(lemma, uses, frequency, trial.hypergraph, settings)
        clusters = cluster(trial.hypergraph, settings, trial.among)
        clusters, article = guided(entry, clusters, (articles or {}).get(lemma))
        senses[str(lemma)] = trial.labelling(clusters.memberships, article)
        leaves[str(lemma)] = trial.leaves(clusters, article)
    return senses, leaves


def first_senses(trials: Sequence[Trial], articles: Mapping[Lemma, Article]) -> Key:
    """A baseline: every instance has the dictionary's first sense."""
    return {
        str(trial.target.lemma): trial.labelling(
            np.ones((trial.tested, 1)), articles[trial.target.lemma]
        )
        for trial in trials
    }


def plain_lda(trials: Sequence[Trial], settings: Settings) -> Key:
    """A baseline on the same instances: each one's sense is its commonest of ten topics."""
    plain = Settings(language=settings.language, seed=settings.seed, parameters=PLAIN_LDA)
    key = {}
    for trial in track(trials, "LDA baseline"):
        tokens = assign_topics(trial.target.instances, [], plain)
        counts = np.zeros((len(trial.hypergraph), int(PLAIN_LDA["topics"])))
        np.add.at(counts, (tokens.rows, tokens.topics), 1)
        ties = counts.sum(axis=0) / (counts.sum() + 1)  # go to the larger topic
        best = (counts + ties).argmax(axis=1)
        key[str(trial.target.lemma)] = trial.labelling(np.eye(len(ties))[best])
    return key
