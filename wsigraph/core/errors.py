"""Failures that the user can put right. Each message is one sentence that ends with the remedy."""


class WsigraphError(Exception):
    """The work could not be done: exit status 1. The message ends with the remedy.

    Example:
        >>> try:
        ...     SenseTagger.load("bank.inventory", ["bnak"])
        ... except WsigraphError as error:
        ...     print(error)
    """


class UsageError(WsigraphError, ValueError):
    """The call itself is wrong: exit status 2."""


class InputError(WsigraphError, ValueError):
    """A file or a text cannot be used."""


class NotFoundError(WsigraphError, LookupError):
    """The lemma, corpus, sense or instance is not there."""


class StaleError(WsigraphError):
    """The lemma has changed since the caller saw it."""


class ServerError(WsigraphError):
    """Neo4j cannot be fetched, started or reached."""
