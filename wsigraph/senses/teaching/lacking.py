"""The cues that a group of uses has a sense which the dictionary lacks.

Single uses are too noisy to tell, so each leaf of the method's cut is judged as a whole.
"""

import numpy as np

from wsigraph.core.cut import Clusters
from wsigraph.core.hypergraph import unit_rows
from wsigraph.senses.calibration import Cues
from wsigraph.senses.teaching.matching import Match
from wsigraph.senses.teaching.neighbourhood import Neighbourhood

DOUBT_OF_ONE = 0.15  # the mean fit of n uses is uncertain by this over the root of n


def leaves_of(clusters: Clusters) -> np.ndarray:
    """Each use's leaf, from 0: its group, or else the rest of its cluster."""
    labels, groups = clusters.labels, clusters.groups
    return np.unique(labels * (groups.max() + 2) + groups + 1, return_inverse=True)[1]


def lacking_cues(match: Match, around: Neighbourhood, clusters: Clusters) -> Cues:
    """A value for each leaf. Its `rival` is the leaf that best fits the sense nearest to it."""
    leaves, labels = leaves_of(clusters), clusters.labels
    members = np.eye(leaves.max() + 1, dtype=np.float32)[leaves]
    sizes, every = members.sum(axis=0), np.arange(members.shape[1])
    cluster = labels[members.argmax(axis=0)]
    fits = members.T @ match.fits / sizes[:, None]
    of_cluster = np.array([match.fits[labels == each].mean(axis=0) for each in cluster])

    nearest, nearest_to_cluster = fits.argmax(axis=1), of_cluster.argmax(axis=1)
    rival = (fits - DOUBT_OF_ONE / np.sqrt(sizes)[:, None]).argmax(axis=0)[nearest]
    fit, cluster_fit = fits[every, nearest], of_cluster[every, nearest_to_cluster]
    centroids = unit_rows(members.T @ around.points)
    spread, exemplified = max(1 - match.chance, 0.05), match.exemplified[nearest]
    return {
        "fit": fit,
        "cluster's fit": cluster_fit,
        "fit by examples": exemplified * (fit - match.chance) / spread,
        "shortfall": np.maximum(fits[rival, nearest] - fit, 0) / spread,
        "cluster's shortfall": (of_cluster.max(axis=0)[nearest_to_cluster] - cluster_fit) / spread,
        "beside rival": (cluster == cluster[rival]).astype(float),
        "distance to rival": 1 - (centroids * centroids[rival]).sum(axis=1),
        "exemplified": exemplified,
        "size": np.log(sizes.clip(max=20)),
        "listed": np.full(len(sizes), np.log(match.fits.shape[1])),
    }
