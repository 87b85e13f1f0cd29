"""Finding the words of a corpus that changed most, with no word named."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wsigraph.core import workers
from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Lemma, Value
from wsigraph.core.inventory import NONE, flattened
from wsigraph.core.progress import Listener, log, reporting
from wsigraph.core.settings import Choices, Settings
from wsigraph.export.cells import records
from wsigraph.graph import catalog
from wsigraph.graph.catalog import StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_entry
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.opened import CorpusRequest, OpenCorpus, open_corpus
from wsigraph.operations import glance
from wsigraph.operations.job import Job, Task
from wsigraph.senses import registry, screening, timeline
from wsigraph.senses.change import Comparison
from wsigraph.senses.sides import Sides

MOST_WORDS = 10_000  # each takes 112 kB of counts
SHORTLIST = 10  # words that the encoder glances at, for each candidate
SAMPLE = 200  # instances of a candidate, unless the user chooses


class ScanRequest(Struct, frozen=True, kw_only=True):
    """The `top` most frequent words are screened, and the best `candidates` are induced."""

    corpus: CorpusRequest = CorpusRequest()
    comparison: Comparison = Comparison()
    top: int = 2000
    candidates: int = 20
    choices: Choices = Choices()
    scheduler: str | None = None


class Finding(Struct, frozen=True):
    """A word's scores. If it was induced, the rest is about the sense whose share moved most."""

    lemma: str
    screen: float
    uses_before: int
    uses_after: int
    shift: float | None = None
    change: float | None = None
    sense: str | None = None
    name: str | None = None
    status: str | None = None
    share_before: float | None = None
    share_after: float | None = None
    example: str | None = None
    start: int | None = None
    end: int | None = None


class Scanned(NamedTuple):
    """The induced words come first, by their change; then the others, the likeliest first."""

    sides: Sides
    findings: list[Finding]


def scan(connection: Connection, request: ScanRequest, progress: Listener | None = None) -> Scanned:
    """Screen a corpus's words, then induce and store the best."""
    if not 1 <= request.top <= MOST_WORDS or request.candidates < 0:
        raise UsageError(f"Give a `top=` of 1 to {MOST_WORDS}, and `candidates=` of 0 or more.")
    choices = replace(request.choices, sample=request.choices.sample or SAMPLE)
    settings = registry.checked(Settings().with_choices(choices))  # before any slow work
    with reporting(progress), workers.on(request.scheduler):
        corpus = open_corpus(connection, request.corpus, choices.language, [])
        sides, sentence_sides = _sides(corpus.text, request.comparison)
        findings = _screened(corpus.text, sentence_sides, request.top)
        covering = Choices(language=corpus.stored.language, by=sides.by, between=sides.between)
        settings = settings.with_choices(covering)
        if "substitute" in settings.edges and (count := SHORTLIST * request.candidates):
            findings[:count] = _glanced(corpus.text, findings[:count], sides, settings)
        best, others = findings[: request.candidates], findings[request.candidates :]
        _induce(connection, corpus, best, settings)
        comparison = replace(request.comparison, split=None, between=sides.between)
        best = [_described(connection, corpus, each, comparison) for each in best]
    best.sort(key=lambda each: -1 if each.change is None else each.change, reverse=True)
    return Scanned(sides, best + others)


def _sides(corpus: Corpus, comparison: Comparison) -> tuple[Sides, np.ndarray]:
    """The sides, which are chosen by their words, and the side of each sentence."""
    layout = corpus.layout
    values, codes = layout.field(comparison.by)
    words = np.bincount(codes[codes != NONE], layout.words[codes != NONE]).astype(int)
    if not words.any():
        raise UsageError("A scan needs running text, and this corpus marks its targets.")
    sides = comparison.sides(Counter[Value](dict(zip(values, words.tolist(), strict=True))))
    document_sides = sides.of([*values, None]).astype(np.int8)[codes]
    sentences = np.diff(layout.document_starts, append=corpus.summary.sentences)
    return sides, np.repeat(document_sides, sentences)


