"""Every Cypher statement, one a file. The header comment gives its purpose and parameters.

Statements that store a lemma say `replan=skip`. Their plans do not depend on the graph's size, and
Neo4j would otherwise plan them again as it grows.
"""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def statement(name: str) -> str:
    """The statement at a path such as `read/instances`."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def names(folder: str) -> list[str]:
    return sorted(path.stem for path in (FOLDER / folder).glob("*.cypher"))
