"""The edits that SenseGraph offers."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from wsigraph.api import frames
from wsigraph.api.keywords import listed
from wsigraph.core.errors import UsageError
from wsigraph.core.inventory import SenseName
from wsigraph.core.progress import log
from wsigraph.graph.connection import Connection
from wsigraph.operations.edit import EditRequest, edit
from wsigraph.operations.selection import Selection
from wsigraph.senses.editing.lines import Example, Exclude, Lines, Move, Restore
from wsigraph.senses.editing.shaping import Demote, Merge, Promote, Split
from wsigraph.senses.editing.steps import Redo, Step, Undo
from wsigraph.senses.editing.wording import Define, Order, Rename
from wsigraph.senses.filters import Filters

Ids = str | Iterable[str] | None


class Editing:
    """Each method returns the senses as they are afterwards.

    A sense or subsense is given by its id, its label (2, "2a") or its name.
    """

    _connection: Connection

    def rename(
        self, lemma: str, sense: SenseName, to: str, *, name: str | None = None
    ) -> pd.DataFrame:
        """Give a sense a name."""
        return self._edit(lemma, name, Rename(sense, to))

    def define(
        self, lemma: str, sense: SenseName, definition: str, *, name: str | None = None
    ) -> pd.DataFrame:
        """Give a sense a definition. An empty one takes it away."""
        return self._edit(lemma, name, Define(sense, definition))

    def order(self, lemma: str, *senses: SenseName, name: str | None = None) -> pd.DataFrame:
        """Put these senses, or these subsenses of one sense, first and in this order."""
        return self._edit(lemma, name, Order(senses))

    def merge(self, lemma: str, *senses: SenseName, name: str | None = None) -> pd.DataFrame:
        """Unite senses under the first one's id."""
        return self._edit(lemma, name, Merge(senses))

    def split(
        self, lemma: str, sense: SenseName, parts: int = 2, *, name: str | None = None
    ) -> pd.DataFrame:
        """Divide one sense, and leave the others alone."""
        return self._edit(lemma, name, Split(sense, parts))

    def promote(self, lemma: str, subsense: SenseName, *, name: str | None = None) -> pd.DataFrame:
        """Make a subsense a sense."""
        return self._edit(lemma, name, Promote(subsense))

    def demote(
        self, lemma: str, sense: SenseName, under: SenseName, *, name: str | None = None
    ) -> pd.DataFrame:
        """Make a sense a subsense of the sense `under`."""
        return self._edit(lemma, name, Demote(sense, under))

    def move(
        self,
        lemma: str,
        instances: Ids,
        sense: SenseName,
        *,
        new: bool = False,
        only: bool = False,
        name: str | None = None,
        from_sense: SenseName | None = None,
        **filters: Any,
    ) -> pd.DataFrame:
        """Pin instances to a sense, or with `new` to a new sense of that name.

        They are given by id, or are those that pass the filters of `instances`, of which `sense`
        is here called `from_sense`. The uses that are like them follow, unless `only` is true, and
        `attrs["followers"]` has their ids.
        """
        lines = _lines(instances, Filters(sense=from_sense, **filters))
        return self._edit(lemma, name, Move(lines, sense, new, only))

    def exclude(
        self,
        lemma: str,
        instances: Ids = None,
        *,
        restore: bool = False,
        name: str | None = None,
        **filters: Any,
    ) -> pd.DataFrame:
        """Leave instances out, by id or by the filters of `instances`.

        With `restore`, bring excluded ones back: all of them, if none is chosen.
        """
        lines = _lines(instances, Filters(**filters))
        return self._edit(lemma, name, Restore(lines) if restore else Exclude(lines))

    def example(
        self, lemma: str, instances: Ids, *, reject: bool = False, name: str | None = None
    ) -> pd.DataFrame:
        """Choose instances as examples of their senses, or with `reject` never show them."""
        return self._edit(lemma, name, Example(listed(instances), reject))

    def undo(self, lemma: str, *, name: str | None = None) -> pd.DataFrame:
        """Take back the last edit. Cuts and loads since then stay."""
        return self._edit(lemma, name, Undo())

    def redo(self, lemma: str, *, name: str | None = None) -> pd.DataFrame:
        """Make the edit that was last undone again."""
        return self._edit(lemma, name, Redo())

    def _edit(self, lemma: str, name: str | None, step: Step) -> pd.DataFrame:
        edited = edit(self._connection, EditRequest(Selection((lemma,), name), step))
        log.info("Done: %s.", edited.description)
        senses = frames.of_senses([edited.inventory])
        senses.attrs["followers"] = edited.followers
        return senses


def _lines(instances: Ids, filters: Filters) -> Lines:
    """An empty list of ids must not come to mean all that pass the filters."""
    ids = listed(instances)
    if instances is not None and not ids:
        raise UsageError("The list of instances is empty; name some, or pass None and filters.")
    return Lines(ids, filters)
