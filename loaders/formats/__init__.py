"""A file per format. The file's name is the format's, as the option `format` takes it.

A format defines `read(file)`, which yields passages. It may define `recognises(file)`, which
judges by content, and `SUFFIXES`. What no format claims in either way is taken for plain text.
"""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from wsigraph.core.errors import UsageError
from wsigraph.loaders.reading import columns
from wsigraph.loaders.reading.files import File

ALIASES = {
    "tsv": "csv",
    "txt": "text",
    "coha": "coca",
    "conllup": "conllu",
    "srt": "subtitles",
    "vtt": "subtitles",
    "vrt": "vertical",
    "word": "docx",
    "xml": "tei",
}


@cache
def available() -> dict[str, ModuleType]:
    """Each format by its name."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {name: import_module(f"{__name__}.{name}") for name in names}


def named(name: str) -> ModuleType:
    """The format that a user means by a name."""
    name = ALIASES.get(name.lower(), name.lower())
    if name not in available():
        raise UsageError(f"There is no format {name!r}; choose from {', '.join(available())}.")
    return available()[name]


def name_of(format: ModuleType) -> str:
    return format.__name__.rpartition(".")[2]


def recognise(file: File) -> ModuleType | None:
    """The format that the user named, else one that knows the file's content, or its suffix."""
    if file.options.format:
        return named(file.options.format)
    if columns.are_numbered(file.options) and file.suffix in ("", ".txt", ".tsv"):
        return named("csv")
    for format in available().values():
        if hasattr(format, "recognises") and format.recognises(file):
            return format
    for format in available().values():
        if file.suffix in getattr(format, "SUFFIXES", ()):
            return format
    return None
