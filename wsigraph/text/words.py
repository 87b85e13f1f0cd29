"""The words around a target."""

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from wsigraph.instance import Instance
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.tokens import tokenize


def stop_words(language: str) -> frozenset[str]:
    return ENGLISH_STOP_WORDS if language == "en" else frozenset()


def sides(instance: Instance) -> tuple[list[str], list[str]]:
    """The tokens before the target and those after it."""
    return tokenize(instance.text[: instance.start]), tokenize(instance.text[instance.end :])


def content_words(instance: Instance, language: str, nouns_only: bool = False) -> list[str]:
    """The lemmas of the context's content words. `nouns_only` applies where there are tags."""
    left, right = sides(instance)
    target = lemmatize(instance.form.lower() or "-", language)
    words = (lemmatize(word, language) for word in left + right if word.isalpha())
    return [w for w in words if len(w) > 1 and w != target and w not in stop_words(language)]
