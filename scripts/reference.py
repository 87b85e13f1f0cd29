"""Write the reference in docs/python.md from the docstrings.

python scripts/reference.py
"""

import doctest
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import wsigraph
from wsigraph.api.component import SenseComponent

PAGE = Path(__file__).resolve().parent.parent / "docs" / "python.md"
MARK = "<!-- scripts/reference.py writes the rest from the docstrings. -->\n"
FIRST = ["SenseInducer", "SenseTagger", "SenseGraph", "evaluate"]


class Documented(NamedTuple):
    """A public class, function, method or property, and the parts of its docstring."""

    name: str
    signature: inspect.Signature | None
    about: str
    parameters: dict[str, str]
    example: str

    @classmethod
    def of(cls, name: str, thing: Any) -> "Documented":
        text, _, example = inspect.cleandoc(thing.__doc__ or "").partition("Example:\n")
        about, _, listed = text.partition("Args:\n")
        entries = re.findall(r"^ {4}\**(\w+): (.*(?:\n {8}.*)*)", listed, re.MULTILINE)
        parameters = {name: " ".join(meaning.split()) for name, meaning in entries}
        code = "".join(each.source for each in doctest.DocTestParser().get_examples(example))
        return cls(name, _signature(thing), about.strip(), parameters, code)


def _signature(thing: Any) -> inspect.Signature | None:
    """Without `self` and annotations. A property and an exception have none."""
    if isinstance(thing, property) or thing is wsigraph.WsigraphError:
        return None
    kept = [each for each in inspect.signature(thing).parameters.values() if each.name != "self"]
    return inspect.Signature(
        [
            each.replace(annotation=each.empty, default=_shown(each.default, each.empty))
            for each in kept
        ]
    )


def _shown(default: Any, empty: Any) -> Any:
    return ... if callable(default) and default is not empty else default


def public() -> Iterator[Documented]:
    """All that a program may use, each class before its methods."""
    for name in dict.fromkeys([*FIRST, *wsigraph.__all__]):
        yield from _with_members(getattr(wsigraph, name))
    yield from _with_members(SenseComponent)


def _with_members(thing: Any) -> Iterator[Documented]:
    yield Documented.of(thing.__name__, thing)
    ours = [each for each in getattr(thing, "__mro__", ()) if each.__module__[:8] == "wsigraph"]
    for owner in ours:
        for name in vars(owner):
            member = getattr(thing, name)
            if name[0] != "_" and getattr(member, "fget", member).__module__ == owner.__module__:
                yield Documented.of(f"{thing.__name__}.{name}", member)


def section(item: Documented) -> str:
    parts = [f"{'###' if '.' in item.name else '##'} {item.name}"]
    if item.signature is not None:
        call = f"{item.name.rpartition('.')[2]}{item.signature}"
        parts.append(f"`{call.replace('=Ellipsis', '=...')}`")
    parts.append(item.about)
    if item.parameters:
        parts.append("\n".join(f"- `{name}`: {text}" for name, text in item.parameters.items()))
    parts.append(f"```python\n{item.example}```")
    return "\n\n".join(parts) + "\n"


def page() -> str:
    guide = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return "\n".join([guide + MARK, *map(section, public())])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
