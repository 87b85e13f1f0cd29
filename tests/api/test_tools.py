"""The Python classes beside spaCy, pandas, scikit-learn and a notebook."""

import pickle

import pandas as pd
import pytest
import spacy
from sklearn.utils import estimator_checks
from spacy.tokens import Doc

from tests.corpora import PLAIN, sentences
from wsigraph import SenseInducer
from wsigraph.core.errors import InputError

TEXTS = sentences("money", 40) + sentences("river", 30)
LABELS = [0] * 40 + [1] * 30
RIVER, MONEY = sentences("river", 1, seed=5) + sentences("money", 1, seed=5)


def inducer(lemma="bank", **options):
    return SenseInducer(lemma, senses=2, **PLAIN, **options)


@pytest.fixture(scope="module")
def model():
    return inducer().fit(X=TEXTS)


def test_the_component_sets_tokens_senses_and_travels_with_its_pipeline(model, tmp_path):
    model.save(inventory := tmp_path / "bank.inventory")
    nlp = spacy.blank("en")
    nlp.add_pipe("wsigraph", config={"inventory": str(inventory)})
    nlp.to_disk(tmp_path / "pipeline")
    inventory.unlink()
    texts = [f"😀  So.\n\n{RIVER.replace(' ', '  ')}\n{MONEY}", "", "Nothing."]
    both, empty, nothing = spacy.load(tmp_path / "pipeline").pipe(texts)
    tagged = [(token.text[:4], token._.sense) for token in both if token._.sense]
    assert tagged == [("bank", "bank.2"), ("bank", "bank.1")]
    assert [span.label_ for span in both.spans["senses"]] == ["bank.2", "bank.1"]
    assert not empty.spans["senses"] and not nothing.spans["senses"]


def test_docs_and_token_lists_are_read_as_their_text(model):
    docs = list(spacy.blank("en").pipe([RIVER, MONEY]))
    assert list(model.predict(docs)) == [1, 0]
    assert list(model.predict([[token.text for token in doc] for doc in docs])) == [1, 0]


def test_a_docs_parts_of_speech_are_used():
    def tagged(text, pos):
        words = text.replace(".", " .").split()
        tags = [pos if word.startswith("bank") else "X" for word in words]
        return Doc(vocabulary, words, pos=tags)

    vocabulary = spacy.blank("en").vocab
    docs = [tagged(text, "NOUN") for text in TEXTS] + [tagged(RIVER, "VERB")]
    assert list(inducer("bank.n").fit(docs).labels_) == [*LABELS, -1]


def test_a_frame_keeps_its_index_and_columns(model):
    texts = [f"{RIVER} {MONEY}", "Nothing.", None, MONEY]
    columns = {"text": texts, "id": ["x", "y", "z", "007"], "score": [1.5, 2, 3, 4]}
    frame = pd.DataFrame(columns, pd.Index(["c", "b", "a", "c"], name="row"))
    tags = model.tagger_.tag(frame)
    assert tags.index.equals(frame.index[[0, 0, 3]]) and tags.index.name == "row"
    assert tags.sense.tolist() == ["bank.2", "bank.1", "bank.1"]
    assert tags.score.tolist() == [1.5, 1.5, 4]
    assert tags.id_given.tolist() == ["x", "x", "007"]
    assert {"sense", "score"} <= set(model.tagger_.tag(frame[1:3]).columns)


def test_the_reading_options_that_errors_advise_are_taken():
    frame = pd.DataFrame({"utterance_a": TEXTS, "when": [1950] * 40 + [1850] * 30})
    with pytest.raises(InputError, match="text_column"):
        inducer().fit(frame)
    model = inducer(text_column="utterance_a", date_column="when").fit(frame)
    assert list(model.labels_) == list(model.predict(frame)) == LABELS
    assert set(model.instances_.year) == {1850, 1950}
    assert list(model.predict([RIVER])) == [1]


@pytest.mark.filterwarnings("ignore:Can't test estimator")
def test_scikit_learns_checks_pass(model):
    estimator_checks.check_estimator(inducer())
    # It skips these for any estimator of text, though they need no data.
    for name in ("no_attributes_set_in_init", "parameters_default_constructible", "set_params"):
        getattr(estimator_checks, f"check_{name}")("SenseInducer", SenseInducer("bank"))
    assert list(pickle.loads(pickle.dumps(model)).predict(X=[RIVER])) == [1]


def test_a_notebook_shows_the_senses_the_map_and_the_timeline(browser_page):
    model = inducer().fit(pd.DataFrame({"text": TEXTS, "year": [1950] * 40 + [1850] * 30}))
    browser_page.set_content(model.show()._repr_html_())
    report = browser_page.frame_locator("iframe")
    report.get_by_text(model.senses_.name[0]).first.wait_for()
    report.locator("#map .point").first.wait_for()
    assert report.locator("#map .point").count() == len(TEXTS)
    assert report.locator("#timeline").count() == 1
