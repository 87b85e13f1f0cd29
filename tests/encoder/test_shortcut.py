"""Tagging easy uses from their sketches, with the real model on real text."""

from operator import itemgetter

import numpy as np
import pytest

from tests.corpora import real_sentences
from wsigraph import SenseInducer, SenseTagger
from wsigraph.models.encoder.model import Encoder

LABELS = ["sense", "subsense", "senses", "confidence", "new"]


@pytest.fixture(scope="module")
def texts():
    return [text for text in real_sentences("capital") if len(text) < 250]


@pytest.fixture(scope="module")
def model(texts):
    return SenseInducer("capital", edges="substitute", senses=2).fit(texts[::2])


@pytest.fixture
def read_in_full(monkeypatch):
    """The spots that pass through all twelve layers."""
    read, spots = Encoder.read, []

    def counted(self, batch, *extra):
        spots.extend(batch if self.depth == 12 else [])
        return read(self, batch, *extra)

    monkeypatch.setattr(Encoder, "read", counted)
    return spots


def test_most_uses_exit_early_with_the_same_sense(model, texts, read_in_full):
    quick = model.tagger_.tag(texts[1::2])
    assert 0 < len(read_in_full) < 0.35 * len(quick)
    thorough = model.tagger_.tag(texts[1::2], thorough=True)
    assert len(read_in_full) > len(quick)
    assert thorough.sense.value_counts().min() >= 5
    assert np.mean(quick.sense == thorough.sense) >= 0.97


def test_a_stored_instance_gets_its_own_sense_for_little_work(model, texts, read_in_full):
    tagged = model.tagger_.tag(texts[::2]).set_index("id")
    assert not read_in_full
    stored = model.instances_.set_index("id")[["sense", "subsense"]]
    assert tagged.loc[stored.index, stored.columns].equals(stored)


def test_a_label_is_the_same_alone_and_from_a_saved_inventory(model, texts, tmp_path):
    chosen = texts[1:40:2]
    model.tagger_.save(tmp_path / "capital.inventory")
    saved = SenseTagger.load(tmp_path / "capital.inventory")
    alone = [itemgetter(*LABELS)(use) for text in chosen for use in saved.stream([text])]
    assert alone == [itemgetter(*LABELS)(use) for use in model.tagger_.stream(chosen)]


def test_a_strange_use_is_read_in_full_and_flagged(model, read_in_full):
    [use] = model.tagger_.stream(["Spell it with a capital letter, not a lowercase one."])
    assert (len(read_in_full), use["new"]) == (1, True)
