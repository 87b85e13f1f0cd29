"""The server's data folder and password, kept usable whenever a start or a restore was cut off."""

import secrets
import shutil
from pathlib import Path

from wsigraph.core.folders import replacing
from wsigraph.graph.server.java import Java
from wsigraph.graph.server.keeper import UNFINISHED, has_started

DATABASE = "neo4j"
SYSTEM = "system"  # Neo4j's own database, which in Community holds little but the password


def read_password(root: Path) -> str:
    """The password, or nothing if there is none yet."""
    file = root / "password"
    return file.read_text(errors="replace").strip() if file.exists() else ""


def write_password(root: Path, password: str) -> None:
    with replacing(root / "password") as draft:
        draft.touch(mode=0o600)
        draft.write_text(password + "\n")


def exists(root: Path, database: str = DATABASE) -> bool:
    return (root / "data" / "databases" / database).exists()


def prepare(root: Path, java: Java) -> None:
    """Get the data folder ready for a start."""
    finish_swap(root)
    unfinished = root / UNFINISHED
    if not has_started(root) and unfinished.exists():
        # Neo4j cannot always recover a database that it had only half made.
        for database in {SYSTEM, DATABASE}.intersection(unfinished.read_text().split()):
            _delete(root, database)
    has_password = bool(read_password(root))
    new = [] if has_password and exists(root, SYSTEM) else [SYSTEM]
    new += [] if exists(root) else [DATABASE]
    with replacing(unfinished) as draft:
        draft.write_text(" ".join(new))
    if SYSTEM in new:
        _delete(root, SYSTEM)
        shutil.rmtree(root / "data" / "dbms", ignore_errors=True)
        if not has_password:
            write_password(root, secrets.token_hex(16))
        java.admin("dbms", "set-initial-password", read_password(root))


def swap(root: Path, data: Path) -> None:
    """Put `data` in the place of the data folder, which is kept until the next swap."""
    finish_swap(root)
    (root / UNFINISHED).unlink(missing_ok=True)
    shutil.rmtree(root / "data-before-restore", ignore_errors=True)
    data.rename(root / "data-restored")  # from here on the restore counts as done
    finish_swap(root)


def finish_swap(root: Path) -> None:
    data, restored = root / "data", root / "data-restored"
    if restored.exists():
        if data.exists():
            data.rename(root / "data-before-restore")
        restored.rename(data)


def _delete(root: Path, database: str) -> None:
    for part in ("databases", "transactions"):
        shutil.rmtree(root / "data" / part / database, ignore_errors=True)
