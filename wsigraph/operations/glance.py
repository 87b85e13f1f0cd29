"""How far words have moved between two sides, by the encoder's vectors of a few short excerpts."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from wsigraph.core.counts import YEAR
from wsigraph.core.errors import NotFoundError
from wsigraph.core.hypergraph import unit_rows
from wsigraph.core.instance import Document, Instance, Lemma, Target, Value
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import substitute
from wsigraph.loaders.corpus import Corpus
from wsigraph.senses import change
from wsigraph.senses.sides import Sides

USES = 44  # of each word
REACH = 45  # characters on each side of the target


def shifts(
    corpus: Corpus, lemmas: Sequence[Lemma], sides: Sides, settings: Settings
) -> list[float]:
    """Each lemma's shift, or 0 if it has too few different uses on a side."""
    targets = [_excerpts(corpus, lemma, sides, settings.seed) for lemma in lemmas]
    found = []
    for target, material in zip(targets, substitute.gather(targets, corpus, settings), strict=True):
        width = material.state.trained_width or material.reading.vectors.shape[1]
        vectors = unit_rows(material.reading.vectors[:, -width:].astype(float))
        values = [_value(use.document, sides.by) for use in target.instances]
        on_side = np.equal.outer([0, 1], sides.of(values))
        sizes = on_side.sum(axis=1)
        is_enough = sizes.min() >= change.MIN_SIDE
        found.append(change.shift(on_side @ vectors, sizes, sizes) if is_enough else 0.0)
    return found


def _excerpts(corpus: Corpus, lemma: Lemma, sides: Sides, seed: int) -> Target:
    try:
        target = corpus.survey(lemma, USES, seed, (), sides.by, sides.between).target
    except NotFoundError:  # the files' own lemmas overrule the lemmatiser's
        return Target(lemma, [], 0)
    return target._replace(instances=[_cropped(use) for use in target.instances])


def _cropped(use: Instance) -> Instance:
    first = use.text.rfind(" ", 0, max(0, use.start - REACH)) + 1
    last = f"{use.text} ".find(" ", min(use.end + REACH, len(use.text)))
    return replace(use, text=use.text[first:last], start=use.start - first, end=use.end - first)


def _value(document: Document, by: str) -> Value | None:
    return document.year if by == YEAR else {"source": document.name, **document.metadata}.get(by)
