"""Lemmas and parts of speech from a spaCy model, for text that has none."""

from functools import cache
from typing import Any

from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Token
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.tags import part_of_speech
from wsigraph.text.tokens import fold


def annotate(passage: Passage, model: str) -> Passage:
    tokens = (
        Token(t.idx, t.idx + len(t), fold(t.lemma_), part_of_speech(t.pos_ or t.tag_))
        for t in load(model)(passage.text)
    )
    return passage._replace(tokens=tuple(tokens), has_tags=True)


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
