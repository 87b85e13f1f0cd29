"""The Neo4j releases that wsigraph can run, each pinned by a lock list in `locks/`."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from wsigraph.core.errors import UsageError


@dataclass(frozen=True)
class Jar:
    sha256: str
    size: int
    coordinate: str  # group:name:version[:classifier]

    @property
    def filename(self) -> str:
        return self.coordinate.replace(":", "-") + ".jar"

    @property
    def path(self) -> str:
        """Where a Maven repository keeps it."""
        group, name, version, *classifier = self.coordinate.split(":")
        stem = "-".join([name, version, *classifier])
        return f"{group.replace('.', '/')}/{name}/{version}/{stem}.jar"


@dataclass(frozen=True)
class Release:
    version: str
    main_class: str
    settings: dict[str, str] = field(default_factory=dict)  # those that only this release knows

    def jars(self) -> list[Jar]:
        lock = Path(__file__).with_name("locks") / f"{self.version}.txt"
        rows = map(str.split, lock.read_text().splitlines())
        return [Jar(sha256, int(size), coordinate) for sha256, size, coordinate in rows]


LONG_TERM = Release("5.26.30", "org.neo4j.server.CommunityEntryPoint")
CURRENT = Release(
    "2026.08.1",
    "org.neo4j.server.Neo4jCommunity",
    # Left on, these announce the server to the local network.
    {"dbms.fleet_manager.enabled": "false", "server.fleet_discovery.enabled": "false"},
)


def chosen_release() -> Release:
    releases = {release.version: release for release in (LONG_TERM, CURRENT)}
    version = os.environ.get("WSIGRAPH_NEO4J_VERSION") or LONG_TERM.version
    if version not in releases:
        raise UsageError(
            f"There is no pinned Neo4j {version}; "
            f"set WSIGRAPH_NEO4J_VERSION to {' or '.join(releases)}, or unset it."
        )
    return releases[version]
