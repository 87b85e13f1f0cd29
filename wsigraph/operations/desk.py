"""Lemmas that stay in memory between requests, for as long as the graph has not changed them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from threading import Lock

from wsigraph.core.entry import Entry
from wsigraph.core.errors import StaleError
from wsigraph.core.settings import Choices
from wsigraph.export.report.figures import Map, map_of
from wsigraph.export.report.sheet import Sheet, sheet_of
from wsigraph.export.report.text import text_digest
from wsigraph.graph.catalog import StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import Stored, read_stored, with_instances
from wsigraph.graph.steady import revision
from wsigraph.operations.cut import recut
from wsigraph.operations.revise import store_if_current
from wsigraph.operations.selection import Selection
from wsigraph.senses.neighbours import Exemplars

MOST_OPEN = 6  # lemmas


class Opened:
    """One state of a lemma. It never changes, so a slow reader needs no lock."""

    def __init__(self, listed: StoredLemma, stored: Stored, text: str) -> None:
        self.listed, self.stored, self.text = listed, stored, text
        self.entry = with_instances(stored.entry)
        self._trial: tuple[float, Entry] | None = None

    @cached_property
    def exemplars(self) -> Exemplars:
        """The instances as points."""
        return Exemplars.of(self.entry)

    def sheet(self, entry: Entry | None = None) -> Sheet:
        """The senses, or those of an entry that is on trial."""
        return sheet_of(entry or self.entry, self.text, self.stored.revision)

    def cut_at(self, granularity: float) -> Entry:
        """The entry under another cut. The last is remembered, as it may be kept next."""
        trial = self._trial
        if not trial or trial[0] != granularity:
            trial = self._trial = granularity, recut(self.entry, Choices(granularity=granularity))
        return trial[1]


class _Place:
    """Where one lemma lies on the desk."""

    def __init__(self) -> None:
        self.opened: Opened | None = None
        self.map: Map | None = None
        self.turn, self.drawing = Lock(), Lock()


class Desk:
    """The lemmas last used. Any thread may ask for them."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._place = lru_cache(MOST_OPEN)(lambda key: _Place())

    def open(self, selection: Selection, reread: bool = False) -> Opened:
        """A lemma as it is now. A change made in Cypher shows only if it is `reread`."""
        with self._turn(selection, reread) as opened:
            return opened

    @contextmanager
    def changing(self, selection: Selection, seen: str) -> Iterator[Opened]:
        """The turn to `store` a change to a lemma, if it is still at the revision `seen`."""
        with self._turn(selection) as opened:
            if opened.stored.revision != seen:
                raise _stale(opened)
            yield opened

    def store(self, opened: Opened, entry: Entry) -> Opened:
        """Write what was made of an opened lemma, unless another writer has changed it since."""
        stored = store_if_current(self.connection, opened.listed.key, opened.stored, entry)
        if not stored:
            raise _stale(opened)
        changed = Opened(opened.listed, stored, opened.text)
        self._place(opened.listed.key).opened = changed
        return changed

    def map(self, selection: Selection) -> Map:
        """A lemma's map, which stays as it is through every edit and cut."""
        opened = self.open(selection)
        place = self._place(opened.listed.key)
        with place.drawing:
            if not place.map or place.map.text != opened.text:
                place.map = map_of(opened.entry, opened.text)
            return place.map

    @contextmanager
    def _turn(self, selection: Selection, reread: bool = False) -> Iterator[Opened]:
        [listed] = selection.clustered(self.connection)
        place = self._place(listed.key)
        with place.turn:
            now, opened = revision(self.connection, listed.key), place.opened
            if reread or not opened or not now or now.name != opened.stored.revision:
                stored = read_stored(self.connection, listed.key)
                opened = place.opened = Opened(listed, stored, text_digest(stored.entry))
            yield opened


def _stale(opened: Opened) -> StaleError:
    return StaleError(
        f"{opened.entry.lemma} was changed elsewhere since you saw it; look again, and repeat the "
        "edit if it still holds."
    )
