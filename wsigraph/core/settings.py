"""The choices that shape a hypergraph and its senses."""

import os
from collections.abc import Mapping, Sequence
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


class Choices(Struct, frozen=True, kw_only=True):
    """What a user asked for. None leaves a setting as it is, and "" brings back its default."""

    edges: str | Sequence[str] | None = None
    language: str | None = None
    model: str | None = None
    sample: int | None = None
    by: str | None = None
    between: tuple[str, str] | None = None
    seed: int | None = None
    method: str | None = None
    senses: int | None = None
    granularity: float | None = None
    preset: str | None = None
    parameters: Mapping[str, Any] = {}

    @classmethod
    def parse(cls, options: Mapping[str, Any]) -> "Choices":
        """Sort keywords into the common choices and the parameters of kinds and methods."""
        given = {name: value for name, value in options.items() if value is not None}
        given = dict(given.pop("parameters", {})) | given
        names = [name for name in cls.__struct_fields__ if name in given and name != "parameters"]
        common = {name: given.pop(name) for name in names}
        return cls(**common, parameters=given)


class Settings(Struct, frozen=True, kw_only=True):
    """The common choices. Those of one hyperedge kind or one method are in `parameters`."""

    edges: Annotated[tuple[str, ...], Meta(min_length=1)] = ("chain", "ice", "substitute")
    language: Annotated[str, Meta(pattern="^[a-z]{2,4}$")] = "en"
    model: str | None = None
    sample: Annotated[int, Meta(ge=1, le=MAX_SAMPLE)] = 1000
    by: str | None = None  # the field whose values the sample covers
    between: tuple[str, str] | None = None  # two of them, or two spans of years, to dwell on
    seed: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    method: str = "consensus"
    senses: Count | None = None
    granularity: Share = 0.5
    parameters: dict[str, Any] = {}

    def choose(self, **choices: Any) -> "Settings":
        """These settings with any of `Choices`, or any parameter, given as a keyword."""
        return self.with_choices(Choices.parse(choices))

    def with_choices(self, choices: Choices) -> "Settings":
        """These settings, then each choice. A preset replaces all but the language and seed."""
        start = self if choices.preset is None else _preset(choices.preset, self)
        common = msgspec.structs.asdict(choices)
        del common["preset"], common["parameters"]
        if isinstance(choices.edges, str) and choices.edges:
            common["edges"] = [kind.strip() for kind in choices.edges.split(",")]
        if choices.by is not None:
            common["between"] = choices.between or ""
        settings = _laid_over(msgspec.structs.asdict(start), common)
        settings["parameters"] = _laid_over(start.parameters, choices.parameters)
        return _convert(settings, Settings)

    def read(self, parameters: type[Parameters]) -> Parameters:
        """A kind's or a method's own parameters, with its defaults for those not chosen."""
        return _convert(self.parameters, parameters)


def _preset(name: str, old: Settings) -> Settings:
    if name not in PRESETS:
        raise UsageError(f"There is no preset {name!r}; choose from {', '.join(PRESETS)}.")
    return Settings(language=old.language, seed=old.seed).with_choices(Choices.parse(PRESETS[name]))


def _laid_over(values: Mapping[str, Any], chosen: Mapping[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in chosen.items() if value is not None}
    merged = {**values, **msgspec.to_builtins(given, enc_hook=_plain)}
    return {name: value for name, value in merged.items() if value != ""}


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
