"""The graph as another client sees it, in a form that can be compared."""

from collections import Counter

import neo4j

PUBLIC = (
    "Lemma|Corpus|Instance|Hyperedge|LexicalChain|Inventory|Sense|Subsense|Edit|Embedder|"
    "WsigraphCut"
)
# What writers leave for readers and for a resumed run is no part of a lemma's state.
MARKS = {"job", "wsigraphRevision", "WsigraphChanging"}


def cypher(login, statement, **parameters):
    with neo4j.GraphDatabase.driver(
        login.uri, auth=(login.username, login.password), notifications_min_severity="OFF"
    ) as driver:
        return driver.execute_query(statement, parameters).records


def snapshot(login, everything=False):
    """What readers can reach, or with `everything` also what an interrupted writer left."""
    label = "" if everything else f":{PUBLIC}"
    records = cypher(
        login,
        f"MATCH (a{label}) WHERE NOT a:WsigraphStore AND NOT a:WsigraphLease "
        "RETURN labels(a), properties(a), "
        "[(a)-[r]->(b) | [type(r), properties(r), labels(b), coalesce(b.id, b.wsigraphKey)]]",
    )
    return Counter(
        repr(
            [_node(labels, properties), sorted(repr([t, _node(ls, p), b]) for t, p, ls, b in links)]
        )
        for labels, properties, links in records
    )


def _node(labels, properties):
    lasting = [item for item in properties.items() if item[0] not in MARKS]
    return sorted(set(labels) - MARKS), sorted(lasting)
