"""Train a model's adapters, and write them into the package. PyTorch and transformers are needed.

    python -m scripts.adapters MODEL SEMCOR WORDNET WITHHELD WORK_FOLDER

docs/encoder.md describes the three files. The folder keeps the model's states for the next run.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from scripts.adapters.glosses import embed_glosses
from scripts.adapters.states import States, load_states, save_states
from scripts.adapters.training import train
from scripts.adapters.twins import Twins
from scripts.adapters.uses import choose_uses, read_senses, some_texts
from wsigraph.models.encoder import adapters
from wsigraph.models.encoder.model import Encoder, adapt, load

CHECKED = 50  # uses
LEAST_COSINE = 0.98


def main(arguments: argparse.Namespace) -> None:
    encoder = load(arguments.model)
    name = Path(arguments.model).name
    senses = read_senses(arguments.wordnet, arguments.withheld)
    uses = choose_uses(arguments.semcor, senses)
    senses = senses[senses.lemma.isin(uses.lemma)]
    uses = some_texts(uses, arguments.fraction)

    gloss_numbers, gloss_texts = pd.factorize(senses.gloss)
    senses = senses.assign(gloss=gloss_numbers)
    uses = uses.assign(gloss=uses.synset.map(senses.groupby("synset").gloss.first()))
    glosses_file = arguments.work / "glosses.npy"
    if not glosses_file.exists():
        arguments.work.mkdir(parents=True, exist_ok=True)
        np.save(glosses_file, embed_glosses(list(gloss_texts)).numpy())
    glosses = torch.from_numpy(np.load(glosses_file))

    folder = arguments.work / f"{name}-{arguments.fraction:g}"
    if not (folder / "places.npy").exists():
        save_states(encoder, uses, folder)
    states = load_states(folder)

    torch.manual_seed(0)
    twins = Twins(encoder, glosses.shape[1])
    train(twins, states, uses, senses, glosses, arguments.steps)
    np.savez_compressed(adapters.FOLDER / f"{name}.npz", **twins.export())
    check(encoder, twins.eval(), states, uses)


def check(encoder: Encoder, twins: Twins, states: States, uses: pd.DataFrame) -> None:
    """The written weights, merged and in int8, must give what PyTorch gives."""
    adapted = adapt(encoder, adapters.find(encoder.weights))
    numbers = np.linspace(0, len(uses) - 1, CHECKED, dtype=int)
    chosen = uses.iloc[numbers].itertuples()
    spots = [encoder.spot(use.context, use.start, use.end, use.lemma) for use in chosen]
    merged = torch.from_numpy(np.vstack([adapted.read([spot]).trained for spot in spots]))
    least = torch.cosine_similarity(merged, twins(states, numbers)).min().item()
    print(f"The least cosine of the encoder's vectors with PyTorch's is {least:.4f}.")
    if least < LEAST_COSINE:
        raise SystemExit("That is too low: network.py and twins.py no longer agree.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model")
    for path in ("semcor", "wordnet", "withheld", "work"):
        parser.add_argument(path, type=Path)
    parser.add_argument("--steps", type=int, default=800)
    parser.add_argument("--fraction", type=float, default=1, help="of the texts, to learn from")
    main(parser.parse_args())
