"""Finding the hyperedge kinds and clustering methods, and checking settings against them."""

import difflib
import importlib
import pkgutil
from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypedDict

import msgspec
from msgspec import Struct

from wsigraph import clustering, hyperedges
from wsigraph.clustering import Method
from wsigraph.core.errors import UsageError
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import Kind

if TYPE_CHECKING:  # modules are found by name, and listed here for mypy to check
    from wsigraph.clustering import consensus, hec, ice_kmeans, ice_online, mssg, nhc, schype
    from wsigraph.hyperedges import chain, ice, substitute
    from wsigraph.hyperedges import ice_online as ice_online_kind
    from wsigraph.hyperedges import mssg as mssg_kind

    _KINDS: list[Kind[Any]] = [chain, ice, ice_online_kind, mssg_kind, substitute]
    _METHODS: list[Method] = [consensus, hec, ice_kmeans, ice_online, mssg, nhc, schype]


class Parameter(TypedDict):
    """Something that users may set. `of` names the kinds and methods that read it."""

    name: str
    default: object
    of: list[str]
    meaning: str


def names(package: ModuleType) -> list[str]:
    """The kinds or methods of a package. A file that begins with an underscore is a helper."""
    found = pkgutil.iter_modules(package.__path__)
    return [module.name.replace("_", "-") for module in found if not module.name.startswith("_")]


def kind(name: str) -> Kind[Any]:
    """The hyperedge kind of this name."""
    return _module(hyperedges, "hyperedge kind", name)


def method(name: str) -> Method:
    """The clustering method of this name."""
    return _module(clustering, "method", name)


@cache
def parameters() -> list[Parameter]:
    """The parameters of every kind and method."""
    owners = [(name, kind(name).Parameters) for name in names(hyperedges)]
    owners += [(name, method(name).Parameters) for name in names(clustering)]
    found: dict[str, Parameter] = {}
    for owner, struct in owners:
        for parameter in _fields(struct):
            found.setdefault(parameter["name"], parameter)["of"].append(owner)
    return list(found.values())


def checked(settings: Settings) -> Settings:
    """Refuse wrong settings before any work starts, and add the kind that the method needs."""
    chosen = method(settings.method)
    edges = {*settings.edges, chosen.KIND} if chosen.KIND else set(settings.edges)
    settings.read(chosen.Parameters)
    for name in sorted(edges):
        settings.read(kind(name).Parameters)
    require_known(settings.parameters)
    return msgspec.structs.replace(settings, edges=tuple(sorted(edges)))


def require_known(given: Iterable[str]) -> None:
    """Refuse a name that is no parameter of any kind or method."""
    for name in given:
        known = [parameter["name"] for parameter in parameters()]
        if name not in known:
            near = difflib.get_close_matches(name, known, 1)
            hint = f"did you mean {near[0]}?" if near else "`wsigraph parameters` lists them."
            raise UsageError(f"There is no parameter {name!r}; {hint}")


def _module(package: ModuleType, noun: str, name: str) -> Any:
    if name not in names(package):
        raise UsageError(f"There is no {noun} {name!r}; choose from {', '.join(names(package))}.")
    return importlib.import_module(f"{package.__name__}.{name.replace('-', '_')}")


def _fields(struct: type[Struct]) -> Iterable[Parameter]:
    [schema] = msgspec.json.schema(struct)["$defs"].values()
    for name, field in schema["properties"].items():
        described = [each for each in (field, *field.get("anyOf", ())) if "description" in each]
        meaning = described[0]["description"] if described else ""
        yield Parameter(name=name, default=field["default"], of=[], meaning=meaning)
