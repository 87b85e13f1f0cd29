"""The words around a target."""

from functools import cache

from stop_words import LANGUAGE_MAPPING, get_stop_words

from wsigraph.core.instance import Instance
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.tokens import tokenize

# Function words that the library's lists lack, and content words that they should.
MISSING = {
    "en": """also although among another anyone anything can either else even ever every everyone
        everything however just least less many may might much must neither never none nothing now
        often one onto others per perhaps quite rather several shall since someone something still
        therefore though thus toward towards unless upon us via whatever whereas whether whose will
        within without yet n't ain't ca wo"""
}
SURPLUS = {"ru": "время времени год года году лет день дел жизнь люди мира имя человек мор"}


@cache
def stop_words(language: str) -> frozenset[str]:
    """A language's function words as tokens; none for a language without a list."""
    listed = get_stop_words(language) if language in LANGUAGE_MAPPING else []
    words = tokenize(" ".join([*listed, MISSING.get(language, "")]))
    return frozenset(words).difference(SURPLUS.get(language, "").split())


def is_content(word: str, language: str) -> bool:
    """Whether a folded word is none of a function word, a number and a lone letter."""
    is_letter = len(word) == 1 and word != word.upper()
    return word[:1].isalpha() and not is_letter and word not in stop_words(language)


def sides(instance: Instance) -> tuple[list[str], list[str]]:
    """The tokens before the target and those after it."""
    return tokenize(instance.text[: instance.start]), tokenize(instance.text[instance.end :])


def content_words(instance: Instance, language: str, nouns_only: bool = False) -> list[str]:
    """The lemmas of the context's content words. `nouns_only` applies where there are tags."""
    target = {lemmatize(word, language) for word in tokenize(instance.form)}
    pairs = []  # of form and lemma
    nouns_only = nouns_only and any(token.pos for token in instance.tokens)
    for start, end, lemma, pos in instance.tokens:
        forms = tokenize(instance.text[start:end])
        if start < instance.end and end > instance.start:
            target.add(lemma)
        elif forms and (pos == "n" or not nouns_only):
            pairs.append((forms[0], lemma or lemmatize(forms[0], language)))
    if not instance.tokens:
        pairs = [(form, lemmatize(form, language)) for side in sides(instance) for form in side]
    return [
        lemma
        for form, lemma in pairs
        if lemma not in target and is_content(lemma, language) and is_content(form, language)
    ]
