"""A dictionary's definitions and examples as points among a lemma's uses."""

from typing import NamedTuple

import msgspec
import numpy as np

from wsigraph.core.article import Article
from wsigraph.core.digest import digest
from wsigraph.core.hypergraph import ENCODER, unit_rows
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.models.encoder import embedder
from wsigraph.senses.neighbours import Exemplars, embed


class Witness(NamedTuple):
    """What is known of one listed sense. `gloss` has one row or none."""

    gloss: np.ndarray
    examples: np.ndarray
    rank: int


def with_points(article: Article, lemma: Lemma, exemplars: Exemplars) -> Article:
    """The article with points in the exemplars' space. Those that it has already are kept."""
    space = digest(exemplars.space, exemplars.state)
    if article.space == space:
        return article
    glosses = [Instance.glossing(lemma.text, each.gloss) for each in article.listed if each.gloss]
    uses = glosses + [example for each in article.listed for example in each.examples]
    [vectors] = embed([exemplars], [Target(lemma, uses, len(uses))])
    points = exemplars.points_of(uses, vectors).astype("<i2")
    return msgspec.structs.replace(article, space=space, points=points.tobytes())


def witnesses(article: Article, width: int) -> list[Witness]:
    """Those of an article that has points."""
    points = unit_rows(np.frombuffer(article.points, "<i2").reshape(-1, width).astype(np.float32))
    counts = [int(bool(each.gloss)) for each in article.listed]
    counts += [len(each.examples) for each in article.listed]
    parts = np.split(points, np.cumsum(counts)[:-1])
    glosses, examples = parts[: len(article.listed)], parts[len(article.listed) :]
    return list(map(Witness, glosses, examples, (each.rank for each in article.listed)))


def trained_width(exemplars: Exemplars) -> int:
    """How many of the points' last columns were trained to put uses near their definitions."""
    return embedder.trained_width(exemplars.state) if exemplars.space == ENCODER else 0


def on_scale(exemplars: Exemplars) -> bool:
    """Whether a cosine with a definition means what it did in training, which was in English."""
    return exemplars.language == "en" and trained_width(exemplars) > 0
