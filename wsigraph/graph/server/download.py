"""Fetching jars from a Maven repository into the cache, each checked against its lock list."""

import hashlib
import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import TYPE_CHECKING

from wsigraph.core.errors import ServerError
from wsigraph.core.folders import replacing
from wsigraph.core.progress import log, track
from wsigraph.graph.server.lock import exclusively
from wsigraph.graph.server.release import Jar

if TYPE_CHECKING:
    from httpx2 import Client

ATTEMPTS = 3
SILENT_SECONDS = 60
THREADS = 8
REMEDY = "check the network and run the command again, or name a mirror in WSIGRAPH_MAVEN_MIRROR"


def fetch(jars: list[Jar], folder: Path) -> None:
    """Download those of `jars` that are missing from `folder` or damaged there."""
    with exclusively(folder / "lock"):
        wanted = [jar for jar in jars if not _is_intact(jar, folder / jar.filename)]
        if wanted:
            _download_all(wanted, folder)


def _is_intact(jar: Jar, path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == jar.sha256


def _download_all(jars: list[Jar], folder: Path) -> None:
    size = sum(jar.size for jar in jars)
    log.info("Downloading Neo4j (%.0f MB), which is needed only once.", size / 1e6)
    abandoned = threading.Event()
    with (
        track(None, "Neo4j", total=size, unit="B", unit_scale=True) as bar,
        _repository() as repository,
        ThreadPoolExecutor(THREADS) as pool,
    ):

        def advance(count: int) -> None:
            if abandoned.is_set():
                raise CancelledError
            bar.update(count)

        try:
            jobs = [pool.submit(_download, repository, jar, folder, advance) for jar in jars]
            for job in as_completed(jobs):
                job.result()
        finally:  # an error or Ctrl-C does not wait for the other downloads
            abandoned.set()
            pool.shutdown(cancel_futures=True)


def _repository() -> "Client":
    """The client that fetches the models too, so that one proxy and one certificate serve both."""
    import httpx2
    from jgo.constants import MAVEN_CENTRAL_URL

    address = os.environ.get("WSIGRAPH_MAVEN_MIRROR") or MAVEN_CENTRAL_URL
    try:
        return httpx2.Client(base_url=address, timeout=SILENT_SECONDS, follow_redirects=True)
    except (ValueError, httpx2.InvalidURL):
        raise ServerError(
            "Neo4j could not be downloaded, as the address of the proxy or the mirror is not "
            "usable; give an http, https or socks5 proxy, and check WSIGRAPH_MAVEN_MIRROR."
        ) from None


def _download(repository: "Client", jar: Jar, folder: Path, advance: Callable[[int], None]) -> None:
    import httpx2

    for _ in range(ATTEMPTS):
        advance(0)
        try:
            content = _content(repository, jar, advance)
        except httpx2.HTTPStatusError:
            problem = f"it did not hand out {jar.coordinate}"
        except httpx2.HTTPError:
            problem = "the connection failed"
        else:
            if hashlib.sha256(content).hexdigest() == jar.sha256:
                with replacing(folder / jar.filename) as draft:
                    draft.write_bytes(content)
                return
            problem = f"{jar.coordinate} came with the wrong checksum"
    host = repository.base_url.host or "the mirror"  # the whole URL may hold a password
    raise ServerError(f"Neo4j could not be downloaded from {host}, as {problem}; {REMEDY}.")


def _content(repository: "Client", jar: Jar, advance: Callable[[int], None]) -> bytearray:
    content = bytearray()
    with repository.stream("GET", jar.path) as response:
        for chunk in response.raise_for_status().iter_bytes():
            content += chunk
            advance(len(chunk))
            if len(content) > jar.size:
                break
    return content
