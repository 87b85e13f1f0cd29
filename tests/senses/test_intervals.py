"""Intervals hold the truth as often as they claim, when documents keep to one sense."""

from dataclasses import replace

import numpy as np
import pytest
from msgspec.structs import replace as changed

from tests.export.entries import make_entry
from wsigraph.core.counts import Counts, Tally
from wsigraph.core.instance import Document
from wsigraph.senses.timeline import shares

DOCUMENTS, WORDS, RATE, SHARE = 40, 10_000, 8, 0.3


def simulated(base, random):
    """A period's documents differ both in how often they use the word and in what they mean."""
    uses = random.poisson(random.gamma(1, RATE, DOCUMENTS))
    owners = np.repeat(np.arange(DOCUMENTS), uses)
    hits = random.random(len(owners)) < random.beta(SHARE, 1 - SHARE, DOCUMENTS)[owners]
    instances = [
        changed(base.instances[0], document=Document(str(owner), year=1900)) for owner in owners
    ]
    squares = DOCUMENTS * WORDS**2, (uses**2).sum(), WORDS * uses.sum()
    tally = Tally(1900, DOCUMENTS, DOCUMENTS * WORDS, uses.sum(), *squares)
    labels = replace(
        base.inventory, memberships=np.eye(2)[1 - hits], sublabels=-np.ones_like(owners)
    )
    counts = Counts({"year": [tally]}, ())
    return replace(base, instances=instances, inventories=[labels], counts=counts)


def test_intervals_allow_for_documents():
    base, random = make_entry([0, 1]), np.random.default_rng(0)
    rows = [shares(simulated(base, random)).iloc[0] for _ in range(150)]
    rate = 1e6 * SHARE * RATE / WORDS
    assert 0.9 <= np.mean([row.low <= SHARE <= row.high for row in rows]) <= 0.99
    assert 0.9 <= np.mean([row.per_million_low <= rate <= row.per_million_high for row in rows]) < 1
    as_if_independent = [1.96 * (SHARE * (1 - SHARE) / row.total) ** 0.5 for row in rows]
    assert np.mean(np.abs([row.share - SHARE for row in rows]) < as_if_independent) < 0.7


def test_a_period_without_the_lemma_still_adds_its_words():
    tallies = [Tally(1900, 1, 1000, 8, 1e6, 64, 8000), Tally(1901, 1, 3000, 0, 9e6, 0, 0)]
    entry = replace(make_entry([0, 0, 0, 1], [1900] * 4), counts=Counts({"year": tallies}, ()))
    frame = shares(entry, period=10)
    assert frame.per_million.tolist() == pytest.approx([1500, 500])
    assert frame.loc[0, ["uses", "words"]].tolist() == [8, 4000]
