"""The lemmas that a user asks for, typed or in a file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wsigraph.core.errors import InputError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.loaders.matching import word_lists
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.reader import explained
from wsigraph.loaders.reading.summary import Summary

MAX_LEMMAS = 100_000


def headwords(spellings: Iterable[str], variants: Sequence[str] = ()) -> dict[Lemma, Sequence[str]]:
    """Each lemma with its other spellings, which may follow it as in `colour=color=coloure`."""
    wanted: dict[Lemma, Sequence[str]] = {}
    for spelling in spellings:
        head, *others = spelling.split("=")
        others += variants.split(",") if isinstance(variants, str) else variants
        wanted[Lemma.parse(head)] = [other.strip() for other in others if other.strip()]
    if variants and len(wanted) != 1:
        raise UsageError("`variants=` is for one lemma; with several, write each as colour=color.")
    return wanted


def read_headwords(path: Path, language: str = "en") -> list[str]:
    """The lemmas of a list, a frequency list or a sheet."""
    if not path.exists():
        raise InputError(f"{path} does not exist; give `lemmas=` a file with a lemma on each line.")
    file = File(path.name, lambda: path.open("rb"), ReadOptions(), language, Summary())
    with explained(path.name):
        found = word_lists.lemmas(file, MAX_LEMMAS + 1)
    if not 0 < len(found) <= MAX_LEMMAS:
        raise InputError(f"{path} must have 1 to {MAX_LEMMAS:,} lemmas, one on each line.")
    return found
