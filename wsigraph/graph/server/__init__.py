"""The local Neo4j."""
