"""A file per format. The file's name is the format's, as `--format` takes it.

A format defines `read(file)`, which yields passages, and `recognises(file)` unless it is only
ever chosen by name. What no format recognises is plain text.
"""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from wsigraph.core.errors import UsageError
from wsigraph.loaders.reading.files import File


@cache
def available() -> dict[str, ModuleType]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {name: import_module(f"{__name__}.{name}") for name in names}


def named(name: str) -> ModuleType:
    name = {"tsv": "csv", "txt": "text"}.get(name.lower(), name.lower())
    if name not in available():
        raise UsageError(f"There is no format {name!r}; choose from {', '.join(available())}.")
    return available()[name]


def name_of(format: ModuleType) -> str:
    return format.__name__.rpartition(".")[2]


def recognise(file: File) -> ModuleType | None:
    """The format that the user named, else the one that knows the file."""
    if file.options.format:
        return named(file.options.format)
    able = (format for format in available().values() if hasattr(format, "recognises"))
    return next((format for format in able if format.recognises(file)), None)
