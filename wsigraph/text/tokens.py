"""Words and their places in a text."""

import re
import unicodedata
from collections.abc import Container

import regex

# Scripts that put no space between words are read a character at a time, so that a word of
# theirs is found as a multiword is. The "n't" stays on, or "won't" would be a use of "win".
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}ー"
LETTER = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}ʼ]]"
WORD = regex.compile(
    rf"{LETTER}[{LETTER}\p{{M}}\xad\u200c\u200d]*(?:['’ʼ][tT](?!{LETTER}))?"
    rf"|[[{UNSPACED}]&&[\p{{L}}\p{{N}}]]\p{{M}}*",
    regex.VERSION1,
)
# For ASCII, these give the same words far faster; blanking all else is the fastest.
ASCII_WORD = re.compile(r"[a-z0-9]+(?:'t(?![a-z0-9]))?")
BLANKED = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))

# Soft hyphens, Russian stress marks, the dot that lower() leaves of a Turkish İ, Arabic's filler
# stroke, and the vowel marks of Hebrew and Arabic.
SILENT = re.compile(
    r"[\xad\u0301\u0307\u0640\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670]"
    r"(?<![^а-яё]\u0301)(?<![^i]\u0307)"
)
# The long s, ligatures and full-width letters. Other compatibility forms would split words.
TYPOGRAPHIC = re.compile("[ſﬀ-ﬆ０-９ａ-ｚ]")
DOTLESS = ("tr", "az")  # the languages in which I is the capital of ı


def fold(text: str, language: str = "") -> str:
    """One spelling for every letter case and both Unicode forms of an accent."""
    if language in DOTLESS:
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    if text.isascii():
        return text.lower()
    text = TYPOGRAPHIC.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text.lower())
    text = unicodedata.normalize("NFC", text)
    return SILENT.sub("", text).replace("’", "'").replace("ʼ", "'")


def tokenize(text: str, language: str = "") -> list[str]:
    """The folded words of a text, without punctuation."""
    return spaced(text, language).split()


def spaced(text: str, language: str = "") -> str:
    """The folded words of a text, with one or more spaces between them."""
    text = fold(text, language)
    if not text.isascii():
        return " ".join(WORD.findall(text))
    if "'t" in text:
        return " ".join(ASCII_WORD.findall(text))
    return text.encode().translate(BLANKED).decode()


def spans_of(words: Container[str], text: str, language: str = "") -> list[tuple[int, int]]:
    """Where a text has any of the folded words."""
    if text.isascii() and language not in DOTLESS:
        return [match.span() for match in ASCII_WORD.finditer(text.lower()) if match[0] in words]
    return [match.span() for match in WORD.finditer(text) if fold(match[0], language) in words]


def placed(text: str, language: str = "") -> tuple[list[tuple[int, int]], list[str]]:
    """The spans of a text's words, and the folded words."""
    if text.isascii() and language not in DOTLESS:
        plain = list(ASCII_WORD.finditer(text.lower()))
        return [match.span() for match in plain], [match[0] for match in plain]
    matches = list(WORD.finditer(text))
    return [match.span() for match in matches], [fold(match[0], language) for match in matches]
