"""Dictionary forms, and the inflected forms of each. The dictionaries are imported on first use."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache

from wsigraph.text import english
from wsigraph.text.tokens import DOTLESS, fold

SHORTEST_HEAD = 4  # of a compound whose forms are borrowed from its last part

# Nearly always words of their own, so they count as forms only when the verb is asked for.
HEADWORDS = """accounting banking bedding boring clothing engineering evening housing icing
    interesting marketing morning news wedding"""


@cache
def has_dictionary(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


@lru_cache(maxsize=2**18)
def lemmatize(word: str, language: str) -> str:
    """The folded dictionary form of a folded word; the word itself if there is no dictionary."""
    import simplemma

    if not word or not has_dictionary(language):
        return word
    lemma = fold(simplemma.lemmatize(word, language))
    if language == "en":  # where simplemma has such slips as `playe` and `wee` for weed
        readings = english.lemmas(word)
        return fold(readings[-1]) if readings and lemma not in readings else lemma
    return lemma


@lru_cache(maxsize=2**18)
def is_known(word: str, language: str) -> bool:
    import simplemma

    return has_dictionary(language) and simplemma.is_known(word, language)


def listed_lemma(word: str, language: str) -> str | None:
    """The one lemma under which the dictionary lists exactly this folded word, if it does."""
    dictionary = _dictionary(language)
    is_dotted = language in DOTLESS and word.startswith("i")
    capitalised = "İ" + word[1:] if is_dotted else word.capitalize()
    lemma = dictionary.get(word) or dictionary.get(capitalised)
    return lemma and fold(lemma, language)


@lru_cache(maxsize=2**12)
def inflections(word: str, language: str, pos: str = "") -> frozenset[str]:
    """A folded word and all that may be forms of it. A form may have several lemmas: `saw`."""
    forms = {word} | (_english(word, pos) if language == "en" else _listed(word, language))
    # STRASSE is Straße in capitals, and Russians seldom dot their ё.
    return frozenset(forms).union(form.replace("ß", "ss").replace("ё", "е") for form in forms)


@lru_cache(maxsize=2**14)
def may_be(word: str, pos: str) -> bool:
    """Whether a folded English word is a lemma of that part of speech."""
    return bool(english.forms(word, pos))


def _english(word: str, pos: str) -> set[str]:
    """Mainly from LemmInflect, as simplemma knows no `won`, `thought` or `gone` as a form."""
    every = english.forms(word)
    forms = english.forms(word, pos) or every
    if not every:
        stem = word.removesuffix("e")
        regular = (word + "s", word + "es", re.sub("y$", "ies", word), stem + "ed", stem + "ing")
        forms = {form for form in regular if not is_known(form, "en")}
    forms |= set(_paradigms("en").get(word, ())) - every
    return set(map(fold, forms)).difference([] if pos == "v" else HEADWORDS.split())


def _listed(word: str, language: str) -> set[str]:
    """The dictionary's forms of the word, or else of its longest ending that is a word."""
    paradigms = _paradigms(language)
    cuts = [0, *range(2, len(word) - SHORTEST_HEAD + 1)]
    cut = next((cut for cut in cuts if word[cut:].casefold() in paradigms), 0)
    forms = paradigms.get(word[cut:].casefold(), ())
    return {word[:cut] + fold(form, language) for form in forms}


@cache
def _paradigms(language: str) -> dict[str, list[str]]:
    paradigms = defaultdict(list)
    is_dotless = language in DOTLESS
    for form, lemma in _dictionary(language).items():
        paradigms[(fold(lemma, language) if is_dotless else lemma).casefold()].append(form)
    return paradigms


@cache
def _dictionary(language: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY

    return DEFAULT_DICTIONARY_FACTORY.get_dictionary(language) if has_dictionary(language) else {}
