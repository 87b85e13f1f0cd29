"""Words and their places in a text."""

import unicodedata

import regex

WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")


def fold(text: str) -> str:
    """One spelling for every letter case and both Unicode forms of an accent."""
    return unicodedata.normalize("NFC", text).lower()


def tokenize(text: str) -> list[str]:
    """The folded words of a text, without punctuation."""
    return WORD.findall(fold(text))
