"""Fetching jars from a Maven repository into the cache, each checked against its lock list."""

import hashlib
import logging
import os
import shutil
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from pathlib import Path
from urllib.parse import urlsplit

from wsigraph.core.errors import ServerError
from wsigraph.core.progress import log, track
from wsigraph.graph.server.lock import exclusively
from wsigraph.graph.server.release import Jar

ATTEMPTS = 3
THREADS = 8
REMEDY = "check the network and run the command again, or name a mirror in WSIGRAPH_MAVEN_MIRROR"


def fetch(jars: list[Jar], folder: Path) -> None:
    """Download those of `jars` that are missing from `folder` or damaged there."""
    with exclusively(folder / "lock"):
        wanted = [jar for jar in jars if not _is_intact(jar, folder / jar.filename)]
        if not wanted:
            return
        staging = folder / "staging"
        try:
            _download_all(wanted, folder, staging)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def _is_intact(jar: Jar, path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == jar.sha256


def _download_all(jars: list[Jar], folder: Path, staging: Path) -> None:
    size = sum(jar.size for jar in jars)
    log.info("Downloading Neo4j (%.0f MB), which is needed only once.", size / 1e6)
    logging.getLogger("jgo").setLevel(logging.ERROR)  # it would repeat our errors as warnings
    abandoned = threading.Event()
    with (
        track(None, "Neo4j", total=size, unit="B", unit_scale=True) as bar,
        ThreadPoolExecutor(THREADS) as pool,
    ):

        def advance(count: int) -> None:
            if abandoned.is_set():
                raise CancelledError
            bar.update(count)

        try:
            jobs = [pool.submit(_download, jar, folder, staging, advance) for jar in jars]
            for job in as_completed(jobs):
                job.result()
        finally:  # an error or Ctrl-C does not wait for the other downloads
            abandoned.set()
            pool.shutdown(cancel_futures=True)


def _download(jar: Jar, folder: Path, staging: Path, advance: Callable[[int], None]) -> None:
    from jgo.maven import MavenContext, PythonResolver
    from requests import RequestException

    mirror = os.environ.get("WSIGRAPH_MAVEN_MIRROR", "").rstrip("/")
    maven = MavenContext(
        PythonResolver(progress_callback=lambda _name, _size: nullcontext(advance)),
        repo_cache=staging / jar.sha256[:16],
        local_repos=[],
        remote_repos={"mirror": mirror} if mirror else None,
    )
    group, name, version, *classifier = jar.coordinate.split(":")
    artifact = maven.project(group, name).at_version(version).artifact(*classifier)
    for _ in range(ATTEMPTS):
        advance(0)
        shutil.rmtree(maven.repo_cache, ignore_errors=True)  # jgo would trust a cut file
        try:
            draft = artifact.resolve()
        except RequestException:
            problem = "the connection failed"
        except RuntimeError:
            problem = f"it did not hand out {jar.coordinate}"
        else:
            if _is_intact(jar, draft):
                draft.replace(folder / jar.filename)
                return
            problem = f"{jar.coordinate} came with the wrong checksum"
    (repository,) = maven.remote_repos.values()
    host = urlsplit(repository).hostname or "the mirror"  # the whole URL may hold a password
    raise ServerError(f"Neo4j could not be downloaded from {host}, as {problem}; {REMEDY}.")
