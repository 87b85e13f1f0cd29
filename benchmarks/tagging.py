"""Induction and tagging beside an earlier release, and what the early exit costs in accuracy.

    python -m benchmarks.tagging speed CORPUS EARLIER_CHECKOUT
    python -m benchmarks.tagging accuracy DATA [EARLIER_CHECKOUT]

`speed` induces lemmas from 1,000 uses, and runs each release's `tag` on 10,000 others.
BERT-base on transformers reads a tenth of those. `accuracy` induces from half of each lemma's
labelled uses, gives each sense its commonest gold label there, and tags the other half.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.race import HEADER, print_row, timed
from wsigraph.core.instance import Lemma
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.loaders.corpus import Corpus

LEMMAS = ["charge", "line"]
STORED, TAGGED, COMPARED = 1000, 10_000, 1000
HERE = Path(__file__).parents[1]
# Run by each release, through the interface that both have.
INDUCE = """
import json, sys, time
from wsigraph import SenseInducer, SenseTagger
texts = json.load(open(sys.argv[1]))
SenseInducer(next(iter(texts))).fit(next(iter(texts.values()))[:30])
began = time.perf_counter()
models = [SenseInducer(lemma).fit(own) for lemma, own in texts.items()]
print(time.perf_counter() - began)
SenseTagger([each.tagger_.taggers[0] for each in models]).save(sys.argv[2])
"""
PREDICT = """
import json, sys
import pandas as pd
from wsigraph import SenseInducer
for lemma, (known, unseen) in json.load(open(sys.argv[1])).items():
    model = SenseInducer(lemma).fit(pd.DataFrame(known))
    ways = [{}, {"thorough": True}][: int(sys.argv[2])]
    tagged = [model.tagger_.tag(pd.DataFrame(unseen), **way) for way in ways]
    print(json.dumps([dict(zip(t.source, t.sense)) for t in [model.instances_, *tagged]]))
"""


def run(checkout: Path, *arguments: object) -> tuple[list[str], float]:
    """The lines that Python prints with this checkout, and its seconds."""
    command = [sys.executable, *map(str, arguments)]
    env = os.environ | {"PYTHONPATH": str(checkout)}
    output, seconds = timed(lambda: subprocess.check_output(command, cwd=checkout, env=env))
    return output.decode().split("\n")[:-1], seconds


def speed(folder: Path, corpus: str, earlier: str) -> None:
    from benchmarks.encoder import forward_seconds  # which needs PyTorch

    opened, stored, unseen = Corpus.open(corpus), {}, []
    for lemma in LEMMAS:
        uses = opened.find(Lemma(lemma), 2 * (STORED + TAGGED // len(LEMMAS)), 0).instances
        copies = Counter(use.text for use in uses)
        texts = [text for text, count in copies.items() if count == 1]
        random.Random(0).shuffle(texts)
        stored[lemma] = texts[:STORED]
        unseen += texts[STORED:][: TAGGED // len(LEMMAS)]
    random.Random(0).shuffle(unseen)
    (folder / "stored.json").write_text(json.dumps(stored))
    (folder / "all.txt").write_text("\n".join(unseen), "utf-8")
    (folder / "some.txt").write_text("\n".join(unseen[:COMPARED]), "utf-8")

    def tag(checkout: Path, name: str, *options: str) -> tuple[list[dict], float]:
        inventory = folder / f"{checkout == HERE}.inventory"
        command = "-m", "wsigraph", "tag", folder / name, "--format=lines", "--inventory", inventory
        lines, seconds = run(checkout, *command, *options)
        return [json.loads(line) for line in lines], seconds

    print(HEADER)
    checkouts = HERE, Path(earlier)
    times = [
        run(each, "-c", INDUCE, folder / "stored.json", folder / f"{each == HERE}.inventory")[0][0]
        for each in checkouts
    ]
    print_row(f"inducing {len(LEMMAS)} lemmas of {STORED:,} uses", earlier, *map(float, times))
    (quick, ours), (_, theirs) = (tag(each, "all.txt") for each in checkouts)
    print_row(f"tagging {len(quick):,} uses", earlier, ours, theirs)
    peer = forward_seconds(unseen[:COMPARED]) * len(unseen) / COMPARED
    print_row("the same", "BERT-base, float32, sorted batches", ours, peer)
    pairs = list(zip(quick, tag(HERE, "some.txt", "--thorough")[0], strict=False))
    for field in "sense", "subsense", "new":
        agreement = np.mean([one[field] == other[field] for one, other in pairs])
        print(f"{field} is as with --thorough for {agreement:.1%} of {len(pairs):,} uses")


def accuracy(folder: Path, data: str, earlier: str | None = None) -> None:
    dataset, halves, golds = read_dataset(data), {}, []
    for lemma, uses, _ in dataset.targets:
        rows = [
            {"lemma": str(lemma), "context": use.text, "start": use.start, "end": use.end}
            for use in uses
        ]
        labels = dataset.golds["all"][str(lemma)]
        gold = [max(labels[use.id], key=labels[use.id].get) for use in uses]
        halves[str(lemma)] = rows[::2], rows[1::2]
        golds.append((gold[::2], gold[1::2]))
    (folder / "halves.json").write_text(json.dumps(halves))

    releases = [(HERE, ["default", "--thorough"])] + (
        [(Path(earlier), [earlier])] if earlier else []
    )
    for checkout, ways in releases:
        right = {way: [] for way in ways}
        lines, _ = run(checkout, "-c", PREDICT, folder / "halves.json", len(ways))
        for (known, unseen), (stored, *tagged) in zip(golds, map(json.loads, lines), strict=True):
            votes = Counter((sense, known[int(row)]) for row, sense in stored.items())
            meaning = {sense: label for (sense, label), _ in reversed(votes.most_common())}
            for way, senses in zip(ways, tagged, strict=True):
                right[way] += [meaning[sense] == unseen[int(row)] for row, sense in senses.items()]
        for way, hits in right.items():
            print(f"{way}: {np.mean(hits):.1%} of {len(hits):,} uses", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"speed": speed, "accuracy": accuracy}[sys.argv[1]](Path(scratch), *sys.argv[2:])
