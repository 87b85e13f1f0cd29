"""Senses as the groups that many clusterings agree on, united while they mean nearly the same.

1. Each round clusters a subsample by average linkage, and every instance votes for its nearest
   centroid. Two instances agree by the share of rounds where they vote alike (Monti et al. 2003).
2. Average linkage on agreement gives groups, which are finer than senses.
3. The two least separated groups are united, until all are well apart or one is left.
4. Each vote is shared among the senses of those who cast the same one. An instance's memberships
   are the mean of its votes, so an unseen instance gets them in the same way.
"""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import asdict
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wsigraph.clustering import Clustering
from wsigraph.clustering._features import featurizer
from wsigraph.core.hypergraph import ENCODER, Hypergraph
from wsigraph.core.settings import Settings

KIND = None
MAX_INSTANCES = 1000

ROUNDS = 50
SUBSAMPLE = 0.7
CLUSTERS = 4, 8  # in a round, at the default granularity
GROUP_AGREEMENT = 0.6
NEAR_DUPLICATE = 0.85  # cosine
DOUBT = 0.43
LEAST_SEPARATION = 0.3
RELATIVE_SEPARATION = 0.255
PLAIN_TIGHTNESS = 1.2
LEAST_MEMBERSHIP = 0.35  # of an instance's greatest


def _share(evidence: str) -> Meta:
    return Meta(ge=0, le=100, description=f"weight of {evidence} in the likeness of instances")


class Parameters(Struct, frozen=True):
    vectors_share: Annotated[float, _share("the encoder's vectors")] = 2
    substitute_share: Annotated[float, _share("substitute hyperedges")] = 1
    words_share: Annotated[float, _share("the contexts' words")] = 0.2
    chain_share: Annotated[float, _share("chain hyperedges, and of any further kind")] = 0.25
    ice_share: Annotated[float, _share("ice hyperedges")] = 0.1


def fit(hypergraph: Hypergraph, settings: Settings) -> Clustering:
    chosen = asdict(settings.read(Parameters))
    shares = {name.removesuffix("_share"): share for name, share in chosen.items()}
    features = featurizer(hypergraph, shares)
    every = features(hypergraph)
    cosines = every.cosines(every)
    rows = _distinct(cosines, 2 * max(settings.senses or 0, CLUSTERS[0]))
    cosines = cosines[np.ix_(rows, rows)]

    rounds = _rounds(cosines, settings)
    centroids = np.hstack(rounds).T
    dense, scattered = centroids @ every.dense[rows], centroids @ every.sparse[rows]
    ends = np.cumsum([part.shape[1] for part in rounds])[:-1]

    def vote(scores: np.ndarray) -> np.ndarray:
        """Instances by the centroids of all rounds, with a 1 for the nearest in each round."""
        nearest = [np.eye(p.shape[1], dtype=bool)[p.argmax(1)] for p in np.hsplit(scores, ends)]
        return np.hstack(nearest, dtype=np.float32)

    votes = vote(cosines @ centroids.T)
    groups = _groups(votes @ votes.T / ROUNDS, cosines, settings)
    members = _unite(groups, cosines, settings, encoded=ENCODER in hypergraph.embeddings)
    # The root keeps a large sense from taking over every cluster that it touches.
    leanings = votes.T @ members / np.sqrt(members.sum(axis=0))
    leanings /= np.maximum(leanings.sum(axis=1, keepdims=True), 1e-12)

    def label(new: Hypergraph) -> np.ndarray:
        own = features(new)
        weights = vote(own.dense @ dense.T + own.sparse @ scattered.T) @ leanings / ROUNDS
        return weights * (weights >= LEAST_MEMBERSHIP * weights.max(axis=1, keepdims=True))

    memberships = label(hypergraph)
    if settings.senses:  # so that none of them ends up empty
        inside, sense = np.nonzero(members)
        memberships[rows[inside], sense] = 1.01 * memberships[rows[inside]].max(axis=1)
    return Clustering(memberships, label, _stability(memberships[rows], np.hsplit(votes, ends)))


def _distinct(cosines: np.ndarray, least: int) -> np.ndarray:
    """One row of each set of near duplicates, lest boilerplate become a sense."""
    rows = np.flatnonzero(~np.tril(cosines > NEAR_DUPLICATE, -1).any(axis=1))
    return rows if len(rows) >= least else np.arange(len(cosines))


def _tree(likeness: np.ndarray) -> np.ndarray:
    return linkage(np.maximum(0, 1 - squareform(likeness, checks=False)), "average")


def _cut(tree: np.ndarray, count: int) -> np.ndarray:
    """Instances by exactly `count` clusters, even where merges tie."""
    ranked = np.column_stack([tree[:, :2], np.arange(len(tree)), tree[:, 3]])
    labels = fcluster(ranked, len(tree) - count + 0.5, "distance")
    return np.eye(labels.max(), dtype=np.float32)[labels - 1]


