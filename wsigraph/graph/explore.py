"""The named queries of `cypher/explore/`, and a user's own Cypher."""

import difflib
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import neo4j

from wsigraph import cypher
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.graph.connection import Connection

PARAMETER = re.compile(r"^// \$(\w+)(?: = (\d+|all))?:", re.MULTILINE)


class Query(NamedTuple):
    """`parameters` has each one's default, or None where the user must give it.

    A lemma that may be left out, for all, has the default "".
    """

    name: str
    purpose: str
    parameters: dict[str, int | str | None]
    statement: str

    def arguments(self, given: Mapping[str, Any]) -> dict[str, Any]:
        if unknown := given.keys() - self.parameters.keys():
            takes = ", ".join(self.parameters) or "nothing"
            raise UsageError(f"The query {self.name} takes {takes}, not {min(unknown)}.")
        values: dict[str, Any] = self.parameters | dict(given)
        for name, default in self.parameters.items():
            if values[name] is None:
                raise UsageError(f"The query {self.name} needs a value for its parameter {name}.")
            if isinstance(default, int) and not str(values[name]).isdecimal():
                raise UsageError(f"{name} must be a whole number, not {values[name]!r}.")
            values[name] = int(values[name]) if isinstance(default, int) else str(values[name])
        return values


def queries() -> dict[str, Query]:
    found = {}
    for name in cypher.names("explore"):
        text = cypher.statement(f"explore/{name}")
        defaults = {key: _default(written) for key, written in PARAMETER.findall(text)}
        found[name] = Query(name, text.splitlines()[0].removeprefix("// "), defaults, text)
    return found


def _default(written: str) -> int | str | None:
    return int(written) if written.isdecimal() else "" if written else None


def named(text: str) -> Query | None:
    """The query of this name, or None if the text is Cypher."""
    if not re.fullmatch(r"[\w-]+", text):
        return None
    if text not in (known := queries()):
        near = difflib.get_close_matches(text, known, 1)
        hint = f"did you mean {near[0]}?" if near else "`wsigraph query` lists them."
        raise NotFoundError(f"There is no query {text!r}; {hint}")
    return known[text]


def picture(owner: str) -> str:
    """The query for Browser. A link carries no parameters, so the key, a digest, is written in."""
    lines = cypher.statement("explore/picture").splitlines()
    return "\n".join(line for line in lines if line[:2] != "//").replace("$lemma", repr(owner))


def run(
    connection: Connection, statement: str, parameters: Mapping[str, Any], write: bool = False
) -> tuple[list[str], list[dict[str, Any]]]:
    """The columns and rows of a result. Without `write`, the server itself refuses any change."""
    mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
    with connection.session(default_access_mode=mode) as session:
        result = session.run(statement, dict(parameters))
        return list(result.keys()), [_plain(record.data()) for record in result]


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if type(value) in (list, tuple):
        return [_plain(each) for each in value]
    return f"<{len(value)} bytes>" if isinstance(value, bytes | bytearray) else value
