"""What a person decided about a lemma. It speaks of instances and senses, never of a cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

NO_KEY = 0  # senses' keys begin at 1


class Claim(Struct, frozen=True, omit_defaults=True):
    """What was decided about one sense. A subsense has the key of its sense as `parent`.

    A `shaped` sense was made or merged by hand, so no cut may divide it. A `dissolved` subsense
    was merged into its sense, and its instances lie in no subsense. Any other that was merged away
    has the key of its `heir`.
    """

    name: str = ""
    definition: str = ""
    rank: int | None = None
    parent: int = NO_KEY
    shaped: bool = False
    dissolved: bool = False
    excluded: bool = False
    stability: float | None = None
    heir: int = NO_KEY


class Decisions(Struct, frozen=True, omit_defaults=True):
    """Claims by the sense's key, and all else by instance id.

    `members` is the evidence for the claims: the sense that each instance was in when a person
    decided about that sense. `examples` is true for a chosen instance and false for one rejected.
    A `taught` member is a pinned line or one that followed it, and new uses like it follow too.

    An edit holds only what it changes, with None for what it takes back.
    """

    claims: dict[int, Claim | None] = {}
    members: dict[str, int | None] = {}
    pinned: dict[str, bool | None] = {}
    excluded: dict[str, bool | None] = {}
    examples: dict[str, bool | None] = {}
    taught: dict[str, bool | None] = {}

    @classmethod
    def joined(cls, changes: Sequence["Decisions"]) -> "Decisions":
        """What holds after these changes, made in order."""
        fields = {}
        for name in cls.__struct_fields__:
            latest = {key: value for each in changes for key, value in getattr(each, name).items()}
            fields[name] = {key: value for key, value in latest.items() if value is not None}
        return cls(**fields)

    def since(self, earlier: "Decisions") -> "Decisions":
        """The change that leads from earlier decisions to these."""
        fields = {}
        for name in self.__struct_fields__:
            old, new = getattr(earlier, name), getattr(self, name)
            fields[name] = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
        return Decisions(**fields)

    def claim(self, key: int) -> Claim:
        """The claim on a sense, which is blank if nothing was decided about it."""
        return self.claims.get(key) or Claim()

    def top(self, key: int) -> int:
        """The sense that a claimed subsense is part of, and any other key unchanged."""
        return self.claim(key).parent or key

    def survivor(self, key: int) -> int:
        """The sense that this one was merged into, or itself."""
        heir = self.claim(key).heir
        return self.survivor(heir) if heir else key


class Edit(Struct, frozen=True):
    """One step that `undo` takes back."""

    description: str
    change: Decisions


@dataclass(frozen=True)
class History:
    """A lemma's edits, the oldest first. Those after the first `applied` were undone."""

    edits: tuple[Edit, ...] = ()
    applied: int = 0

    @cached_property
    def decisions(self) -> Decisions:
        """What holds now."""
        return Decisions.joined([edit.change for edit in self.edits[: self.applied]])

    def then(self, edit: Edit) -> "History":
        """The history after a further edit, which ends the chance to redo."""
        return History((*self.edits[: self.applied], edit), self.applied + 1)
