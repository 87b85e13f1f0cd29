"""The server's ports and its neo4j.conf: loopback only, a password, and no reports to anyone."""

import re
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from wsigraph.core.folders import replacing
from wsigraph.graph.server.release import Release

LOOPBACK = "127.0.0.1"
STYLE = Path(__file__).with_name("wsigraph.grass")


class Ports(NamedTuple):
    bolt: int = 7687
    http: int = 7474


def last_ports(root: Path) -> Ports:
    """The ports of the latest start, or Neo4j's usual ones."""
    try:
        text = (root / "conf" / "neo4j.conf").read_text(errors="replace")
    except FileNotFoundError:
        return Ports()
    found = re.findall(r"server\.(bolt|http)\.listen_address=.*:(\d+)", text)
    return Ports(**{name: int(port) for name, port in found})


def free_ports(preferred: Ports) -> Ports:
    """Each preferred port if it is free, else one that the system picks."""
    with ExitStack() as held:
        return Ports(*(held.enter_context(_bind(port)).getsockname()[1] for port in preferred))


def answers(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.5)
        return probe.connect_ex((LOOPBACK, port)) == 0


def _bind(port: int) -> socket.socket:
    # macOS would let us bind beside a program that listens on every address, so ask first.
    if not answers(port):
        with suppress(OSError):
            return socket.create_server((LOOPBACK, port))
    return socket.create_server((LOOPBACK, 0))


def write_config(root: Path, release: Release, ports: Ports) -> None:
    # Without this policy Browser loads analytics and fonts from the internet, telemetry or not.
    policy = (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
        "base-uri 'none'; object-src 'none'; frame-ancestors 'none'; "
        f"connect-src 'self' ws://localhost:{ports.bolt} ws://{LOOPBACK}:{ports.bolt}"
    )
    settings = {
        "server.default_listen_address": LOOPBACK,
        # Above this many relationships a node sorts them by type, which only slows an instance.
        "db.relationship_grouping_threshold": "500",
        "server.bolt.listen_address": f"{LOOPBACK}:{ports.bolt}",
        "server.http.listen_address": f"{LOOPBACK}:{ports.http}",
        "server.bolt.advertised_address": f"localhost:{ports.bolt}",
        "server.http.advertised_address": f"localhost:{ports.http}",
        "dbms.security.auth_enabled": "true",
        "dbms.security.http_static_content_security_policy_header": policy,
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "browser.post_connect_cmd": f"style http://localhost:{ports.http}/browser/{STYLE.name}",
        "server.memory.pagecache.size": "512m",
        "db.tx_log.preallocate": "false",
        # A full disk tears the log's last, unconfirmed commit. Set that aside, and start.
        "internal.dbms.tx_log.fail_on_corrupted_log_files": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",  # else a stop takes 10 s
        **release.settings,
    }
    lines = [f"{name}={value}\n" for name, value in settings.items()]
    (root / "conf").mkdir(exist_ok=True)
    with replacing(root / "conf" / "neo4j.conf") as draft:
        draft.write_text("# wsigraph writes this file anew at every start.\n" + "".join(lines))
