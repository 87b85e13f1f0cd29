"""Check the int8 encoder against transformers in float32, and time it beside a peer.

    python -m benchmarks.encoder SEMEVAL_2013_FOLDER
    python -m benchmarks.encoder SEMEVAL_2013_FOLDER --check MODEL...

Models are loaded before any clock starts. The peer is timed on its forward passes alone, and
wsigraph from the texts to the senses. Run as a script, this would hand transformers the
neighbouring kernels.py for its `kernels` package.
"""

import argparse

import numpy as np
import torch
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

from benchmarks.race import print_row, timed
from wsigraph.core.hypergraph import unit_rows
from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.trials import induce, prepare
from wsigraph.models.encoder.model import load

BASE = "google-bert/bert-base-uncased"
BATCH = 16
LEMMAS = 3  # of 100 instances each


def sorted_batches(tokenizer, texts):
    ids = sorted(tokenizer(texts, truncation=True)["input_ids"], key=len)
    for first in range(0, len(ids), BATCH):
        yield tokenizer.pad({"input_ids": ids[first : first + BATCH]}, return_tensors="pt")


def induction(targets):
    """bertwsi (Amrami & Goldberg 2019) reads each use as it is, and with `(or even [MASK])`."""
    uses = [use for target in targets for use in target.instances]
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    model = AutoModelForMaskedLM.from_pretrained(BASE)

    def peer():
        patterns = [f"{u.text[: u.end]} (or even [MASK]){u.text[u.end :]}" for u in uses]
        for batch in sorted_batches(tokenizer, patterns + [use.text for use in uses]):
            states = model.bert(**batch).last_hidden_state
            model.cls(states[:, 1]).topk(200)  # any one place costs what the target's does

    def ours(chosen):
        induce(prepare(chosen, Settings()), Settings())

    ours([targets[0]._replace(instances=targets[0].instances[:30])])
    times = timed(lambda: ours(targets))[1], timed(peer)[1]
    print_row(f"default induction of {len(uses)} instances", "bertwsi recipe, BERT-base", *times)


def forward_seconds(texts):
    """What BERT-base takes to read the texts once, which any tagger built on it must."""
    tokenizer, model = AutoTokenizer.from_pretrained(BASE), AutoModel.from_pretrained(BASE)

    @torch.no_grad()
    def read(chosen):
        for batch in sorted_batches(tokenizer, chosen):
            model(**batch)

    read(texts[:2])
    return timed(lambda: read(texts))[1]


def check(name, uses):
    """A probe that is the target's own first piece must give what that piece gives."""
    encoder = load(name)
    model = (AutoModelForMaskedLM if encoder.words else AutoModel).from_pretrained(name)
    vocabulary = [encoder.pieces(word)[0] for word in encoder.words]
    cosines, correlations = [], []
    for use in uses:
        spot = encoder.spot(use.text, use.start, use.end, use.form)
        spot = spot._replace(end=spot.start + 1, word=spot.window[spot.start : spot.start + 1])
        ours = encoder.read([spot], "logits" if vocabulary else None)
        theirs = model(torch.tensor([spot.window]), output_hidden_states=True)
        states = ours.states[-1, 0, 0], theirs.hidden_states[-1][0, spot.start].numpy()
        cosines.append(np.dot(*map(unit_rows, states)))
        if vocabulary:
            logits = theirs.logits[0, spot.start] - model.get_output_embeddings().bias
            correlations.append(np.corrcoef(ours.logits[0, 0], logits[vocabulary])[0, 1])
    agreement = f"{np.mean(correlations):.3f}" if vocabulary else "no head"
    print(f"| {name} | {np.mean(cosines):.3f} | {min(cosines):.3f} | {agreement} |", flush=True)


@torch.no_grad()
def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data")
    parser.add_argument("--check", nargs="+", metavar="MODEL", help="compare outputs, not times")
    arguments = parser.parse_args()
    targets = read_dataset(arguments.data).targets
    if arguments.check:
        print("| model | mean cosine | least cosine | correlation of logits |\n|---|---|---|---|")
        for name in arguments.check:
            check(name, [target.instances[0] for target in targets])
    else:
        full = [target for target in targets if len(target.instances) == 100]
        induction(full[:LEMMAS])


if __name__ == "__main__":
    main()
