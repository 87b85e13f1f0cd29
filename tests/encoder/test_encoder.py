import json
import os
import pickle
import shutil
import subprocess
import sys
from threading import get_ident

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.encoder import checkpoints
from wsigraph.core.errors import InputError, UsageError, WsigraphError
from wsigraph.core.folders import cache
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.models.encoder import adapters, graph, reading
from wsigraph.models.encoder import model as module
from wsigraph.models.encoder.model import BATCH_SPOTS, WINDOW, adapt, batches, load

TEXT = "we sat on the bank of the river ."
BANK = 14, 18, "bank"
WORDS = checkpoints.WORDS.split()


def read_bank(encoder):
    outputs = encoder.read([encoder.spot(TEXT, *BANK)], "logits")
    return np.hstack([outputs.states.ravel(), outputs.logits.ravel()])


def spots_of(encoder, words):
    text, ends = " ".join(words), np.cumsum([len(word) + 1 for word in words]) - 1
    return [encoder.spot(text, end - len(w), end, w) for w, end in zip(words, ends, strict=True)]


@pytest.mark.parametrize("arithmetic", ["signed", "unsigned", "float"])
@pytest.mark.parametrize("family", checkpoints.LAYOUTS)
def test_agrees_with_a_float32_transformer(folder, family, arithmetic):
    reference = checkpoints.write(folder, family)
    encoder = load(str(folder))
    if arithmetic == "signed" and encoder.arithmetic != "signed":
        pytest.skip("signed products saturate on this processor")
    encoder.arithmetic = arithmetic
    spot = encoder.spot(TEXT, *BANK)
    outputs = encoder.read([spot], "logits")
    states, logits = reference(spot.window)
    columns = [checkpoints.PIECES.index(word) for word in encoder.words]
    np.testing.assert_allclose(outputs.states[-1, 0, 0], states[spot.start], atol=0.1)
    np.testing.assert_allclose(outputs.logits[0, 0], logits[spot.start, columns], atol=0.2)


def test_the_arithmetic_chosen_here_does_not_saturate(tiny):
    exact = pickle.loads(pickle.dumps(tiny))
    exact.arithmetic = "unsigned"
    np.testing.assert_array_equal(read_bank(tiny), read_bank(exact))


@given(st.lists(st.lists(st.sampled_from([*WORDS, "zebra"]), min_size=1, max_size=90), max_size=3))
def test_a_result_is_the_same_alone_and_in_any_batch(tiny, sentences):
    spots = [spot for words in sentences for spot in spots_of(tiny, words)]
    found = list(batches(spots))
    assert sorted(number for batch in found for number in batch) == list(range(len(spots)))
    for batch in found:
        assert len(batch) <= BATCH_SPOTS
        together = tiny.read([spots[number] for number in batch], "logits")
        alone = tiny.read([spots[batch[-1]]])
        np.testing.assert_array_equal(together.states[:, :, -1], alone.states[:, :, 0])


def test_the_default_model_is_the_same_alone_and_in_a_batch():
    plain = load("google-bert/bert-base-uncased")
    encoder = adapt(plain, adapters.find(plain.weights))
    words = np.random.default_rng(0).choice(WORDS[:8], (8, 23))
    spots = [spot for row in words for spot in spots_of(encoder, row)[::5]]
    together = encoder.read(spots, "logits")
    assert together.trained.any()
    for number in (0, 17, len(spots) - 1):
        alone = encoder.read([spots[number]], "logits")
        np.testing.assert_array_equal(together.states[:, :, number], alone.states[:, :, 0])
        np.testing.assert_array_equal(together.logits[:, number], alone.logits[:, 0])
        np.testing.assert_array_equal(together.trained[number], alone.trained[0])


def test_targets_share_windows_that_keep_them_near_the_middle(tiny):
    assert len({spot.window for spot in spots_of(tiny, WORDS)}) == 1
    words = np.random.default_rng(0).choice(WORDS, 160)
    spots = spots_of(tiny, words)
    assert len({spot.window for spot in spots}) == 7
    assert [checkpoints.PIECES[spot.window[spot.start]] for spot in spots] == list(words)
    assert all(24 <= spot.start <= WINDOW - 23 for spot in spots[32:-32])


