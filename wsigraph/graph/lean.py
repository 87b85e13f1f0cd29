"""Importing the driver without the table libraries that it would bring along."""

import sys

UNNEEDED = ("pandas", "pyarrow")


def import_driver() -> None:
    """The driver imports these if it can, which is half the time of a quick command.

    It then has no `to_df`, so call this only in a process that runs no code of the user's.
    """
    hidden = [name for name in UNNEEDED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # importing a None raises ImportError
    try:
        import neo4j  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]
