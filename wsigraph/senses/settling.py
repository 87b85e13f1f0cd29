"""An inventory's finishing: rounded weights, and evidence for each sense."""

from dataclasses import replace
from textwrap import shorten

import msgspec
import numpy as np

from wsigraph.core.entry import Entry
from wsigraph.core.inventory import NONE, Inventory, Sense, flattened
from wsigraph.senses.evidence.describe import Evidence, Group, describe

DIGITS = 4
EXAMPLES = 10
NAME_LENGTH = 40


def settled(entry: Entry, inventory: Inventory) -> Inventory:
    """The inventory with its weights rounded and its evidence renewed. A person's names stay."""
    weights = inventory.memberships.copy()
    included = inventory.labels != NONE
    weights[included] = rounded(weights[included])
    inventory = replace(inventory, memberships=weights)

    every, groups = flattened(inventory.senses), _groups(entry, inventory)
    row = {each: at for at, each in enumerate(entry.ids)}
    chosen = [each for each, is_chosen in inventory.examples.items() if is_chosen]
    taken = {sense.name.casefold() for sense in every if sense.named}
    found = iter(describe(entry, [group for group in groups if group.inside.any()]))
    described = {}
    for sense, group in zip(every, groups, strict=True):
        evidence = next(found) if group.inside.any() else _unattested(sense)
        listed_name = [sense.name] if sense.entry and sense.name else []
        free_names = (
            name for name in (*listed_name, *evidence.names) if name.casefold() not in taken
        )
        name = sense.name if sense.named else next(free_names, sense.id)
        taken.add(name.casefold())
        own_choice = [each for each in chosen if group.inside[row[each]]]
        described[sense.id] = _with_evidence(sense, name, evidence, own_choice)

    def nested(sense: Sense) -> Sense:
        subsenses = tuple(described[subsense.id] for subsense in sense.subsenses)
        return msgspec.structs.replace(described[sense.id], subsenses=subsenses)

    return replace(inventory, senses=[nested(sense) for sense in inventory.senses])


def rounded(weights: np.ndarray) -> np.ndarray:
    """Rows that add up to 1, whose best weight is above the others, so no reader meets a tie."""
    best = np.arange(len(weights)), weights.argmax(axis=1)
    weights = (weights / weights.sum(axis=1, keepdims=True)).round(DIGITS)
    for _ in range(2):  # the second pass sees the best weight as the rounding of the rest left it
        weights = np.minimum(weights, weights[best][:, None] - 10.0**-DIGITS)
        weights[best] = 0
        weights[best] = 1 - weights.sum(axis=1)
    return weights.round(DIGITS)


def _groups(entry: Entry, inventory: Inventory) -> list[Group]:
    """Each sense against the other senses, followed by its subsenses against the rest of it."""
    labels = inventory.labels
    quotable = np.array([inventory.examples.get(each, True) for each in entry.ids], bool)
    groups, sublabel = [], 0
    for column, sense in enumerate(inventory.senses):
        inside = labels == column
        weights = inventory.memberships[:, column] * quotable
        groups.append(Group(inside, ~inside & (labels != NONE), weights))
        for _ in sense.subsenses:
            part = inventory.sublabels == sublabel
            groups.append(Group(part, inside & ~part, weights))
            sublabel += 1
    return groups


def _unattested(sense: Sense) -> Evidence:
    """With no instance, a sense is called by the first words of its definition."""
    opening = shorten(sense.definition or "", NAME_LENGTH, placeholder="…")
    return Evidence((opening,) if opening else (), "meaning", (), (), (), ())


def _with_evidence(sense: Sense, name: str, evidence: Evidence, chosen: list[str]) -> Sense:
    examples = list(dict.fromkeys([*chosen, *evidence.examples]))
    return msgspec.structs.replace(
        sense,
        name=name,
        kind=evidence.kind,
        keywords=evidence.keywords,
        substitutes=evidence.substitutes,
        collocates=evidence.collocates,
        examples=tuple(examples[: max(EXAMPLES, len(chosen))]),
    )
