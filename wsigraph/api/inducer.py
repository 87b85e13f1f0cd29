"""SenseInducer: induction as a scikit-learn estimator, with no database."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted

from wsigraph.api import frames
from wsigraph.api.tagger import SenseTagger
from wsigraph.core.errors import UsageError
from wsigraph.core.settings import Choices
from wsigraph.loaders.reading.sources import Source
from wsigraph.operations.fit import FitRequest, fit
from wsigraph.senses.rows import instance_rows, sense_rows
from wsigraph.senses.tagger import Tagger

Texts: TypeAlias = Iterable[str] | pd.DataFrame


class SenseInducer(ClusterMixin, BaseEstimator):
    """Finds a lemma's senses in a list of texts, or in a DataFrame with a text column.

    The arguments are the options of `wsigraph induce`, and None means the default there.
    `parameters` takes what `--set` does.

    A text's label is a row number of `senses_`. It is that of the lemma's first use in the text,
    or -1 if there is none. `instances_` and `tagger_.tag` have a row for every use.

    >>> model = SenseInducer("bank").fit(sentences)
    >>> model.senses_.name[model.predict(["We sat on the bank."])]
    """

    def __init__(
        self,
        lemma: str,
        *,
        variants: Sequence[str] = (),
        background: Source | None = None,
        edges: str | Sequence[str] | None = None,
        language: str | None = None,
        model: str | None = None,
        sample: int | None = None,
        by: str | None = None,
        method: str | None = None,
        senses: int | None = None,
        granularity: float | None = None,
        preset: str | None = None,
        seed: int | None = None,
        parameters: Mapping[str, Any] | None = None,
    ) -> None:
        self.lemma = lemma
        self.variants = variants
        self.background = background
        self.edges = edges
        self.language = language
        self.model = model
        self.sample = sample
        self.by = by
        self.method = method
        self.senses = senses
        self.granularity = granularity
        self.preset = preset
        self.seed = seed
        self.parameters = parameters

    def fit(self, texts: Texts, y: None = None) -> "SenseInducer":
        """Find the senses in the texts."""
        texts, options = _rows(texts), self.get_params(deep=False)
        choices = Choices.parse({name: options.get(name) for name in Choices.__struct_fields__})
        self.entry_ = fit(FitRequest(self.lemma, texts, self.variants, self.background, choices))
        self.senses_ = pd.DataFrame(sense_rows(self.entry_))
        self.instances_ = frames.of_instances(instance_rows(self.entry_))
        self.tagger_ = SenseTagger([Tagger.of(self.entry_)])
        sampled = self.entry_.frequency > len(self.entry_.instances)
        uses = self.tagger_.tag(texts) if sampled else self.instances_
        self.labels_ = _best(self._weights(uses, len(texts)))
        return self

    def predict_proba(self, texts: Texts) -> np.ndarray:
        """Graded senses, texts by senses. A text without the lemma has a row of zeros."""
        check_is_fitted(self)
        texts = _rows(texts)
        return self._weights(self.tagger_.tag(texts), len(texts))

    def predict(self, texts: Texts) -> np.ndarray:
        """For each text, a row number of `senses_`, or -1 if it lacks the lemma."""
        return _best(self.predict_proba(texts))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the inventory to one file, for `SenseTagger.load` and `wsigraph tag`."""
        check_is_fitted(self)
        self.tagger_.save(path)

    def _weights(self, uses: pd.DataFrame, count: int) -> np.ndarray:
        first = uses.drop_duplicates("source")
        table = pd.DataFrame(first.senses.tolist(), first.source.astype(int), self.senses_.id)
        return table.reindex(range(count)).fillna(0).to_numpy(float)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        bundle = {"text/plain": repr(self)}
        return bundle | ({"text/html": self.senses_.to_html()} if hasattr(self, "senses_") else {})


def _rows(texts: Texts) -> list[str] | pd.DataFrame:
    if isinstance(texts, str | os.PathLike):
        raise UsageError("SenseInducer takes a list of texts; for files, use SenseGraph.induce.")
    return texts if isinstance(texts, pd.DataFrame) else list(texts)


def _best(weights: np.ndarray) -> np.ndarray:
    return np.where(weights.any(axis=1), weights.argmax(axis=1), -1)
