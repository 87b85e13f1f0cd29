"""The lemmas that a user asks for, typed or in a file."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from wsigraph.errors import InputError, UsageError
from wsigraph.instance import Lemma
from wsigraph.loaders.files import File
from wsigraph.loaders.options import ReadOptions
from wsigraph.loaders.summary import Summary

MAX_LEMMAS = 100_000
HEADINGS = {"lemma", "lemmas", "headword", "headwords"}


def headwords(spellings: Iterable[str], variants: Sequence[str] = ()) -> dict[Lemma, Sequence[str]]:
    """Each lemma with its other spellings, which may follow it as in `colour=color=coloure`."""
    wanted: dict[Lemma, Sequence[str]] = {}
    for spelling in spellings:
        head, *others = spelling.split("=")
        others += variants.split(",") if isinstance(variants, str) else variants
        wanted[Lemma.parse(head)] = [other.strip() for other in others if other.strip()]
    if variants and len(wanted) != 1:
        raise UsageError("--variants is for one lemma; with several, write each as colour=color.")
    return wanted


def read_headwords(path: Path) -> list[str]:
    """The first cell of each line, so that a frequency list or a saved sheet will do."""
    file = File(path.name, lambda: path.open("rb"), ReadOptions(), "", Summary())
    found: list[str] = []
    for line in file.lines():
        cell = re.split("[\t,;]", line.strip(), maxsplit=1)[0].strip(' "')
        if re.search(r"\w", cell) and cell[0] != "#" and (found or cell.lower() not in HEADINGS):
            found.append(cell)
        if len(found) > MAX_LEMMAS:
            raise InputError(f"{path} has over {MAX_LEMMAS:,} lemmas; split it.")
    if not found:
        raise InputError(f"{path} has no lemmas; write one on each line.")
    return found
