"""Following senses over time, or over any field of the documents."""

from functools import partial
from typing import NamedTuple

import pandas as pd
from msgspec import Struct

from wsigraph.core import workers
from wsigraph.core.census import Census, senses_digest
from wsigraph.core.counts import YEAR
from wsigraph.core.entry import FORMAT
from wsigraph.core.errors import ServerError, UsageError, WsigraphError
from wsigraph.core.progress import Listener, log, reporting
from wsigraph.graph import catalog
from wsigraph.graph.censuses import read_census, write_census
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_stored, with_instances
from wsigraph.operations.selection import Selection, entries
from wsigraph.senses import timeline
from wsigraph.senses.change import Comparison
from wsigraph.senses.frequencies import is_sample


class Effort(Struct, frozen=True):
    """How much of the corpus is labelled: by default, enough for first and last attestations.

    With `exact` it is every use, and with `quick` none.
    """

    exact: bool = False
    quick: bool = False
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.exact and self.quick:
            raise UsageError("`exact=True` labels every use, and `quick=True` none; give one.")


class SharesRequest(Struct, frozen=True):
    """One lemma's shares by period or field: of its senses, or with `subsenses` of its leaves."""

    selection: Selection
    by: str = YEAR
    period: int | None = None
    subsenses: bool = False
    effort: Effort = Effort()


class ChangeRequest(Struct, frozen=True):
    """Lemmas on two sides. A ranking reads only their samples."""

    selection: Selection
    comparison: Comparison = Comparison()
    effort: Effort = Effort()


class Timeline(NamedTuple):
    """There are `changes` only over time, or between two values that were named."""

    shares: pd.DataFrame
    changes: pd.DataFrame | None


def shares(
    connection: Connection, request: SharesRequest, progress: Listener | None = None
) -> pd.DataFrame:
    """Each sense's share and frequency in each period or value, with counts and intervals."""
    with reporting(progress):
        return _Subject(connection, request.selection).shares(request, dates=False)[0]


def changes(
    connection: Connection, request: ChangeRequest, progress: Listener | None = None
) -> pd.DataFrame:
    """Each sense's first and last use, and whether it was gained or lost."""
    subject = _Subject(connection, request.selection)
    timeline.note_missing(subject.entry, request.comparison.by)
    with reporting(progress):
        census = subject.census(request.effort, dates=request.comparison.by == YEAR)
    return timeline.changes(subject.entry, request.comparison, census)


def follow(connection: Connection, request: SharesRequest, comparison: Comparison) -> Timeline:
    """Both tables, from one reading of the lemma."""
    subject = _Subject(connection, request.selection)
    is_over_time = request.by == YEAR
    table, census = subject.shares(request, dates=is_over_time)
    if not (is_over_time or comparison.between or comparison.split is not None):
        return Timeline(table, None)
    return Timeline(table, timeline.changes(subject.entry, comparison, census))


def rank(
    connection: Connection, request: ChangeRequest, progress: Listener | None = None
) -> pd.DataFrame:
    """Lemmas by how much their senses' shares changed."""
    if request.effort.exact:
        raise UsageError("`exact=True` is for one lemma; a ranking compares the samples.")
    with reporting(progress):
        stored = request.selection.distinct(connection)
        return timeline.ranking(entries(connection, stored), request.comparison)


class _Subject:
    """One stored lemma, and the way to its census."""

    def __init__(self, connection: Connection, selection: Selection) -> None:
        self._connection = connection
        [self._listed] = selection.clustered(connection)
        self._stored = read_stored(connection, self._listed.key, hyperedges=False)
        entry = with_instances(self._stored.entry)
        self.entry = entry.with_current(entry.inventory.attested())  # the excluded still count

    def shares(self, request: SharesRequest, dates: bool) -> tuple[pd.DataFrame, Census | None]:
        """The table, and the census that it rests on."""
        tabulate = partial(
            timeline.shares, self.entry, request.by, request.period, subsenses=request.subsenses
        )
        table = tabulate()  # a wrong call is refused before any slow work
        timeline.note_missing(self.entry, request.by)
        census = self.census(request.effort, dates)
        return tabulate(census) if census else table, census

    def census(self, effort: Effort, dates: bool) -> Census | None:
        """The stored census if it will do, or else a new one if the sample will not."""
        census = read_census(self._connection, self._listed.key, senses_digest(self.entry))
        if effort.exact:
            return census if census and census.uses is not None else self._taken(effort)
        if census or effort.quick or not (dates and is_sample(self.entry)):
            return census
        try:
            return self._taken(effort)
        except ServerError:
            raise
        except WsigraphError as error:
            log.warning("%s Attestations are those of the sample.", error)
            return None

    def _taken(self, effort: Effort) -> Census:
        from wsigraph.loaders.opened import reopen
        from wsigraph.operations.census import Enumerator

        corpora = {corpus.key: corpus for corpus in catalog.corpora(self._connection)}
        enumerator = Enumerator(self.entry, reopen(corpora[self._listed.corpus_key]))
        with workers.on(effort.scheduler):
            census = enumerator.everything() if effort.exact else enumerator.ends()
        if self._connection.format() == FORMAT:  # a command that only reads migrates nothing
            try:
                write_census(self._connection, self._listed.key, self._stored, census)
            except ServerError as error:
                log.warning("These figures are not stored. %s", error)
        return census
