"""Labelling a lemma's uses in the corpus itself, in bounded memory: from each end, or all."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wsigraph.core.census import ENDS, Census, End, Record, senses_digest
from wsigraph.core.counts import YEAR
from wsigraph.core.entry import Entry
from wsigraph.core.instance import Instance
from wsigraph.core.inventory import NONE
from wsigraph.core.progress import track
from wsigraph.loaders.corpus import Corpus
from wsigraph.senses.attesting import SURE, Labels, Witness
from wsigraph.senses.labelling import label
from wsigraph.senses.tagger import Tagger

FIRST_BATCH = 32  # a search often ends at once
LARGEST_BATCH = 4096
# How many uses are read from each end, at most, for the sake of a subsense and of a sense.
SUBSENSE_REACH = 1000
REACH = 10_000


class _Batch(NamedTuple):
    places: np.ndarray
    uses: list[Instance]
    labels: Labels


class Enumerator:
    """Takes the census of one lemma."""

    def __init__(self, entry: Entry, corpus: Corpus) -> None:
        self._entry, self._tagger, self._layout = entry, Tagger.of(entry), corpus.layout
        self._stored, self._rows = Labels.stored(entry), {id: n for n, id in enumerate(entry.ids)}
        self._uses = corpus.uses(entry.lemma, entry.variants)
        self._documents = corpus.layout.documents(self._uses.sentences)
        self._counts = corpus.layout.counts(self._documents, corpus.keys)

    def ends(self) -> Census:
        """Go through the corpus in date order from each end, until every sense is met."""
        records = {end: self._search(end) for end in ENDS}
        return Census(senses_digest(self._entry), self._counts, records)

    def everything(self) -> Census:
        """Label every use."""
        inventory, fields = self._entry.inventory, self._layout.fields
        ids = [sense.id for sense in (*inventory.senses, *inventory.subsenses)]
        witnesses = {end: Witness(self._entry, end) for end in ENDS}
        # The last row and column take the uses that have NONE for a value or a sense.
        sums = {
            name: np.zeros((len(f.values) + 1, len(ids) + 1), int) for name, f in fields.items()
        }
        for places, uses, labels in self._labelled(np.arange(len(self._uses)), "Labelling"):
            subsenses = labels.subsenses + len(inventory.senses) * (labels.subsenses != NONE)
            for name, (_, codes) in fields.items():
                for columns in labels.senses, subsenses:
                    np.add.at(sums[name], (codes[self._documents[places]], columns), 1)
            for witness in witnesses.values():
                witness.add(uses, labels)

        records = {end: witness.records(None) for end, witness in witnesses.items()}
        counted = {name: self._by_sense(name, sums[name], ids) for name in fields}
        return Census(senses_digest(self._entry), self._counts, records, counted)

    def _by_sense(self, name: str, sums: np.ndarray, ids: Sequence[str]) -> dict[str, list[int]]:
        row = {value: at for at, value in enumerate(self._layout.fields[name].values)}
        tallied = sums[[row[tally.value] for tally in self._counts.tallies[name]]]
        return dict(zip(ids, tallied.T.tolist(), strict=False))

    def _search(self, end: End) -> dict[str, Record]:
        witness = Witness(self._entry, end)
        if YEAR not in self._layout.fields:
            return witness.records(None)
        values, codes = self._layout.fields[YEAR]
        dated = np.flatnonzero(codes[self._documents] != NONE)
        years = np.array(values)[codes[self._documents[dated]]]
        order = np.argsort(witness.inward * years, kind="stable")
        done = 0
        for places, uses, labels in self._labelled(dated[order[:REACH]], f"Seeking {end} uses"):
            witness.add(uses, labels)
            done += len(places)
            if done < len(order) and witness.is_settled(years[order[done]], done < SUBSENSE_REACH):
                break
        return witness.records(int(years[order[done]]) if done < len(order) else None)

    def _labelled(self, places: np.ndarray, description: str) -> Iterator[_Batch]:
        start, size = 0, FIRST_BATCH
        with track(None, description, total=len(places), unit=" uses") as bar:
            while start < len(places):
                found = list(self._uses.at(places[start : start + size]))
                uses = [use for _, use, _ in found]
                yield _Batch(np.array([place for place, *_ in found], int), uses, self._label(uses))
                bar.update(len(uses))
                start += size
                size = min(max(FIRST_BATCH, start // 2), LARGEST_BATCH)

    def _label(self, uses: Sequence[Instance]) -> Labels:
        """A stored instance has the labels that it was given, and the others are tagged."""
        rows = np.array([self._rows.get(use.id, NONE) for use in uses], int)
        labels = Labels(*(column[rows] for column in self._stored))
        if (others := np.flatnonzero(rows == NONE)).size:
            [tags] = label([self._tagger], [[uses[at] for at in others.tolist()]])
            labels.senses[others] = tags.weights.argmax(axis=1)
            labels.subsenses[others] = tags.sublabels
            labels.confidence[others] = tags.confidence
            labels.sure[others] = (tags.confidence >= SURE) & ~tags.new
        return labels