def test_a_target_deep_in_a_long_text_is_found(tiny):
    filler = "the river " * 100_000
    spot = tiny.spot(f"{filler}bank {filler}", len(filler), len(filler) + 4, "bank")
    assert len(spot.window) == WINDOW + 2
    assert spot.window[spot.start : spot.end] == tiny.pieces("bank")


@given(st.text(st.characters() | st.sampled_from("bank \ud800\0"), max_size=200), st.data())
def test_any_span_of_any_text_can_be_read(tiny, text, data):
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    spot = tiny.spot(text, start, end, text[start:end])
    assert 0 < spot.start < spot.end < len(spot.window)
    assert np.isfinite(tiny.read([spot]).states).all()


def test_a_special_token_in_the_text_is_text(tiny):
    assert tiny.pieces.mask[0] not in tiny.pieces("the [MASK] bank")


def test_only_whole_words_are_predicted(tiny):
    assert {"bank", "river"} <= set(tiny.words)
    assert not [word for word in tiny.words if not word.isalpha()]


def test_a_pickle_needs_no_files(folder):
    encoder = load(str(folder))
    packed = pickle.dumps(encoder)
    shutil.rmtree(folder.parent)
    np.testing.assert_array_equal(read_bank(pickle.loads(packed)), read_bank(encoder))


@pytest.mark.parametrize(
    "damage", [lambda d: b"", lambda d: d[:9000], lambda d: d[:900] + bytes(50) + d[950:]]
)
def test_a_damaged_cache_is_rebuilt(folder, damage):
    before = read_bank(load(str(folder)))
    [file] = cache("encoders").iterdir()
    file.write_bytes(damaged := damage(file.read_bytes()))
    module._load.cache_clear()
    np.testing.assert_array_equal(read_bank(load(str(folder))), before)
    assert file.read_bytes() != damaged


def test_a_revision_outlives_a_change_to_its_folder_until_the_cache_goes(folder):
    first = load(str(folder))
    checkpoints.write(folder, seed=1)
    assert load(str(folder)).revision != first.revision
    module._load.cache_clear()
    np.testing.assert_array_equal(read_bank(load(first.name, first.revision)), read_bank(first))
    module._load.cache_clear()
    shutil.rmtree(cache("encoders"))
    with pytest.raises(WsigraphError, match="has changed"):
        load(first.name, first.revision)


@pytest.mark.parametrize(
    ("file", "content", "error", "message"),
    [
        ("config.json", json.dumps({"model_type": "gpt2"}), UsageError, "gpt2.*not supported"),
        ("config.json", '{"model_type": "bert", "hidden_act": "relu"}', UsageError, "GELU"),
        ("config.json", "[1", InputError, "damaged"),
        ("model.safetensors", "nonsense", InputError, "damaged"),
        ("tokenizer.json", "{}", InputError, "damaged"),
        ("tokenizer.json", None, UsageError, "has no tokenizer.json"),
    ],
)
def test_an_unusable_checkpoint_is_refused(folder, file, content, error, message):
    (folder / file).unlink()
    if content:
        (folder / file).write_text(content)
    with pytest.raises(error, match=message):
        load(str(folder))


def test_offline_a_prepared_model_loads_and_another_gets_a_clear_error(tmp_path):
    name = load("google-bert/bert-base-uncased").name
    code = (
        f"from wsigraph.models.encoder.model import load; print(load({name!r}).depth); load('a/b')"
    )
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", code], env=offline, capture_output=True, text=True)
    assert done.stdout == "12\n"
    assert "check the name and the network" in done.stderr.splitlines()[-1]


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_cuda_that_is_listed_but_does_not_start_leaves_int8_on(monkeypatch, caplog):
    if graph.best_arithmetic() == "float":
        pytest.skip("CUDA works here")
    listed = [graph.CUDA, "CPUExecutionProvider"]
    monkeypatch.setattr(graph.onnxruntime, "get_available_providers", lambda: listed)
    assert graph.best_arithmetic.__wrapped__() != "float"
    assert "CUDA did not start" in caplog.text


def test_threads_stay_within_the_quota_of_cores(tiny, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # joblib takes the least of this and a cgroup's
    threads, read = set(), tiny.read
    monkeypatch.setattr(tiny, "read", lambda *given: threads.add(get_ident()) or read(*given))
    uses = [Instance("", "bank " + "the " * count, 0, 4) for count in range(30)]
    reading.read(tiny, [Target(Lemma("bank"), uses, 30)], reading.Recipe([(0, 1, 1)]))
    assert len(threads) == 1
