"""Every way in which a text may write a word: inflected, respelt, or with clitics."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wsigraph.text import clitics
from wsigraph.text.lemmas import inflections, listed_lemma
from wsigraph.text.tokens import DOTLESS

FULL_PARADIGM = 7  # forms of a Russian word
ARCHAIC_ENDINGS = ("eth", "est")
ARABIC_ENDINGS = ("ا", "ان", "ين", "ون", "ات")
BARE_ALEF = str.maketrans("أإآ", "ااا")
NOT_FINAL = str.maketrans("ךםןףץ", "כמנפצ")
SPANISH_COMMANDS = {"hacer": "haz", "decir": "di", "salir": "sal", "ir": "ve", "dar": "de"}


class Forms(NamedTuple):
    """`doubtful` has what the rules make of the word, but the dictionary gives to another."""

    sure: frozenset[str]
    doubtful: frozenset[str]


def forms(word: str, language: str, pos: str = "") -> Forms:
    """The forms of a folded word."""
    heads = headings(word, language)
    sure = {form for head in heads for form in inflections(head, language, pos)}
    sure |= _unlisted_plural(word, language)
    guesses = set(_guesses(word, sure, language))
    sure |= _unclaimed(guesses, heads, language)
    hosts = sure | _unlisted_commands(word, language)
    for whole, host in clitics.attached(word, hosts, language):
        guesses.add(whole)
        if _is_with_clitics(whole, host, word, language):
            sure.add(whole)
    return Forms(frozenset(sure), frozenset(guesses - sure))


def variant_forms(variant: str, word: str, language: str, pos: str = "") -> Forms:
    """The forms of another spelling of a word: its own, and those that follow the word's.

    >>> "theiles" in variant_forms("theil", "teil", "de").sure
    True
    """
    own = forms(variant, language, pos)
    old, new = word, variant
    while old and old[-1:] == new[-1:]:
        old, new = old[:-1], new[:-1]
    models = (form for form in forms(word, language, pos).sure if form.startswith(old))
    guesses = {new + form.removeprefix(old) for form in models}
    if language == "en":
        guesses |= {variant.removesuffix("e") + ending for ending in ARCHAIC_ENDINGS}
    sure = own.sure | _unclaimed(guesses, {word, variant}, language)
    return Forms(sure, own.doubtful.union(guesses) - sure)


def headings(word: str, language: str) -> set[str]:
    """The spellings under which a dictionary or a tagger may list the word."""
    if language == "ru":
        return {word, word.replace("ё", "е"), *_dotted_headings(word)}
    if language == "ar":
        return {word, word.translate(BARE_ALEF)}
    if language in DOTLESS and not listed_lemma(word, language):  # it was typed with a capital I
        readings = (re.sub("^i", "ı", word), word.replace("i", "ı"))
        return {word, *(each for each in readings if listed_lemma(each, language))}
    return {word}


def _dotted_headings(word: str) -> Iterator[str]:
    """The word with its ё: `ёлка` for `елка`, but not `нёбо` for `небо`, which is whole without."""
    own = inflections(word, "ru")
    for dotted in _dotted(word):
        stem = dotted[: dotted.index("ё") + 1]
        is_apart = len(own) >= FULL_PARADIGM and not any(form.startswith(stem) for form in own)
        if not is_apart and listed_lemma(dotted, "ru"):
            yield dotted


def _dotted(word: str) -> list[str]:
    places = [place for place, letter in enumerate(word) if letter == "е" and "ё" not in word]
    return [f"{word[:place]}ё{word[place + 1 :]}" for place in places]


def _unlisted_plural(word: str, language: str) -> set[str]:
    """The Hebrew dictionary gives many a noun's plural to the verb that is spelt alike."""
    if language != "he":
        return set()
    return {word[:-1] + "ות" if word.endswith("ה") else word.translate(NOT_FINAL) + "ים"}


def _unlisted_commands(word: str, language: str) -> set[str]:
    """The Spanish dictionary gives many a command to the noun that is spelt alike: `toma`."""
    if language != "es":
        return set()
    regular = word[:-2] + ("a" if word.endswith("ar") else "e")
    return {SPANISH_COMMANDS.get(word, regular)}


def _is_with_clitics(whole: str, host: str, word: str, language: str) -> bool:
    """Whether a spelling is the host with clitics, and not rather a word of its own."""
    owner = listed_lemma(whole, language)
    if owner in (None, word, listed_lemma(host, language)):
        return True
    if language == "es":  # verse is listed apart, and so are the forms of tomarse
        return clitics.is_impersonal(word, host) or owner == f"{word}se"
    return host == word and owner != whole  # the bare word is likelier than another's inflection


def _guesses(word: str, listed: set[str], language: str) -> Iterable[str]:
    """Regular forms and spellings that the dictionary often lacks."""
    if language == "ru":
        return (dotted for form in listed for dotted in _dotted(form))
    if language in DOTLESS:  # foreign names have no dot on their capital: Internet
        return ("ı" + form[1:] for form in listed if form.startswith("i"))
    if language == "ar" and word.endswith("ة"):
        return (word[:-1] + ending for ending in ("ات", "تان", "تين"))
    if language == "ar":
        return (word + ending for ending in ARABIC_ENDINGS)
    if language == "he" and word.endswith("ה"):
        return [word[:-1] + "ת"]
    if language == "he":
        return (word.translate(NOT_FINAL) + ending for ending in ("ות", "י"))
    return ()


def _unclaimed(guesses: set[str], owners: set[str], language: str) -> set[str]:
    """The guesses that the dictionary does not list as forms of some other word."""
    return {guess for guess in guesses if listed_lemma(guess, language) in (None, *owners)}
