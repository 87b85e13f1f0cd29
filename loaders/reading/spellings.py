"""A lemma as a user would type it, from the notation of a treebank or a tagger."""

import re
from functools import lru_cache

from wsigraph.text.tokens import fold

NO_LEMMA = frozenset(["_", "-", "--", "<unknown>", "(unknown)", "@card@", "__undef__"])
BOUNDARY = re.compile(r"(?<=\w)[#_+=](?=\w)|(?<=\w-)[#_](?=\w)")  # as in kirja#kauppa
HOMONYM_NUMBER = re.compile(r"(?<=[^\W\d])[#_]\d$")
HANGUL = re.compile("[가-힣]")
ARABIC_SCRIPT = re.compile("[\u0621-\u06ff]")


@lru_cache(maxsize=2**16)
def readings(lemma: str, form: str, pos: str) -> tuple[str, ...]:
    """The folded spellings, of which there is nearly always one.

    It is empty where the tagger gave up, or could not decide: `leave|left`.

    >>> readings("kirja#kauppa", "Kirjakaupassa", "n")
    ('kirjakauppa',)
    """
    lemma = fold(lemma.strip("| "))
    if lemma in NO_LEMMA or "|" in lemma:
        return ("",)
    lemma = lemma.replace("ٱ", "ا")  # a vowel mark that is a letter of its own in Unicode
    form = fold(form)
    if any(sign in lemma and sign in form for sign in "#_+="):  # part of the word, as in C#
        return (lemma,)
    parts = BOUNDARY.split(HOMONYM_NUMBER.sub("", lemma))
    if "+" in lemma and HANGUL.match(lemma):  # a stem, and then its particles and endings
        return (parts[0], parts[0] + "다") if pos in ("v", "j") else (parts[0],)
    if "#" in lemma and ARABIC_SCRIPT.match(lemma):  # the two stems of a Persian verb
        return tuple(parts)
    return (_joined(parts, form),)


def _joined(parts: list[str], form: str) -> str:
    """A compound has a space or a hyphen between its parts only where its form has one."""
    whole = parts[0]
    for part in parts[1:]:
        is_hyphenated = form.startswith(f"{whole}-")
        whole += "-" if is_hyphenated else " " if " " in form else ""
        whole += part
    return whole
