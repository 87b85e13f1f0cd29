"""Importing the driver without the table libraries that it would bring along."""

import sys

UNNEEDED = ("pandas", "pyarrow")


def import_driver() -> None:
    """The driver imports these if it can, which is half the time of a quick command.

    It then has no `to_df`, so call this only in a process that runs no code of the user's.
    """
    hidden = [name for name in UNNEEDED if name not in sys.modules]
    for name in hidden:
        sys.modules[name] = None  # type: ignore[assignment]  # importing it now fails
    try:
        import neo4j  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]
