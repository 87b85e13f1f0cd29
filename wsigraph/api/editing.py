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
    """Each method returns the senses as they are afterwards."""

    _connection: Connection

    def rename(
        self, lemma: str, sense: SenseName, to: str, *, name: str | None = None
    ) -> pd.DataFrame:
        """Give a sense a name.

        Args:
            lemma: The word.
            sense: A sense or subsense.
            to: The name.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.rename("bank", 2, "river side")
        """
        return self._edit(lemma, name, Rename(sense, to))

    def define(
        self, lemma: str, sense: SenseName, definition: str, *, name: str | None = None
    ) -> pd.DataFrame:
        """Give a sense a definition.

        Args:
            lemma: The word.
            sense: A sense or subsense.
            definition: The text. An empty one takes the definition away.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.define("bank", "river side", "the land along a river")
        """
        return self._edit(lemma, name, Define(sense, definition))

    def order(self, lemma: str, *senses: SenseName, name: str | None = None) -> pd.DataFrame:
        """Put some senses first.

        Args:
            lemma: The word.
            *senses: Senses, or subsenses of one sense, in their new order.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.order("bank", 2, 1)
        """
        return self._edit(lemma, name, Order(senses))

    def merge(self, lemma: str, *senses: SenseName, name: str | None = None) -> pd.DataFrame:
        """Unite senses.

        Args:
            lemma: The word.
            *senses: Two or more. The first one's id stays.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.merge("bank", 1, 2)
        """
        return self._edit(lemma, name, Merge(senses))

    def split(
        self, lemma: str, sense: SenseName, parts: int = 2, *, name: str | None = None
    ) -> pd.DataFrame:
        """Divide one sense, and leave the others alone.

        Args:
            lemma: The word.
            sense: A sense or subsense.
            parts: Into how many.
            name: The corpus, if a lemma is in several.

        Example:
            >>> senses = graph.split("bank", 1)
        """
        return self._edit(lemma, name, Split(sense, parts))

    def demote(
        self, lemma: str, sense: SenseName, under: SenseName, *, name: str | None = None
    ) -> pd.DataFrame:
        """Make a sense a subsense.

        Args:
            lemma: The word.
            sense: The sense.
            under: The sense that it becomes a part of.
            name: The corpus, if a lemma is in several.

        Example:
            >>> senses = graph.demote("bank", senses.id[1], under=senses.id[0])
        """
        return self._edit(lemma, name, Demote(sense, under))

    def promote(self, lemma: str, subsense: SenseName, *, name: str | None = None) -> pd.DataFrame:
        """Make a subsense a sense.

        Args:
            lemma: The word.
            subsense: The subsense.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.promote("bank", senses.subsenses[0][-1]["id"])
        """
        return self._edit(lemma, name, Promote(subsense))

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
        """Pin instances to a sense. Uses like them follow, and `attrs["followers"]` has their ids.

        Args:
            lemma: The word.
            instances: One id or several, or None for those that pass the filters.
            sense: Where they go.
            new: Whether `sense` is the name of a sense to be made.
            only: Whether to move these alone.
            name: The corpus, if a lemma is in several.
            from_sense: A filter: the sense that they are in.
            **filters: Those of `instances`.

        Example:
            >>> graph.move("bank", lines.id[:2], "data bank", new=True)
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
        """Leave instances out of the shares, the exports and tagging.

        Args:
            lemma: The word.
            instances: One id or several, or None for those that pass the filters.
            restore: Whether to bring excluded ones back instead: all of them, if none is chosen.
            name: The corpus, if a lemma is in several.
            **filters: `sense`, and those of `instances`.

        Example:
            >>> graph.exclude("bank", lines.id[2])
        """
        lines = _lines(instances, Filters(**filters))
        return self._edit(lemma, name, Restore(lines) if restore else Exclude(lines))

    def example(
        self, lemma: str, instances: Ids, *, reject: bool = False, name: str | None = None
    ) -> pd.DataFrame:
        """Choose instances as examples of their senses.

        Args:
            lemma: The word.
            instances: One id or several.
            reject: Whether they are never to be examples instead.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.example("bank", lines.id[3])
        """
        return self._edit(lemma, name, Example(listed(instances), reject))

    def undo(self, lemma: str, *, name: str | None = None) -> pd.DataFrame:
        """Take back the last edit. Cuts and loads since then stay.

        Args:
            lemma: The word.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.undo("bank")
        """
        return self._edit(lemma, name, Undo())

    def redo(self, lemma: str, *, name: str | None = None) -> pd.DataFrame:
        """Make the edit that was last undone again.

        Args:
            lemma: The word.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.redo("bank")
        """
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
