"""Word sense induction on a hypergraph in Neo4j."""

__version__ = "0.1.0"
