"""Teaching the twins that a use lies near its sense's gloss, and near the sense's other uses."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn
from torch.nn import functional

from scripts.adapters.states import States
from scripts.adapters.twins import Twins
from wsigraph.core.progress import track

BATCH = 256  # uses
GROUP = 4  # uses of one lemma in a batch
RATE = 2e-3
DECAY = 0.5  # strong, since the adapters soon learn their lemmas by heart
SCALE = 16  # of cosines, to make logits

# The weights of the losses.
AMONG_OWN = 2
AMONG_ALL = 0.5
DISTANCE = 1.5
PAIRS = 0.5


def train(
    twins: Twins,
    states: States,
    uses: pd.DataFrame,
    senses: pd.DataFrame,
    glosses: Tensor,
    steps: int,
) -> None:
    """`uses` and `senses` have a column `gloss`, which numbers the rows of `glosses`."""
    projection = nn.Parameter(torch.eye(glosses.shape[1]))
    optimizer = torch.optim.AdamW(
        [*twins.parameters(), projection], RATE, weight_decay=DECAY, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, RATE, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    entries = senses.groupby("lemma").gloss.unique().to_dict()
    batches = _batches(uses)
    for _ in track(range(steps), "Training"):
        numbers = next(batches)
        batch = uses.iloc[numbers]
        rivals = np.unique(np.concatenate([entries[lemma] for lemma in batch.lemma]))
        own = torch.from_numpy(np.array([np.isin(rivals, entries[lemma]) for lemma in batch.lemma]))
        right = torch.from_numpy(np.searchsorted(rivals, batch.gloss))
        vectors = twins(states, numbers)
        targets = functional.normalize(glosses[rivals] @ projection)
        loss = _gloss_loss(vectors @ targets.T, right, own) + PAIRS * _pair_loss(vectors, right)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(twins.parameters(), 1)
        optimizer.step()
        schedule.step()


def _batches(uses: pd.DataFrame) -> Iterator[np.ndarray]:
    """Groups of uses of one lemma. A sense is drawn by the square root of its number of uses."""
    random = np.random.default_rng(0)
    weights = uses.groupby(["lemma", "gloss"]).lemma.transform("size").to_numpy() ** -0.5
    groups = list(uses.groupby(["lemma", "pos"]).indices.values())
    totals = np.array([weights[group].sum() / min(GROUP, len(group)) for group in groups])
    while True:
        batch: list[int] = []
        for number in random.choice(len(groups), BATCH, replace=False, p=totals / totals.sum()):
            group = groups[number]
            chances = weights[group] / weights[group].sum()
            batch.extend(random.choice(group, min(GROUP, len(group)), replace=False, p=chances))
            if len(batch) >= BATCH:
                break
        yield np.array(batch[:BATCH])


def _gloss_loss(cosines: Tensor, right: Tensor, own: Tensor) -> Tensor:
    """Choose the right gloss among the lemma's own and among all, and come close to it."""
    logits = SCALE * cosines
    among_own = functional.cross_entropy(logits.masked_fill(~own, -torch.inf), right)
    among_all = functional.cross_entropy(logits, right)
    distance = 1 - cosines.gather(1, right[:, None]).mean()
    return AMONG_OWN * among_own + AMONG_ALL * among_all + DISTANCE * distance


def _pair_loss(vectors: Tensor, right: Tensor) -> Tensor:
    """Choose the uses of the same sense in the batch (Khosla et al. 2020)."""
    itself = torch.eye(len(vectors), dtype=torch.bool)
    logits = (SCALE * vectors @ vectors.T).masked_fill(itself, -torch.inf)
    same = (right[:, None] == right) & ~itself
    return -logits.log_softmax(dim=1)[same].mean()
