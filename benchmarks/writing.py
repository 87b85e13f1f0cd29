"""Time the writing of one lemma to Neo4j, beside the usual way: UNWIND of maps with MERGE.

    python -m benchmarks.writing

The lemma is 1,000 uses of `interest` in the demo corpus. The peer writes the same nodes and
relationships in batches of 10,000 rows, through the driver without its Rust extension. The two
take turns on one server, which speeds up as Java compiles it, and each is given its median.
"""

import multiprocessing
import sys
import time
from collections import defaultdict
from itertools import count
from statistics import median

from benchmarks.race import print_row
from benchmarks.scratch import SPEECHES, scratch_server

ROUNDS = 11
BATCH = 10_000
NODES = """MATCH (n:Wsigraph) WHERE NOT n:WsigraphStore AND NOT n:WsigraphLease
RETURN elementId(n), [label IN labels(n) WHERE label <> 'Wsigraph'][0], properties(n)"""
LINKS = "MATCH (a:Wsigraph)-[r]->(b) RETURN elementId(a), type(r), elementId(b), properties(r)"


def connect(login):
    import neo4j

    return neo4j.GraphDatabase.driver(login.uri, auth=(login.username, login.password))


def merge_statements(login):
    """The stored graph, as the peer's statements with their rows."""
    statements, keys = defaultdict(list), defaultdict(count().__next__)
    with connect(login) as driver:
        for node, label, properties in driver.execute_query(NODES).records:
            text = (
                "UNWIND $rows AS row MERGE (n:Peer {key: row.key}) "
                f"SET n:Peer{label}, n += row.set"
            )
            statements[text].append({"key": keys[node], "set": properties})
        for start, kind, end, properties in driver.execute_query(LINKS).records:
            text = (
                "UNWIND $rows AS row MATCH (a:Peer {key: row.start}) MATCH (b:Peer {key: row.end}) "
                f"MERGE (a)-[r:{kind}]->(b) SET r += row.set"
            )
            statements[text].append({"start": keys[start], "end": keys[end], "set": properties})
    return statements


def time_peer(login, statements):
    sys.modules["neo4j._rust"] = None  # the driver then falls back on its Python codec
    with connect(login) as driver:
        assert not sys.modules["neo4j._codec.packstream.v1"]._rust_pack
        driver.execute_query("CREATE CONSTRAINT IF NOT EXISTS FOR (n:Peer) REQUIRE n.key IS UNIQUE")
        began = time.perf_counter()
        for text, rows in statements.items():
            for first in range(0, len(rows), BATCH):
                driver.execute_query(text, rows=rows[first : first + BATCH])
        seconds = time.perf_counter() - began
        driver.execute_query("MATCH (n:Peer) DETACH DELETE n")
    return seconds


def main():
    from wsigraph import SenseGraph
    from wsigraph.graph import catalog
    from wsigraph.graph.connection import Connection
    from wsigraph.graph.read import read_stored
    from wsigraph.graph.write import writing

    with scratch_server() as server, SenseGraph() as graph:
        graph.induce("interest", SPEECHES)
        connection = Connection()
        entry = read_stored(connection, catalog.lemmas(connection)[0].key).entry
        [corpus], statements = catalog.corpora(connection), merge_statements(server.start())
        ours, theirs = [], []
        for _ in range(ROUNDS):
            graph.drop(everything=True)
            with multiprocessing.get_context("spawn").Pool(1) as fresh:
                theirs.append(fresh.apply(time_peer, (server.start(), statements)))
            began = time.perf_counter()
            with writing(connection) as writer:
                writer.replace(entry, corpus, stored=None)
            ours.append(time.perf_counter() - began)
    rows = sum(map(len, statements.values()))
    work = f"writing one lemma, {rows:,} nodes and relationships"
    print_row(work, "UNWIND with MERGE", median(ours), median(theirs))
    print_row("the first of those rounds", "UNWIND with MERGE", ours[0], theirs[0])


if __name__ == "__main__":
    main()
