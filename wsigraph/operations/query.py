"""Running a named query or a user's own Cypher, and linking to Neo4j Browser."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from wsigraph.core.inventory import Sense, find_sense
from wsigraph.graph import explore
from wsigraph.graph.connection import Connection
from wsigraph.graph.server import browser_url
from wsigraph.graph.summary import SenseSummary, read_summary
from wsigraph.operations.selection import Selection


class QueryRequest(Struct, frozen=True):
    """`query` is the name of a query in `cypher/explore/`, or Cypher."""

    query: str
    parameters: Mapping[str, Any] = {}
    corpus: str | None = None
    write: bool = False


class Table(Struct, frozen=True):
    """A query's result."""

    columns: list[str]
    rows: list[dict[str, Any]]


def query(connection: Connection, request: QueryRequest) -> Table:
    """Run it. A named query takes a lemma and a sense in any way that the commands do."""
    statement, values = request.query, dict(request.parameters)
    if named := explore.named(request.query):
        statement, values = named.statement, named.arguments(values)
        if values.get("lemma"):
            selection = Selection((values["lemma"],), request.corpus)
            [stored] = (selection.clustered if "sense" in values else selection.loaded)(connection)
            values["lemma"] = stored.key
        if "sense" in values:
            senses = read_summary(connection, values["lemma"]).senses
            values["sense"] = find_sense([_bare(sense) for sense in senses], values["sense"]).id
    return Table(*explore.run(connection, statement, values, request.write))


def browse(connection: Connection, selection: Selection) -> str:
    """The link to a picture of one lemma in Neo4j Browser."""
    [stored] = selection.clustered(connection)
    return browser_url(connection.login, explore.picture(stored.key))


def _bare(sense: SenseSummary) -> Sense:
    subsenses = tuple(map(_bare, sense.subsenses))
    return Sense(sense.id, sense.name, subsenses=subsenses, entry=sense.entry)
