"""Dump and restore, for which Neo4j Community must pause. The caller holds the folder's lock."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wsigraph import cypher
from wsigraph.core.errors import InputError, NotFoundError, ServerError, UsageError
from wsigraph.core.folders import replacing
from wsigraph.graph.server import process, store
from wsigraph.graph.server.boot import boot
from wsigraph.graph.server.config import last_ports, write_config
from wsigraph.graph.server.java import AdminError, Java
from wsigraph.graph.server.login import Login
from wsigraph.graph.server.release import Release

TRIAL = "trial"  # the folder of the server on which a restore is tried first


def dump(root: Path, release: Release, path: Path) -> None:
    if path.exists():
        raise UsageError(f"{path} exists already; name a new file for the dump.")
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}; create it or name another.")
    store.finish_swap(root)
    if not store.exists(root):
        raise NotFoundError(f"There is no database in {root} yet; load a lemma first.")
    with replacing(path) as draft, _running_as_before(root, release):
        boot(root, release)  # a crashed database can be dumped only once a start has recovered it
        process.end_all(root)
        try:
            Java(release, root).admin("database", "dump", "neo4j", f"--to-path={draft.parent}")
        except AdminError as error:
            raise ServerError(
                f"The dump failed ({error}); check the free space in {path.parent}."
            ) from error
        (draft.parent / "neo4j.dump").replace(draft)


def restore(root: Path, release: Release, path: Path) -> None:
    if not path.is_file():
        raise InputError(f"There is no file {path}; name one made by `wsigraph db dump`.")
    trial = root / TRIAL
    discard_trial(root)
    try:
        trial.mkdir()
        store.write_password(trial, store.read_password(root))
        _load(trial, release, path)
        with _running_as_before(root, release):
            process.end_all(trial)
            process.end_all(root)
            store.swap(root, trial / "data")
    finally:
        discard_trial(root)


def discard_trial(root: Path) -> None:
    process.end_all(root / TRIAL)
    shutil.rmtree(root / TRIAL, ignore_errors=True)


def _load(trial: Path, release: Release, path: Path) -> None:
    """Fill a new server from a dump, and make sure that the database opens."""
    write_config(trial, release, last_ports(trial))
    try:
        with path.open("rb") as file:
            Java(release, trial).admin("database", "load", "neo4j", "--from-stdin", stdin=file)
    except AdminError as error:
        reason = str(error)
    else:
        if _opens(boot(trial, release)):
            return
        reason = "its database does not start"
    raise InputError(
        f"Nothing was changed, as Neo4j {release.version} cannot read {path} ({reason}); "
        "name a whole file made by `wsigraph db dump`."
    )


def _opens(login: Login) -> bool:
    """The server starts even if its database cannot, and only a query shows that."""
    from neo4j import GraphDatabase
    from neo4j.exceptions import Neo4jError

    with GraphDatabase.driver(login.uri, auth=(login.username, login.password)) as driver:
        try:
            with driver.session(
                database=login.database, notifications_min_severity="OFF"
            ) as session:
                session.run(cypher.statement("read/format")).consume()
        except Neo4jError:
            return False
    return True


@contextmanager
def _running_as_before(root: Path, release: Release) -> Iterator[None]:
    was_running = process.find_keeper(root)
    try:
        yield
    finally:
        if was_running:
            boot(root, release, wait=False)
        else:
            process.end_all(root)
