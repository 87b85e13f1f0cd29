import pickle

import msgspec
import numpy as np
import pytest

from tests.encoder import checkpoints
from tests.encoder.checkpoints import DEPTH, WIDTH
from tests.encoder.test_encoder import BANK, TEXT, read_bank
from tests.encoder.test_substitute import MONEY, RIVER, hypergraphs, target
from wsigraph.core.errors import WsigraphError
from wsigraph.core.hypergraph import ENCODER, unit_rows
from wsigraph.core.instance import Instance
from wsigraph.models.encoder import adapters, embedder
from wsigraph.models.encoder.model import adapt, load
from wsigraph.models.encoder.network import CLIP
from wsigraph.models.encoder.weights import round_rows

RANK = 2


@pytest.fixture
def train(folder, monkeypatch):
    """Ships random adapters for the tiny model, and gives their changes to its matrices.

    Their head passes on the first twin's state as it is.
    """
    monkeypatch.setattr(adapters, "FOLDER", folder.parent)

    def train(layers, size=0.3):
        random = np.random.default_rng(0)
        weights = load(str(folder)).weights
        arrays = {
            "fingerprint": adapters.fingerprint(weights),
            "head.weight": np.eye(2 * WIDTH, WIDTH, dtype=np.int8),
            "head.scale": np.ones(WIDTH, np.float32),
            "head.bias": np.zeros(WIDTH, np.float32),
        }
        changes = {}
        for name in (f"{n}.{part}" for n in layers for part in ("query", "mix", "up", "down")):
            shape = weights[f"{name}.weight"].shape
            inputs, outputs = (random.normal(0, size, (n, RANK)).astype("f4") for n in shape)
            changes[name] = outputs @ inputs.T
            for side, matrix in (("inputs", inputs), ("outputs", outputs)):
                arrays[f"{name}.{side}"], arrays[f"{name}.{side}.scale"] = round_rows(matrix)
        np.savez(folder.with_name("tiny.npz"), **arrays)
        return changes

    return train


def adapted(folder):
    plain = load(str(folder))
    return adapt(plain, adapters.find(plain.weights))


def clipped(states):
    return unit_rows(states).clip(-CLIP / WIDTH**0.5, CLIP / WIDTH**0.5)


def embedding(lines, **choices):
    return hypergraphs([target("bank", lines)], **choices)[0].embeddings[ENCODER]


def test_a_twin_agrees_with_a_float32_transformer_that_has_the_changes(folder, train):
    reference = checkpoints.write(folder)
    changes = train([DEPTH - 1])  # there, changed pieces would give no one keys or values
    encoder = adapted(folder)
    spot = encoder.spot(TEXT, *BANK)
    changed, plain = (clipped(reference(spot.window, c)[0])[spot.start] for c in (changes, {}))
    np.testing.assert_allclose(encoder.read([spot]).trained[0], changed, atol=0.02)
    assert np.abs(changed - plain).max() > 0.1


def test_a_twin_with_no_changes_follows_its_probe_through_the_layers(folder, train):
    train(range(1, DEPTH), size=0)
    encoder = adapted(folder)
    outputs = encoder.read([encoder.spot(TEXT, *BANK)])
    np.testing.assert_allclose(outputs.trained, clipped(outputs.states[-1, 0]), atol=0.005)


def test_adapters_change_no_bit_of_the_plain_states_or_the_words(folder, train):
    train(range(1, DEPTH))
    encoder = pickle.loads(pickle.dumps(adapted(folder)))
    assert encoder.trained_width == WIDTH
    np.testing.assert_array_equal(read_bank(encoder), read_bank(load(str(folder))))


def test_another_model_gets_no_adapters(folder, train):
    train([DEPTH - 1])
    checkpoints.write(folder, seed=1)
    assert embedding(RIVER, model=str(folder)).vectors.shape == (8, WIDTH)


def test_the_share_weighs_the_two_cosines(folder, train):
    train([DEPTH - 1])
    vectors = (embedding(RIVER, model=str(folder), trained_share=s).vectors for s in (0, 0.3, 1))
    plain, mixed, trained = (each.astype(float) @ each.T for each in vectors)
    np.testing.assert_allclose(mixed, 0.7 * plain + 0.3 * trained, atol=0.002)
    assert np.abs(plain - trained).max() > 0.05


@pytest.mark.parametrize("share", [0, 0.3])
def test_tagging_reads_as_the_stored_state_says(folder, train, share):
    train([DEPTH - 1])
    stored = embedding(RIVER, model=str(folder), trained_share=share)
    [vectors] = embedder.embed([target("bank", RIVER)], [stored.state])
    np.testing.assert_array_equal(vectors, stored.vectors)
    format_1 = {"model", "revision", "recipe"}
    assert (msgspec.json.decode(stored.state).keys() == format_1) == (share == 0)


def test_a_record_of_unknown_adapters_is_refused(folder, train):
    train([DEPTH - 1])
    state = msgspec.json.decode(embedding(RIVER, model=str(folder)).state)
    unknown = msgspec.json.encode(state | {"adapters": "0123456789abcdef"})
    with pytest.raises(WsigraphError, match="trained weights"):
        embedder.embed([target("bank", RIVER)], [unknown])


def defined(lemma, definitions, state):
    glosses = [Instance.glossing(lemma, each) for each in definitions]
    return embedder.embed([target(lemma, [])._replace(instances=glosses)], [state])[0]


@pytest.mark.parametrize("share", [0, 0.5])
def test_uses_lie_nearest_to_their_own_definition(share):
    stored = embedding(MONEY + RIVER, trained_share=share)
    definitions = ["a business that keeps and lends money", "the land beside a river"]
    vectors = defined("bank", definitions, stored.state)
    assert (stored.vectors @ vectors.T).argmax(axis=1).tolist() == [0] * 8 + [1] * 8


@pytest.mark.parametrize("definitions", [[], [""], ["the river " * 500, "\0"]])
def test_any_definitions_can_be_read(folder, train, definitions):
    train([DEPTH - 1])
    stored = embedding(RIVER, model=str(folder))
    vectors = defined("give up", definitions, stored.state)
    assert vectors.shape == (len(definitions), stored.vectors.shape[1])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=0.01)


def test_the_shipped_weights_stay_small():
    assert 0 < sum(file.stat().st_size for file in adapters.FOLDER.iterdir()) <= 6e6


def test_released_weights_are_never_replaced():
    """Stored senses name them by these digests."""
    assert {"8d42ce3388a7a50d", "8737f648777d9b84"} <= set(adapters._files(adapters.FOLDER))
