"""Edits of what an entry says about its senses. They move no instance."""

from msgspec import Struct

from wsigraph.core.decisions import NO_KEY
from wsigraph.core.errors import UsageError
from wsigraph.core.inventory import SenseName
from wsigraph.senses.editing.draft import Draft

MAX_DEFINITION = 5000


class Rename(Struct, frozen=True, tag="rename"):
    """Give a sense a name."""

    sense: SenseName
    to: str

    def apply(self, draft: Draft) -> str:
        sense = draft.find(self.sense)
        name = draft.free_name(self.to, sense.key)
        draft.revise(sense.key, name=name)
        return f"rename {sense.label} to {name}"


class Define(Struct, frozen=True, tag="define"):
    """Give a sense a definition, or with an empty text take it away."""

    sense: SenseName
    definition: str

    def apply(self, draft: Draft) -> str:
        sense, definition = draft.find(self.sense), " ".join(self.definition.split())
        if len(definition) > MAX_DEFINITION:
            raise UsageError(f"A definition has up to {MAX_DEFINITION:,} characters; shorten it.")
        draft.revise(sense.key, definition=definition)
        return f"define {sense.label}"


class Order(Struct, frozen=True, tag="order"):
    """Put some senses, or some subsenses of one sense, first and in this order."""

    senses: tuple[SenseName, ...]

    def apply(self, draft: Draft) -> str:
        first = list(dict.fromkeys(map(draft.find, self.senses)))
        parents = {draft.parent(sense.key) for sense in first}
        if len(parents) != 1:
            raise UsageError("Name the senses to put first, or the subsenses of one sense.")
        [parent], senses = parents, draft.entry.inventory.senses
        if parent != NO_KEY:
            [senses] = [sense.subsenses for sense in senses if sense.key == parent]
        ordered = [each for each in senses if draft.decisions.claim(each.key).rank is not None]
        for rank, sense in enumerate(dict.fromkeys([*first, *ordered])):
            draft.revise(sense.key, rank=rank)
        return f"order {', '.join(sense.label for sense in first)}"
