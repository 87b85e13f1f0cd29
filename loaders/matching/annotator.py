"""Lemmas and parts of speech from a spaCy model, for text that has none."""

from functools import cache
from typing import Any

from wsigraph.core.errors import UsageError
from wsigraph.loaders.reading import spacy_docs
from wsigraph.loaders.reading.passage import Passage


def annotate(passage: Passage, model: str) -> Passage:
    return passage._replace(tokens=spacy_docs.tokens(load(model)(passage.text)), has_tags=True)


@cache
def load(model: str) -> Any:
    try:
        import spacy

        return spacy.load(model, exclude=["parser", "ner"])
    except ImportError:
        raise UsageError("`tagger=` needs spaCy; run: pip install spacy") from None
    except OSError:
        raise UsageError(
            f"The spaCy model {model} is not installed; run: python -m spacy download {model}"
        ) from None
