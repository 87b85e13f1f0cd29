"""Tagging many short texts, with the inventories and the model kept in memory."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock

from msgspec import Struct

from wsigraph.core.errors import NotFoundError
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_entry
from wsigraph.graph.steady import Revision, revision
from wsigraph.operations.selection import Selection
from wsigraph.operations.show import LemmaSummary
from wsigraph.operations.tag import Inventories, Line, TagRequest, saved_taggers, tag
from wsigraph.senses.neighbours import embed
from wsigraph.senses.tagger import Tagger

MOST_TAGGERS = 256  # of a database's lemmas

_one_at_a_time = Lock()  # each request uses all the cores


class TextsRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """Texts in which to tag some lemmas, or all. `corpus` says whose senses to use."""

    texts: list[str]
    lemmas: tuple[str, ...] = ()
    corpus: str | None = None


Chooser = Callable[[Selection], Inventories]


def tag_texts(choose: Chooser, request: TextsRequest) -> list[Line]:
    """A line for each use, in the order of the texts."""
    inventories = choose(Selection(request.lemmas, request.corpus))
    with _one_at_a_time:
        return list(tag(inventories, TagRequest(request.texts), lambda progress: None))


def stored_inventories(connection: Connection) -> Chooser:
    """The database's current senses. A lemma is read again only after it has changed."""

    @lru_cache(MOST_TAGGERS)
    def read(key: str, at: Revision | None) -> Tagger:
        return Tagger.of(read_entry(connection, key, hyperedges=False))

    def choose(selection: Selection) -> Inventories:
        stored = {each.lemma: each for each in selection.distinct(connection)}
        return Inventories(
            {lemma: each.variants for lemma, each in stored.items()},
            {each.language for each in stored.values()},
            lambda lemma: read(stored[lemma].key, revision(connection, stored[lemma].key)),
        )

    return choose


class SavedInventories:
    """The inventories of a file, with their models loaded."""

    def __init__(self, path: Path) -> None:
        self._name = path.name
        self._taggers = {tagger.lemma: tagger for tagger in saved_taggers(path)}
        _warm_up(list(self._taggers.values())[:1])

    def lemmas(self) -> list[LemmaSummary]:
        """What the file holds. It does not know the corpus, so the file's name stands for that."""
        return [
            LemmaSummary(str(lemma), self._name, size, size, len(tagger.senses), None)
            for lemma, tagger in self._taggers.items()
            for size in [len(tagger.memberships)]
        ]

    def choose(self, selection: Selection) -> Inventories:
        """Those of some lemmas, or all."""
        wanted = [Lemma.parse(each) for each in selection.lemmas] or list(self._taggers)
        if missing := [str(lemma) for lemma in wanted if lemma not in self._taggers]:
            raise NotFoundError(f"{self._name} has no {', '.join(missing)}; see its lemmas.")
        return Inventories.of([self._taggers[lemma] for lemma in wanted])


def _warm_up(taggers: Sequence[Tagger]) -> None:
    targets = [Target(each.lemma, [Instance.glossing(each.lemma.text, "")], 1) for each in taggers]
    embed([each.exemplars for each in taggers], targets)
