"""A lemma's sample from its corpus, joined to the instances that are stored already."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wsigraph.core.counts import Counts
from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.core.settings import Settings
from wsigraph.loaders.opened import OpenCorpus
from wsigraph.senses.resampling import anchors, corrected, recognised


class Sample(NamedTuple):
    """`gone` has the ids of instances that decisions rest on, but whose text is no longer there."""

    target: Target
    gone: frozenset[str] = frozenset()
    counts: Counts | None = None


def draw(
    corpus: OpenCorpus, lemma: Lemma, variants: Sequence[str], settings: Settings, old: Entry | None
) -> Sample:
    """A fresh sample, with the stored instances that edits rest on or that nothing can replace."""
    stored = old.instances if old else []
    last_traces = [use for use in stored if corpus.is_last_trace(use)]
    drawing = settings.sample, settings.seed, variants, settings.by, settings.between
    try:
        findings = corpus.text.noted(corpus.text.survey(lemma, *drawing))
        found = findings.target
    except NotFoundError:
        if not last_traces:
            raise
        found = Target(lemma, [], 0)
    counts = None if last_traces else findings.counts  # text that is gone cannot be counted
    if not old:
        return Sample(found, counts=counts)

    uses = recognised(stored, found.instances)
    sampled = {use.id for use in uses}
    uses += [use for use in last_traces if use.id not in sampled]
    frequency = found.frequency + len(uses) - len(sampled)

    needed = anchors(old, {use.id for use in uses})
    present = recognised(needed, corpus.text.current(lemma, needed, variants))
    present_ids = {use.id for use in present}
    gone = [use for use in needed if use.id not in present_ids]
    uses = _corrections_recognised(uses, gone, set(old.ids))
    spans = {(use.document.name, use.position, use.text, use.start) for use in uses}
    uses += [u for u in present if (u.document.name, u.position, u.text, u.start) not in spans]
    missing = {use.id for use in needed} - {use.id for use in uses}
    return Sample(Target(lemma, uses, max(frequency, len(uses))), frozenset(missing), counts)


def _corrections_recognised(
    uses: Sequence[Instance], gone: Sequence[Instance], stored: set[str]
) -> list[Instance]:
    """A sentence that was corrected in its file keeps its id, and so what was decided about it."""
    ids = corrected(gone, [use for use in uses if use.id not in stored])
    return [replace(use, id=ids.get(use.id, use.id)) for use in uses]
