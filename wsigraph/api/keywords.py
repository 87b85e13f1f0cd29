"""From the keywords of a public call to the typed parts of a request."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from wsigraph.core.errors import UsageError
from wsigraph.core.settings import Choices
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source
from wsigraph.operations.tag import TagRequest

if TYPE_CHECKING:
    from wsigraph.operations.selection import Selection

File = str | PathLike[str]
Lemmas = str | Iterable[str] | None


def listed(words: Lemmas) -> tuple[str, ...]:
    """One word, several or none."""
    return (words,) if isinstance(words, str) else tuple(() if words is None else words)


def select(lemmas: Lemmas, name: str | None) -> "Selection":
    """The lemmas of a call in which None means all. An empty list must not come to mean that."""
    from wsigraph.operations.selection import Selection  # which imports the database driver

    words = listed(lemmas)
    if lemmas is not None and not words:
        raise UsageError("The list of lemmas is empty; name some, or pass None for all.")
    return Selection(words, name)


def reading_and_choices(options: Mapping[str, Any]) -> tuple[ReadOptions, Choices]:
    """The options that say how files are read, and all the others."""
    fields = ReadOptions.__struct_fields__
    reading = ReadOptions(**{name: value for name, value in options.items() if name in fields})
    others = {name: value for name, value in options.items() if name not in fields}
    return reading, Choices.parse(others)


def tag_request(
    text: Source, scheduler: str | None = None, thorough: bool = False, **reading: Any
) -> TagRequest:
    """The request of any call that tags a text."""
    return TagRequest(text, ReadOptions(**reading), scheduler, thorough)
