"""Finding the hyperedge kinds and clustering methods, and checking settings against them."""

import difflib
import importlib
import pkgutil
from types import ModuleType
from typing import Any

import msgspec

from wsigraph import clustering, hyperedges
from wsigraph.core.errors import UsageError
from wsigraph.core.settings import Settings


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


def parameters() -> list[dict[str, Any]]:
    """The name, default and meaning of each parameter, and the kinds and methods that read it."""
    modules = [(name, kind(name)) for name in names(hyperedges)]
    modules += [(name, method(name)) for name in names(clustering)]
    rows: dict[str, dict[str, Any]] = {}
    for owner, module in modules:
        [schema] = msgspec.json.schema(module.Parameters)["$defs"].values()
        for name, field in schema["properties"].items():
            meaning = next(
                (f["description"] for f in [field, *field.get("anyOf", ())] if "description" in f),
                "",
            )
            row = {"name": name, "default": field["default"], "of": [], "meaning": meaning}
            rows.setdefault(name, row)["of"].append(owner)
    return list(rows.values())


def checked(settings: Settings) -> Settings:
    """Refuse wrong settings before any work starts, and add the kind that the method needs."""
    chosen = method(settings.method)
    edges = sorted({*settings.edges, *filter(None, [getattr(chosen, "KIND", None)])})
    for module in [chosen, *map(kind, edges)]:
        settings.read(module.Parameters)
    if settings.parameters:
        known = {row["name"] for row in parameters()}
        for name in settings.parameters.keys() - known:
            near = difflib.get_close_matches(name, known, 1)
            hint = f"did you mean {near[0]}?" if near else "`wsigraph parameters` lists them."
            raise UsageError(f"There is no parameter {name!r}; {hint}")
    return msgspec.structs.replace(settings, edges=tuple(edges))
