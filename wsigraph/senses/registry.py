"""Finding the hyperedge kinds and clustering methods, and checking settings against them."""

import difflib
import importlib
import pkgutil
from types import ModuleType

import msgspec

from wsigraph import clustering, hyperedges
from wsigraph.errors import UsageError
from wsigraph.settings import Settings


def names(package: ModuleType) -> list[str]:
    """The kinds or methods of a package. A file that begins with an underscore is a helper."""
    found = pkgutil.iter_modules(package.__path__)
    return [module.name.replace("_", "-") for module in found if not module.name.startswith("_")]


def _module(package: ModuleType, noun: str, name: str) -> ModuleType:
    if name not in names(package):
        raise UsageError(f"There is no {noun} {name!r}; choose from {', '.join(names(package))}.")
    return importlib.import_module(f"{package.__name__}.{name.replace('-', '_')}")


def kind(name: str) -> ModuleType:
    return _module(hyperedges, "hyperedge kind", name)


def method(name: str) -> ModuleType:
    return _module(clustering, "method", name)


def parameters() -> dict[str, type[msgspec.Struct]]:
    """The parameters of every kind and method."""
    found = {f"--edges {name}": kind(name).Parameters for name in names(hyperedges)}
    return found | {f"--method {name}": method(name).Parameters for name in names(clustering)}


def checked(settings: Settings) -> Settings:
    """Refuse wrong settings before any work starts, and add the kind that the method needs."""
    chosen = method(settings.method)
    edges = sorted({*settings.edges, *filter(None, [getattr(chosen, "KIND", None)])})
    for module in [chosen, *map(kind, edges)]:
        settings.read(module.Parameters)
    if settings.parameters:
        known = {name for struct in parameters().values() for name in struct.__struct_fields__}
        for name in settings.parameters.keys() - known:
            near = difflib.get_close_matches(name, known, 1)
            hint = f"did you mean {near[0]}?" if near else "`wsigraph parameters` lists them."
            raise UsageError(f"There is no parameter {name!r}; {hint}")
    return msgspec.structs.replace(settings, edges=tuple(edges))
