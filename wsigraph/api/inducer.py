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
        dictionary: str | os.PathLike[str] | None = None,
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
        self.dictionary = dictionary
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

    def fit(self, texts: Texts, y: Iterable[Any] | None = None) -> "SenseInducer":
        """Find the senses in the texts, or with `y` learn them from a few labelled ones.

        `y` has a label for each text, and -1, None or NaN for one that has none. Its labels become
        `classes_` and the rows of `senses_`, and `transduction_` has one of them for every text.
        """
        texts, options = _rows(texts), self.get_params(deep=False)
        choices = Choices.parse({name: options.get(name) for name in Choices.__struct_fields__})
        classes, given = _classes(y, len(texts))
        labelled = {
            str(name): np.flatnonzero(given == at).tolist() for at, name in enumerate(classes)
        }
        sources = self.lemma, texts, self.variants, self.background
        self.entry_ = fit(FitRequest(*sources, choices, self.dictionary, labelled))
        self.senses_ = pd.DataFrame(sense_rows(self.entry_))
        self.instances_ = frames.of_instances(instance_rows(self.entry_))
        self.tagger_ = SenseTagger([Tagger.of(self.entry_)])
        self.classes_ = classes if labelled else np.arange(len(self.senses_))
        sampled = self.entry_.frequency > len(self.entry_.instances)
        uses = self.tagger_.tag(texts) if sampled else self.instances_
        found = _best(self._weights(uses, len(texts)))
        self.labels_ = self.transduction_ = self._named(np.where(given >= 0, given, found))
        return self

    def fit_predict(self, texts: Texts, y: Iterable[Any] | None = None) -> np.ndarray:
        """Fit, and return `labels_`."""
        return self.fit(texts, y).labels_

    def predict_proba(self, texts: Texts) -> np.ndarray:
        """Graded senses, texts by senses. A text without the lemma has a row of zeros."""
        check_is_fitted(self)
        texts = _rows(texts)
        return self._weights(self.tagger_.tag(texts), len(texts))

    def predict(self, texts: Texts) -> np.ndarray:
        """For each text, a row number of `senses_`, or -1 if it lacks the lemma.

        After a fit with labels, one of those.
        """
        return self._named(_best(self.predict_proba(texts)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the inventory to one file, for `SenseTagger.load` and `wsigraph tag`."""
        check_is_fitted(self)
        self.tagger_.save(path)

    def _named(self, rows: np.ndarray) -> np.ndarray:
        are_numbers = self.classes_.dtype.kind in "if"
        return np.array([*self.classes_, -1], None if are_numbers else object)[rows]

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


def _classes(y: Iterable[Any] | None, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The labels in order, and each text's place among them or -1."""
    labels = [None] * count if y is None else list(y)
    if len(labels) != count:
        raise UsageError(f"There are {count} texts and {len(labels)} labels; give -1 for none.")
    # An array of strings turns -1 into "-1".
    known = [None if pd.isna(each) or each in (-1, "-1") else each for each in labels]
    places, classes = pd.factorize(np.array(known, object), sort=True)
    return pd.Index(classes).infer_objects().to_numpy(), places


def _best(weights: np.ndarray) -> np.ndarray:
    return np.where(weights.any(axis=1), weights.argmax(axis=1), -1)
