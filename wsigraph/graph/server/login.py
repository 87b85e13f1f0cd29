"""How a client, or a person at Neo4j Browser, reaches a server."""

from dataclasses import dataclass, field
from urllib.parse import quote, urlencode, urlsplit


@dataclass(frozen=True)
class Login:
    uri: str
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str | None = "neo4j"  # None is the account's home database
    browser: str | None = None  # such as http://localhost:7474


def browser_url(login: Login, query: str) -> str:
    """The link that opens Neo4j Browser with `query` in its editor. It holds no password."""
    bolt = urlsplit(login.uri)
    host = bolt.hostname or "localhost"
    host = f"[{host}]" if ":" in host else host
    encrypted = "+s" in bolt.scheme
    usual_page = f"https://{host}:7473" if encrypted else f"http://{host}:7474"
    scheme = bolt.scheme.replace("+ssc", "+s")  # Browser leaves certificates to the web browser
    fields = {
        "dbms": f"{scheme}://{login.username}@{host}:{bolt.port or 7687}",
        **({"db": login.database} if login.database else {}),
        "cmd": "edit",
        # Browser cuts the query at these two even when encoded; Cypher reads the escapes alike.
        "arg": query.replace("&", r"\u0026").replace("#", r"\u0023"),
    }
    return f"{login.browser or usual_page}/browser/?{urlencode(fields, quote_via=quote)}"
