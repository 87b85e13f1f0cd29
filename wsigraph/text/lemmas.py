"""Dictionary forms."""

from functools import lru_cache

import simplemma


@lru_cache(maxsize=2**18)
def lemmatize(word: str, language: str) -> str:
    """The folded dictionary form of a folded word."""
    return simplemma.lemmatize(word, language).lower()
