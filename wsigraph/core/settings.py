"""The choices that shape a hypergraph and its senses."""

import os
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from wsigraph.core.errors import UsageError
from wsigraph.core.presets import PRESETS

MAX_SAMPLE = 100_000

Count = Annotated[int, Meta(ge=1)]
Share = Annotated[float, Meta(ge=0, le=1)]
Positive = Annotated[float, Meta(gt=0)]
Parameters = TypeVar("Parameters", bound=Struct)


class Settings(Struct, frozen=True, kw_only=True):
    """The common choices. Those of one hyperedge kind or one method are in `parameters`."""

    edges: Annotated[tuple[str, ...], Meta(min_length=1)] = ("chain", "ice", "substitute")
    language: Annotated[str, Meta(pattern="^[a-z]{2,4}$")] = "en"
    model: str | None = None
    sample: Annotated[int, Meta(ge=1, le=MAX_SAMPLE)] = 1000
    seed: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    method: str = "consensus"
    senses: Count | None = None
    granularity: Share = 0.5
    parameters: dict[str, Any] = {}

    def choose(self, preset: str | None = None, **choices: Any) -> "Settings":
        """These settings, then a preset, then each choice that is not None."""
        if preset is not None and preset not in PRESETS:
            raise UsageError(f"There is no preset {preset!r}; choose from {', '.join(PRESETS)}.")
        given = {name: value for name, value in choices.items() if value is not None}
        parameters = dict(given.pop("parameters", {}))
        given = PRESETS.get(preset or "", {}) | parameters | given
        given = {name: msgspec.to_builtins(value, enc_hook=_plain) for name, value in given.items()}
        if isinstance(edges := given.get("edges"), str):
            given["edges"] = [kind.strip() for kind in edges.split(",")]
        common = {name: given.pop(name) for name in self.__struct_fields__ if name in given}
        merged = msgspec.structs.asdict(self) | {"parameters": self.parameters | given} | common
        return _convert(merged, Settings)

    def read(self, parameters: type[Parameters]) -> Parameters:
        """A kind's or a method's own parameters, with its defaults for those not chosen."""
        return _convert(self.parameters, parameters)


def _plain(value: Any) -> Any:
    """A numpy number or a path, as settings are stored in JSON."""
    return value.item() if hasattr(value, "item") else os.fspath(value)


def _convert(values: dict[str, Any], struct: type[Parameters]) -> Parameters:
    try:
        return msgspec.convert(values, struct, strict=False)
    except msgspec.ValidationError as error:
        problem, _, name = str(error).partition(" - at `$.")
        name = name.rstrip("`")
        problem = "give a code such as en or de" if name == "language" else problem
        raise UsageError(f"{name} has a wrong value: {problem}.") from None