def _without_loners(clusters: np.ndarray) -> np.ndarray:
    sizes = clusters.sum(axis=0)
    return clusters[:, sizes >= min(2, sizes.max())]


def _rounds(cosines: np.ndarray, settings: Settings) -> list[np.ndarray]:
    """For each round, the weights of the instances in each of its unit centroids."""
    random = np.random.default_rng(settings.seed)
    wanted = min(settings.senses or 1, len(cosines))
    fineness = max(1, 3 ** (2 * settings.granularity - 1), wanted / CLUSTERS[0])
    fewest, most = (round(count * fineness) for count in CLUSTERS)
    rounds = []
    for count in random.permutation(np.resize(np.arange(fewest, most + 1), ROUNDS)):
        rows = random.permutation(len(cosines))[: max(2, round(SUBSAMPLE * len(cosines)))]
        among = cosines[rows][:, rows]
        clusters = _without_loners(_cut(_tree(among), min(count, max(2, len(rows) // 2))))
        squares = np.maximum((among @ clusters * clusters).sum(axis=0), 1e-12)
        centroids = np.zeros((len(cosines), len(squares)), np.float32)
        centroids[rows] = clusters / np.sqrt(squares)
        rounds.append(centroids)
    return rounds


def _groups(agreement: np.ndarray, cosines: np.ndarray, settings: Settings) -> np.ndarray:
    """Instances by groups: as many as the agreement shows, and no fewer than the senses asked."""
    tree = _tree(0.999 * agreement + 0.001 * cosines)
    wanted = min(settings.senses or 1, len(cosines))
    for count in range(1 + np.sum(tree[:, 2] > 1 - GROUP_AGREEMENT), len(cosines)):
        groups = _without_loners(_cut(tree, count))
        if groups.shape[1] >= wanted:
            return groups
    return _cut(tree, wanted)


def _unite(
    groups: np.ndarray, cosines: np.ndarray, settings: Settings, encoded: bool
) -> np.ndarray:
    """Instances by senses. Beside a stark split, as of homonyms, slight ones do not count."""
    senses = np.eye(groups.shape[1], dtype=np.float32)
    others = cosines - np.diag(cosines.diagonal())
    sums, sizes = groups.T @ others @ groups, groups.sum(axis=0)
    typical = others.sum() / (len(others) * (len(others) - 1)) if encoded else None
    strictness = 1.7 - 1.4 * settings.granularity
    while senses.shape[1] > (settings.senses or 1):
        apart = _separation(senses.T @ sums @ senses, sizes @ senses, typical)
        pairs = np.triu_indices(len(apart), 1)
        enough = LEAST_SEPARATION + RELATIVE_SEPARATION * apart[pairs].max()
        if not settings.senses and apart[pairs].min() > strictness * enough:
            break
        kept, gone = np.transpose(pairs)[apart[pairs].argmin()]
        senses[:, kept] += senses[:, gone]
        senses = np.delete(senses, gone, axis=1)
    return groups @ senses


def _separation(sums: np.ndarray, sizes: np.ndarray, typical: float | None) -> np.ndarray:
    """How far apart each two groups a and b are, from their sums of cosines:

        (1 - m_ab / sqrt(m_aa m_bb))  *  h / (h + DOUBT sqrt(n))  /  sqrt(m (m_aa + m_bb) / 2)

    m_ab is the mean cosine of different instances, and m that of all n. The first factor estimates
    the cosine distance of the true centroids. The second, with h = 1 / (1/|a| + 1/|b|), discounts
    small groups, which any large sample holds by chance. The third asks more of a word whose uses
    are all alike, and of tight groups, which are often set phrases. Without the encoder, cosines
    are too near 0 to show that, so there is no m and the third factor is a constant.
    """
    means = sums / np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)
    within = np.maximum(means.diagonal(), 1e-6)
    distance = 1 - means / np.sqrt(np.outer(within, within))
    size = 1 / np.add.outer(1 / sizes, 1 / sizes)
    trust = size / (size + DOUBT * np.sqrt(sizes.sum()))
    if typical is None:
        return distance * trust / PLAIN_TIGHTNESS
    return distance * trust / np.sqrt(max(typical, 1e-6) * np.add.outer(within, within) / 2)


def _stability(memberships: np.ndarray, ballots: list[np.ndarray]) -> np.ndarray:
    """Each sense's mean Jaccard index with those clusters of a round that lie mostly in it.

    After Hennig (2007). A sense near 1 comes back in every subsample.
    """
    one_hot = np.eye(memberships.shape[1])
    members = one_hot[memberships.argmax(axis=1)]
    total = np.zeros(len(one_hot))
    for ballot in ballots:
        found = one_hot[(ballot.T @ members).argmax(axis=1)[ballot.argmax(axis=1)]]
        total += (found * members).sum(axis=0) / np.maximum(
            np.maximum(found, members).sum(axis=0), 1
        )
    return total / len(ballots)
