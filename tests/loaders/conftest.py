import pytest

from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.reader import Reader


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty folder, beside an empty cache."""
    monkeypatch.setenv("WSIGRAPH_CACHE", str(tmp_path / "cache"))

    def write(name, content):
        path = tmp_path / "texts" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def uses(write):
    """Every instance of a lemma in a source."""

    def uses(source, lemma="bank", language="en", variants=(), **options):
        corpus = Corpus.open(source, ReadOptions(**options), language)
        return corpus.find(Lemma.parse(lemma), 10_000, 0, variants).instances

    return uses


@pytest.fixture
def read():
    """A path's sentences, and the account of how they were read."""

    def read(path, language="en", **options):
        reader = Reader(path, "", ReadOptions(**options), language)
        return [passage.text for passage in reader], reader.summary

    return read
