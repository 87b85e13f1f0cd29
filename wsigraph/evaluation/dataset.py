"""Labelled data, split into instances that carry no label and gold keys that carry no text."""

from collections import defaultdict
from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from wsigraph.core.errors import InputError, NotFoundError
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.evaluation.keys import Key, read_key
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.stream import marked_uses

KEY_FILES = {"all": "all.key", "single-sense": "all.singlesense.key"}


class Dataset(NamedTuple):
    """`headline` names the set's main measures, and `families` all that suit its labels."""

    targets: list[Target]
    golds: dict[str, Key]
    headline: tuple[str, ...]
    families: tuple[str, ...]


def read_dataset(
    path: str | PathLike[str],
    language: str = "en",
    options: ReadOptions | None = None,
    lemmas: Collection[str] | None = None,
) -> Dataset:
    """Read a SemEval folder, with its `all.key`, or a table with a `sense` column."""
    path = Path(path).expanduser()
    found = {name: min(path.rglob(file), default=None) for name, file in KEY_FILES.items()}
    golds = {name: read_key(file) for name, file in found.items() if file}
    uses, labelled = _read_uses(path, options or ReadOptions(), language)
    headline, families = _measures(golds)
    golds = golds or {"all": labelled}
    names = {name for gold in golds.values() for name in gold}
    if not names:
        raise InputError(f"{path} has no gold senses; give a `sense` column or an all.key file.")
    if lemmas:
        names = _chosen(names, lemmas, path)
    if missing := sorted(names - set(map(str, uses))):
        raise InputError(
            f"{path} has no instance of {missing[0]}, which the gold key has; "
            "add its contexts, or name the lemmas to evaluate."
        )
    targets = [Target(lemma, own, len(own)) for lemma, own in uses.items() if str(lemma) in names]
    golds = {name: {n: gold[n] for n in gold if n in names} for name, gold in golds.items()}
    return Dataset(
        targets, {name: gold for name, gold in golds.items() if gold}, headline, families
    )


def _read_uses(
    source: Path, options: ReadOptions, language: str
) -> tuple[dict[Lemma, list[Instance]], Key]:
    uses: dict[Lemma, dict[str, Instance]] = defaultdict(dict)
    gold: Key = {}
    # One file at a time: a folder's reader would skip a malformed file, and the scores would fall.
    files = sorted(source.rglob("[!.]*.xml")) or [source]
    for lemma, use in (pair for file in files for pair in marked_uses(file, options, language)):
        if use.id in uses[lemma]:
            raise InputError(f"{source} has {lemma} {use.id} twice; give each instance its own id.")
        # The whole document is left behind: any of its fields could give the sense away.
        uses[lemma][use.id] = Instance(use.id, use.text, use.start, use.end, tokens=use.tokens)
        fields = {name.lower(): value for name, value in use.document.metadata.items()}
        if sense := str(fields.get("sense", "")).strip():
            gold.setdefault(str(lemma), {})[use.id] = {sense: 1.0}
    return {lemma: list(own.values()) for lemma, own in uses.items()}, gold


def _measures(golds: dict[str, Key]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Graded keys are SemEval-2013's, hard keys SemEval-2010's, and a table has no key file."""
    if not golds:
        return ("ari", "bcubed"), ("hard",)
    labels = (each for gold in golds.values() for own in gold.values() for each in own.values())
    if "single-sense" in golds or any(len(each) > 1 for each in labels):
        return ("fuzzy_geometric",), ("fuzzy", "supervised")
    return ("vf_geometric",), ("hard",)


def _chosen(names: set[str], lemmas: Collection[str], path: Path) -> set[str]:
    chosen = set()
    for lemma in map(Lemma.parse, lemmas):
        matches = {name for name in names if str(lemma) in (name, name.rpartition(".")[0])}
        if not matches:
            raise NotFoundError(f"{path} has no gold senses of {lemma}; try {min(names)}.")
        chosen |= matches
    return chosen
