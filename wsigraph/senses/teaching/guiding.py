"""A cut that follows a dictionary: its senses first, then those that it lacks."""

import numpy as np
from scipy.special import softmax

from wsigraph.core.article import Article
from wsigraph.core.cut import Clusters
from wsigraph.core.entry import Entry
from wsigraph.core.inventory import NONE
from wsigraph.core.workers import same_on_any_cores
from wsigraph.senses.calibration import calibration
from wsigraph.senses.neighbours import Exemplars
from wsigraph.senses.teaching.evidence import on_scale, trained_width, with_points, witnesses
from wsigraph.senses.teaching.lacking import lacking_cues, leaves_of
from wsigraph.senses.teaching.matching import match
from wsigraph.senses.teaching.neighbourhood import Neighbourhood

LACKING_ABOVE = 0.45  # a little under even, as a false sense costs one merge and a missed one more
LEAST_MEMBERSHIP = 0.2  # of a use's greatest
LEAST_SUBSENSE = 3
DOMINANT = 0.75  # of its sense; such a leaf is the sense itself
CERTAIN = 1000  # in log odds


def guided(
    entry: Entry, clusters: Clusters, article: Article | None, whole: bool = False
) -> tuple[Clusters, Article | None]:
    """A method's clusters remade by the article, and the article with its points.

    A use goes to the listed sense that it fits best, unless its leaf as a whole fits none. Such
    leaves keep the method's clusters. If the article is known to be `whole`, there are none.
    """
    if not article or not article.listed:
        return clusters, article
    exemplars = Exemplars.of(entry)
    article = with_points(article, entry.lemma, exemplars)
    points, trained = exemplars.points, trained_width(exemplars)
    with same_on_any_cores():
        around = Neighbourhood(points)
        matched = match(points, around, witnesses(article, points.shape[1]), trained)
        cues = lacking_cues(matched, around, clusters)
    model = calibration().lacking_trained if on_scale(exemplars) else calibration().lacking_plain
    quoted = _quoted(entry, article)
    is_new = (model(cues) > LACKING_ABOVE)[leaves_of(clusters)] & ~quoted.any(axis=1) & (not whole)
    chances = softmax(matched.scores + CERTAIN * quoted, axis=1)
    return _remade(clusters, article, chances, is_new), article


def _quoted(entry: Entry, article: Article) -> np.ndarray:
    """Uses by listed senses: true where the use is one of the sense's examples."""
    quoted = np.zeros((len(entry.instances), len(article.listed)), bool)
    for column, listed in enumerate(article.listed):
        examples = {(example.text, example.start) for example in listed.examples}
        quoted[:, column] = [(use.text, use.start) in examples for use in entry.instances]
    return quoted


def _remade(old: Clusters, article: Article, chances: np.ndarray, is_new: np.ndarray) -> Clusters:
    tops = np.array([each.parent or each.id for each in article.listed])
    listed = np.column_stack([chances[:, tops == each.id].max(axis=1) for each in article.senses])
    listed *= listed >= LEAST_MEMBERSHIP * listed.max(axis=1, keepdims=True)
    sizes = np.bincount(old.labels[is_new])
    new_clusters = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    unlisted = old.labels[:, None] == new_clusters
    memberships = np.hstack([listed * ~is_new[:, None], unlisted * is_new[:, None]])
    memberships /= memberships.sum(axis=1, keepdims=True)

    own_stability = _leaf_stability(old)
    stability = [np.nan] * len(article.senses)
    stability += [own_stability[is_new & (old.labels == each)].mean() for each in new_clusters]

    # A subsense's example is often its sense's too, and then the later column must win.
    best = chances.shape[1] - 1 - chances[:, ::-1].argmax(axis=1)
    is_nested = np.array([bool(each.parent) for each in article.listed])
    groups = np.where(is_nested[best] & ~is_new, np.cumsum(is_nested)[best] - 1, NONE)
    group_stability = [np.nan] * is_nested.sum()
    for rows in _induced_subsenses(old, memberships.argmax(axis=1), groups == NONE):
        groups[rows] = len(group_stability)
        group_stability.append(own_stability[rows].mean())
    return Clusters(memberships, np.array(stability), groups, np.array(group_stability))


def _induced_subsenses(old: Clusters, senses: np.ndarray, free: np.ndarray) -> list[np.ndarray]:
    """The method's leaves that lie mostly in one sense, and are a part of it: a mask for each."""
    leaves, found = leaves_of(old), []
    for leaf in range(leaves.max() + 1):
        own = leaves == leaf
        sense = senses == np.bincount(senses[own]).argmax()
        rows = own & sense & free
        is_rest = (old.groups[own] == NONE).all() and (
            old.labels[sense] == old.labels[own][0]
        ).all()
        is_part = max(LEAST_SUBSENSE, own.sum() / 2) <= rows.sum() < DOMINANT * sense.sum()
        if is_part and not is_rest:
            found.append(rows)
    return found


def _leaf_stability(clusters: Clusters) -> np.ndarray:
    """For each use, the stability of its group or else its cluster; NaN if the method has none."""
    stability = np.full(len(clusters.groups), np.nan)
    if clusters.stability is not None:
        stability = clusters.stability[clusters.labels].astype(float)
    if clusters.group_stability is not None:
        grouped = clusters.groups != NONE
        stability[grouped] = clusters.group_stability[clusters.groups[grouped]]
    return stability