def _screened(corpus: Corpus, sentence_sides: np.ndarray, top: int) -> list[Finding]:
    forms = corpus.common_forms(10 * max(top, screening.CONTEXTS // 2))
    lexicon = screening.Lexicon.of(forms, corpus.language, top)
    parts = screening.halved(sentence_sides)
    chunks = (screening.Chunk(texts, parts[at]) for at, texts in corpus.chunks(parts != NONE))
    uses, scores = screening.screen(lexicon, chunks)
    scored = np.argsort(-scores, kind="stable")[: np.isfinite(scores).sum()]
    if not scored.size:
        raise NotFoundError(
            f"No word has {screening.LEAST_USES} uses on each side, spread through its text; "
            "compare larger parts of the corpus."
        )
    log.info(
        "%d of the %d commonest words have enough uses on both sides.", len(scored), len(scores)
    )
    return [
        Finding(lexicon.lemmas[lexicon.targets[at]], float(scores[at]), *uses[:, at].tolist())
        for at in scored
    ]


def _glanced(
    corpus: Corpus, shortlist: Sequence[Finding], sides: Sides, settings: Settings
) -> list[Finding]:
    """The words with their shifts, by the sum of that and their screen, each in its own spread."""
    shifts = glance.shifts(corpus, [Lemma(each.lemma) for each in shortlist], sides, settings)
    scores = np.array([shifts, [each.screen for each in shortlist]])
    sums = (scores / np.maximum(scores.std(axis=1, keepdims=True), 1e-9)).sum(axis=0)
    order = np.argsort(-sums, kind="stable").tolist()
    return [replace(shortlist[at], shift=shifts[at]) for at in order]


def _induce(
    connection: Connection, corpus: OpenCorpus, best: Sequence[Finding], settings: Settings
) -> None:
    every = catalog.lemmas(connection)
    stored = {each.lemma: each for each in every if each.corpus_key == corpus.stored.key}
    tasks = []
    for lemma in (Lemma(each.lemma) for each in best):
        if not _will_do(old := stored.get(lemma), settings):
            tasks.append(Task(lemma, old.variants if old else (), settings, True, old))
    for lemma, error in Job(connection, corpus, corpus.text, tasks).run().items() if tasks else ():
        log.warning("%s failed: %s", lemma, error)


def _will_do(stored: StoredLemma | None, settings: Settings) -> bool:
    """A user's own senses are left as they are. Those of a scan serve if it was just like this."""
    if not (stored and stored.senses):
        return False
    own = stored.lasting_settings()
    return own.between is None or own == settings


def _described(
    connection: Connection, corpus: OpenCorpus, finding: Finding, comparison: Comparison
) -> Finding:
    try:
        entry = read_entry(connection, corpus.stored.lemma_key(Lemma(finding.lemma)), False)
        changes = timeline.changes(entry.attested(), comparison)
    except NotFoundError:  # it failed, or its sample has only one side
        return finding
    rows = [each for sense in records(changes) for each in (sense, *sense["subsenses"])]
    moved = max(rows, key=_movement)
    before, after = moved["share_before"], moved["share_after"]
    status = "rose" if after > before else "fell" if after < before else "kept"
    score = changes.attrs["change"]
    return replace(
        finding,
        change=None if math.isnan(score) else score,
        sense=moved["sense"],
        name=moved["name"],
        status=moved["status"] if moved["status"] in ("gained", "lost") else status,
        share_before=before,
        share_after=after,
        **_example(entry, moved["sense"]),
    )


def _movement(sense: dict[str, Any]) -> float:
    """Hellinger's term, by which a sense that comes from nothing outweighs the one that yields."""
    return abs(math.sqrt(sense["share_after"]) - math.sqrt(sense["share_before"]))


def _example(entry: Entry, id: str) -> dict[str, Any]:
    [sense] = [each for each in flattened(entry.inventory.senses) if each.id == id]
    if not sense.examples:
        return {}
    use = entry.instances[entry.ids.index(sense.examples[0])]
    return {"example": use.text, "start": use.start, "end": use.end}
