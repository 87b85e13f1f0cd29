"""The statements that turn a stored lemma's senses and decisions into new ones, and no others."""

from collections.abc import Iterator

from wsigraph.core.census import senses_digest
from wsigraph.core.digest import digest
from wsigraph.core.entry import Entry
from wsigraph.graph import inventories, nodes, thesaurus
from wsigraph.graph.drafts import Statement
from wsigraph.graph.read import Stored
from wsigraph.graph.records import PackedCut, to_bytes

KEY_PROPERTIES = ["wsigraphKey", "wsigraphOwner"]


def statements(owner: str, stored: Stored | None, entry: Entry) -> Iterator[Statement]:
    """What to run once the lemma's instances are those of the entry."""
    if stored and stored.outdated:
        yield "write/upgrade", {"owner": owner, "keys": inventories.node_keys(owner, stored.entry)}
    if stored or entry.inventories:
        written = stored.entry if stored and not stored.outdated else None
        withdrawal, vectors = thesaurus.statements(owner, written, entry)
        yield withdrawal
        yield from _senses(owner, stored.entry if stored else None, entry)
        yield vectors
        yield _cut(owner, written, entry)
        yield from _edits(owner, written, entry)
    yield "write/revise", {"owner": owner, "senses": senses_digest(entry)}


def _senses(owner: str, old: Entry | None, entry: Entry) -> Iterator[Statement]:
    senses = list(inventories.sense_nodes(owner, entry))
    keys = [sense.key for sense in senses]
    if old:
        own = inventories.SENSE_PROPERTIES
        properties = {
            "properties": own + KEY_PROPERTIES,
            "cleared": {name: None for name in own if name != "id"},
        }
        yield (
            "write/retire_senses",
            {"owner": owner, "keys": keys, "types": nodes.OWN_TYPES} | properties,
        )
    yield (
        "write/inventories",
        {"owner": owner, "inventories": inventories.inventory_properties(entry)},
    )
    yield "write/senses", {"owner": owner, "senses": [sense._asdict() for sense in senses]}

    before, place = (
        inventories.labels(owner, old) if old else {},
        {key: at for at, key in enumerate(keys)},
    )
    changed = {
        each: {
            "properties": label.properties,
            "senses": [(place[key], weight, pinned) for key, weight, pinned in label.senses],
            "subsense": place.get(label.subsense or ""),
        }
        for each, label in inventories.labels(owner, entry).items()
        if label != before.get(each)
    }
    if changed:
        yield "write/labels", {"owner": owner, "keys": keys, "labels": changed}


def _cut(owner: str, old: Entry | None, entry: Entry) -> Statement:
    if not entry.cut:
        return "write/clear_cut", {"owner": owner}
    properties: nodes.Properties = {"ledger": to_bytes(entry.ledger)}
    if not old or old.cut is not entry.cut:
        properties["clusters"] = to_bytes(PackedCut.of(entry.cut, entry.ids))
    return "write/cut", {"owner": owner, "key": digest("cut", owner), "properties": properties}


def _edits(owner: str, old: Entry | None, entry: Entry) -> Iterator[Statement]:
    def states(of: Entry) -> list[tuple[object, bool]]:
        return [(edit, at < of.history.applied) for at, edit in enumerate(of.history.edits)]

    before, after = states(old) if old else [], states(entry)
    keys = [digest("edit", owner, at) for at in range(len(after))]
    changed = [
        {
            "key": keys[at],
            "applied": at < entry.history.applied,
            "properties": {
                "number": at + 1,
                "description": edit.description,
                "change": to_bytes(edit.change),
            },
        }
        for at, edit in enumerate(entry.history.edits)
        if before[at : at + 1] != after[at : at + 1]
    ]
    if before != after:
        yield "write/edits", {"owner": owner, "keys": keys, "edits": changed}
