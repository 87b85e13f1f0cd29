"""A Neo4j of wsigraph's own, which needs neither Docker nor an installed Java."""

from wsigraph.graph.server.local import LocalServer, Status
from wsigraph.graph.server.login import Login, browser_url

__all__ = ["LocalServer", "Login", "Status", "browser_url"]
