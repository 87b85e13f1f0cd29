"""What all tests share: a home of their own, a real Neo4j and a real browser."""

import os
import secrets
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from wsigraph.core import folders
from wsigraph.core.errors import ServerError
from wsigraph.graph.server import LocalServer, Login
from wsigraph.graph.server.config import Ports, write_config
from wsigraph.graph.server.release import chosen_release

SLOW_GROUPS = {"server", "test_tutorials", "test_all_or_nothing", "test_dask", "test_promises"}

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


def unavailable(reason):
    """CI must run every test; elsewhere a missing program only skips those that need it."""
    give_up = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
    give_up(reason)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file stays with one worker, as do all tests that start servers on the usual ports.

    The slowest groups go first, so that neither worker is left alone at the end.
    """
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    items.sort(key=lambda item: group_of(item) not in SLOW_GROUPS)


def group_of(item):
    return "server" if item.path.parent.name == "server" else item.path.stem


@pytest.fixture(scope="session", autouse=True)
def private_home():
    """Keep every test away from the user's database and indexes. Only downloads are shared."""
    with TemporaryDirectory(prefix="wsigraph ") as home, pytest.MonkeyPatch.context() as patch:
        own_cache = Path(home, "cache")
        own_cache.mkdir()
        for download in ("encoders", f"neo4j-{chosen_release().version}"):
            (own_cache / download).symlink_to(folders.cache(download))
        patch.setenv("WSIGRAPH_CACHE", str(own_cache))
        patch.setenv("WSIGRAPH_HOME", home)
        # These servers do too little to repay the optimising compiler. `make wheel` runs with it.
        patch.setenv("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        yield Path(home)
        LocalServer(Path(home)).stop()


@pytest.fixture(scope="session")
def local_server(private_home):
    """The running server of the tests' home, which is what a command finds without NEO4J_URI."""
    local = LocalServer(private_home)
    # Ports of its own, which no other test's server takes while this one restarts.
    first = 17_600 + 2 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    local.root.mkdir(mode=0o700, exist_ok=True)
    write_config(local.root, local.release, Ports(first, first + 1))
    try:
        local.start()
    except ServerError as error:
        unavailable(str(error))
    return local


@pytest.fixture(scope="session")
def server(request):
    """The Login of a Neo4j: in a container where Docker answers, else the local one."""
    if not docker_answers():
        yield request.getfixturevalue("local_server").start()
        return

    from docker.errors import DockerException
    from testcontainers.community.neo4j import Neo4jContainer

    release, password = chosen_release(), secrets.token_hex(16)
    container = Neo4jContainer(f"neo4j:{release.version}-community", password=password)
    for name, value in {"dbms.usage_report.enabled": "false", **release.settings}.items():
        container.with_env("NEO4J_" + name.replace("_", "__").replace(".", "_"), value)
    with ExitStack() as running:
        try:
            running.enter_context(container)
        except DockerException as error:
            unavailable(f"The Neo4j container did not start: {error}")
        yield Login(container.get_connection_url(), password=password)


def docker_answers():
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if not executable:
        unavailable("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=["--disable-quic"])


@pytest.fixture
def browser_page(chromium):
    """A Playwright page with no cookies or storage from other tests."""
    with chromium.new_context(viewport={"width": 1400, "height": 900}) as context:
        yield context.new_page()
