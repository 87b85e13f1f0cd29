import pytest

from tests.encoder import checkpoints
from wsigraph.models.encoder import model as encoder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A tiny checkpoint, with a cache of its own and no model in memory."""
    monkeypatch.setenv("WSIGRAPH_CACHE", str(tmp_path / "cache"))
    encoder._load.cache_clear()
    checkpoints.write(tmp_path / "model")
    return tmp_path / "model"


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    checkpoints.write(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WSIGRAPH_CACHE", str(folder / "cache"))
        return encoder.load(str(folder))
