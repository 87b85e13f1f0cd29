import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from tests.corpora import PLAIN, TOPICS, real_sentences, sentences
from wsigraph import SenseInducer, SenseTagger, clustering
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.senses.registry import names

TEXTS = ["", *sentences("money", 40), "No such word here.", *sentences("river", 30)]
LABELS = [-1] + [0] * 40 + [-1] + [1] * 30


@pytest.fixture(scope="module")
def plant():
    """Default settings on real text."""
    return SenseInducer("plant").fit(real_sentences("plant"))


@pytest.mark.parametrize("options", [PLAIN, {"edges": "chain"}, PLAIN | {"sample": 55}])
def test_there_is_a_label_for_each_text(options):
    model = clone(SenseInducer("bank", senses=2, **options))
    assert list(model.fit_predict(iter(TEXTS))) == LABELS
    unseen = [*sentences("river", 1, seed=5), "Nothing.", *sentences("money", 1, seed=5)]
    assert list(model.predict(unseen)) == [1, -1, 0]
    assert list(model.predict_proba(unseen).sum(axis=1).round(2)) == [1, 0, 1]
    assert list(model.predict([])) == []
    assert set(model.senses_.keywords[1][:5]) < set(TOPICS["river"].split())


def test_a_few_instances_get_one_sense():
    assert list(SenseInducer("bank", **PLAIN).fit(TEXTS[:4]).labels_) == [-1, 0, 0, 0]


def test_wrong_calls_are_refused_before_any_work():
    with pytest.raises(NotFittedError):
        SenseInducer("bank").predict(TEXTS)
    with pytest.raises(UsageError, match="list of texts"):
        SenseInducer("bank").fit("a bank")
    with pytest.raises(UsageError, match="did you mean gamma"):
        SenseInducer("bank", parameters={"gama": 0.1}).fit(TEXTS)
    with pytest.raises(UsageError, match="granularity"):
        SenseInducer("bank", granularity=np.float64(2)).fit(TEXTS)
    with pytest.raises(NotFoundError, match="try bank"):
        SenseInducer("bnak", **PLAIN).fit(TEXTS)


def test_factories_part_from_vegetation_under_readable_names(plant):
    factory, flower = plant.predict(
        ["The steel plant hired new workers.", "Rare plants and seeds grow in this soil."]
    )
    assert factory != flower
    assert "factory" in plant.senses_.name[factory]
    assert "<table" in plant._repr_mimebundle_()["text/html"]


def test_tagging_gives_stored_instances_their_senses_in_any_batch(plant, tmp_path):
    stored = plant.instances_
    plant.save(tmp_path / "plant.inventory")
    tagger = SenseTagger.load(tmp_path / "plant.inventory")
    tags = tagger.tag(list(stored.text.drop_duplicates()))
    both = stored.merge(tags, on=["text", "start"])
    assert len(both) == len(stored)
    assert (both.sense_x == both.sense_y).mean() >= 0.97
    assert not tags.new.any()

    texts = [f"{count} plants were moved {'far ' * count}away." for count in range(12)]
    fields = ["sense", "confidence", "senses"]
    alone = [plant.tagger_.tag([text])[fields].iloc[0].tolist() for text in texts]
    assert tagger.tag(texts)[fields].to_numpy().tolist() == alone


def test_a_use_that_fits_no_sense_is_flagged(plant):
    odd, usual = plant.tagger_.stream(
        ["Robert Plant sang with Led Zeppelin.", "The company built a new steel plant."]
    )
    assert (odd["new"], usual["new"]) == (True, False)
    assert odd["confidence"] < 0.5 < usual["confidence"]


@pytest.mark.parametrize("method", names(clustering))
def test_every_method_copes_with_ten_instances_and_unknown_words(method):
    model = SenseInducer("bank", method=method, **PLAIN).fit(TEXTS[36:47])
    assert model.senses_["size"].sum() == 10
    assert model.predict(["Zorblat quuxed the bank wibblingly."])[0] >= 0


def test_repeated_boilerplate_is_no_sense():
    footers = [f"Page {page}: all rights reserved by the plant." for page in range(40)]
    texts = [*real_sentences("plant")[:60], *footers, *["Printed at our plant."] * 200]
    model = SenseInducer("plant").fit(texts)
    real = model.instances_[~model.instances_.text.str.match("Page |Printed ")]
    assert set(real.sense) == set(model.senses_.id)
