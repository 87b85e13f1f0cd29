"""A connection to Neo4j, whose failures are put in the user's terms."""

import logging
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Self

import neo4j
from neo4j import exceptions

from wsigraph import cypher
from wsigraph.core.entry import require_format
from wsigraph.core.errors import ServerError, UsageError
from wsigraph.graph.server import LocalServer, Login

ANSWER_SECONDS = 3
# What a full disk leads to, first in the writer and then in every later command.
OFFLINE = ("TransactionLogError", "TransactionStartFailed", "DatabaseUnavailable")

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its failures are raised as well


class DeadlockError(ServerError):
    """Neo4j rolled the transaction back, so that another could go on."""


class RefusedError(ServerError):
    """Neo4j answered, but would not or could not run the statement."""


class _UnprintedList(list[Any]):
    def __repr__(self) -> str:
        return "[...]"


class _UnprintedMap(dict[str, Any]):
    def __repr__(self) -> str:
        return "{...}"


def _unprinted(value: Any) -> Any:
    """The driver prints every parameter for its log, even when the log is off."""
    if type(value) is list:
        return _UnprintedList(value)
    return _UnprintedMap(value) if type(value) is dict else value


class Transaction:
    """Runs the statements of `cypher/` by name."""

    def __init__(self, runner: neo4j.Transaction | neo4j.Session) -> None:
        self._runner = runner

    def __call__(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        quiet = {key: _unprinted(value) for key, value in parameters.items()}
        return list(self._runner.run(cypher.statement(name), quiet))


class Connection:
    """The server that the arguments or the NEO4J_ variables name, or else the local one."""

    def __init__(
        self,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
    ) -> None:
        self._given: Login | None = None
        if uri := uri or os.environ.get("NEO4J_URI"):
            if "@" in uri:
                raise UsageError("Take the login out of the Neo4j address; set NEO4J_PASSWORD.")
            self._given = Login(
                uri=uri,
                username=username or os.environ.get("NEO4J_USERNAME") or "neo4j",
                password=password or os.environ.get("NEO4J_PASSWORD", ""),
                database=database or os.environ.get("NEO4J_DATABASE") or None,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def is_local(self) -> bool:
        return self._given is None

    @cached_property
    def login(self) -> Login:
        return self._given or LocalServer().start()

    def warm_up(self) -> bool:
        """Launch the local server if it is down, and say whether there is time for other work."""
        if booting := self.is_local and not LocalServer().status().running:
            LocalServer().start(wait=False)
        return booting

    @cached_property
    def _driver(self) -> neo4j.Driver:
        seconds = 60 if self.is_local else ANSWER_SECONDS  # a cold local server is slow but there
        driver = neo4j.GraphDatabase.driver(
            self.login.uri,
            auth=(self.login.username, self.login.password),
            connection_timeout=seconds,
            connection_acquisition_timeout=seconds,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        try:
            self._check(driver)
        except BaseException:
            driver.close()
            raise
        return driver

    def _check(self, driver: neo4j.Driver) -> None:
        database = self.login.database
        with driver.session(database=database, default_access_mode=neo4j.READ_ACCESS) as session:
            result = session.run(cypher.statement("read/format"))
            for record in result:
                require_format(record["format"], f"The graph at {self.login.uri}")
            server = result.consume().server
        if server.protocol_version < (5, 8):  # the Bolt version that came with Neo4j 5.26
            raise ServerError(f"{self.login.uri} runs {server.agent}; use Neo4j 5.26 or later.")

    def format(self) -> int | None:
        """The graph's format, or None if wsigraph has never written here."""
        return next((record["format"] for record in self.read("read/format")), None)

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        login = self.login  # another thread may close the connection
        try:
            # With bookmarks, a cluster's reader waits until it has this connection's last write.
            driver = self._driver
            options["bookmark_manager"] = driver.execute_query_bookmark_manager
            with driver.session(database=login.database, **options) as session:
                yield session
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            explained = self._explained(error, login)
            if isinstance(error, exceptions.DriverError) or "Bookmark" in (error.code or ""):
                self.close()  # the next call connects anew, and restarts a local server
            raise explained from error

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """One statement that changes nothing, and so needs no right to write."""
        with self.session(fetch_size=-1, default_access_mode=neo4j.READ_ACCESS) as session:
            return Transaction(session)(name, **parameters)

    def run_retrying(self, name: str, /, **parameters: Any) -> None:
        """A write that is safe to repeat, and that another client may be making at this moment."""
        with self.session() as session:
            session.execute_write(lambda run: run.run(cypher.statement(name), parameters).consume())

    @contextmanager
    def transaction(self, commit: bool = True) -> Iterator[Transaction]:
        """Never retried: after a lost connection, a writer no longer holds its lock."""
        with self.session(fetch_size=-1) as session:
            transaction = session.begin_transaction()
            yield Transaction(transaction)
            if commit:
                transaction.commit()

    def close(self) -> None:
        self.__dict__.pop("login", None)
        if driver := self.__dict__.pop("_driver", None):
            driver.close()

    def _explained(self, error: Exception, login: Login) -> Exception:
        uri, code = login.uri, getattr(error, "code", None) or ""
        message = str(getattr(error, "message", None) or error).splitlines()[0].rstrip(".")
        if code.endswith(("Unauthorized", "AuthenticationRateLimit")):
            reset = f"delete {LocalServer().root / 'password'} to have a new password set"
            remedy = reset if self.is_local else "check NEO4J_PASSWORD"
            return ServerError(f"Neo4j at {uri} refused the login of {login.username}; {remedy}.")
        if self.is_local and code.endswith(OFFLINE):
            return ServerError(
                "The local database went offline; check the free disk space, "
                "run `wsigraph db stop` and try again."
            )
        if code.endswith(
            ("Forbidden", "ForbiddenOnReadOnlyDatabase", "WriteOnReadOnlyAccessDatabase")
        ):
            return ServerError(
                f"Neo4j at {uri} lets {login.username} only read; use another login."
            )
        if code.endswith("DatabaseNotFound"):
            wanted = f"database {login.database}" if login.database else "home database"
            return ServerError(f"Neo4j at {uri} has no {wanted}; name one in NEO4J_DATABASE.")
        if code.endswith("DeadlockDetected"):
            return DeadlockError("Another client was changing the same nodes; try again.")
        if code.endswith("AccessMode"):
            return UsageError("This query would change the database; add `write=True` to let it.")
        if isinstance(error, exceptions.ConfigurationError):
            return UsageError(f"{uri!r} is not a Neo4j address; write it as bolt://HOST:7687.")
        if failure := _tls_failure(error):
            return _not_secured(uri, failure)
        if isinstance(error, exceptions.DriverError):
            remedy = "run the command again" if self.is_local else "start it or check NEO4J_URI"
            return ServerError(f"Neo4j at {uri} does not answer; {remedy}.")
        return RefusedError(f"Neo4j at {uri} says: {message}.")


def _tls_failure(error: BaseException | None) -> BaseException | None:
    """What broke a TLS handshake, if that is among an error's causes."""
    if error is None:
        return None
    if type(error).__name__ == "BoltSecurityError":  # the driver does not export the class
        return error.__cause__ or error
    causes = [*getattr(error, "exceptions", ()), error.__cause__]
    return next(filter(None, map(_tls_failure, causes)), None)


def _not_secured(uri: str, failure: BaseException) -> ServerError:
    if isinstance(failure, ssl.SSLCertVerificationError):
        return ServerError(
            f"The certificate of Neo4j at {uri} is not trusted "
            f"({failure.verify_message.rstrip('.')}); name its authority's file in SSL_CERT_FILE, "
            "or write +ssc for +s in the address to accept any certificate."
        )
    return ServerError(
        f"Neo4j at {uri} did not complete a TLS handshake; "
        "if it does not encrypt, take +s or +ssc out of the address."
    )
