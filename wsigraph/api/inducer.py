"""SenseInducer: induction as a scikit-learn estimator, with no database."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from wsigraph.api import frames
from wsigraph.api.notebook import Report
from wsigraph.api.tagger import SenseTagger
from wsigraph.core.errors import UsageError
from wsigraph.core.settings import Choices
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source
from wsigraph.operations.fit import FitRequest, fit
from wsigraph.senses.rows import instance_rows, sense_rows
from wsigraph.senses.tagger import Tagger

Texts: TypeAlias = Iterable[Any] | pd.DataFrame


class SenseInducer(ClusterMixin, BaseEstimator):
    """Finds one lemma's senses in memory. For an option, None means the default of `induce`.

    A text's label is a row number of `senses_`. It is that of the lemma's first use in the text,
    or -1 if there is none. After `fit`, `labels_` has the texts' labels, `senses_` and `instances_`
    are DataFrames with a row for each sense and each use, and `tagger_` is a `SenseTagger`.

    Args:
        lemma: The word, or with a part of speech `bank.n`.
        variants: Other spellings that count as it.
        background: More text for chains and ICE to learn from.
        dictionary: A file whose senses become the lemma's.
        edges: The kinds of hyperedge.
        language: A code such as `en`.
        model: The encoder: a name on huggingface.co, or a folder.
        sample: The most uses that are clustered.
        by: A column whose values the sample is to cover.
        method: The clustering method.
        senses: How many to find.
        granularity: From 0 for few senses to 1 for many.
        preset: A paper's settings.
        seed: The seed of all that is random.
        parameters: What `--set` takes.
        format: The format of the background's files.
        encoding: Their encoding.
        text_column: A DataFrame's column of text.
        left_column: A concordance's left contexts.
        key_column: Its key words.
        right_column: Its right contexts.
        date_column: The column of dates.
        id_column: The column that names each row.
        metadata: A table with more facts about the rows.
        tagger: A spaCy model, to find `bank.n` in untagged text.

    Example:
        >>> model = SenseInducer("bank").fit(sentences)
        >>> model.senses_[["name", "share"]]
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
        format: str | None = None,
        encoding: str | None = None,
        text_column: str | None = None,
        left_column: str | None = None,
        key_column: str | None = None,
        right_column: str | None = None,
        date_column: str | None = None,
        id_column: str | None = None,
        metadata: str | None = None,
        tagger: str | None = None,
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
        self.format = format
        self.encoding = encoding
        self.text_column = text_column
        self.left_column = left_column
        self.key_column = key_column
        self.right_column = right_column
        self.date_column = date_column
        self.id_column = id_column
        self.metadata = metadata
        self.tagger = tagger

    def fit(self, X: Texts, y: Iterable[Any] | None = None) -> "SenseInducer":
        """Find the senses in the texts, or with `y` learn them from a few labelled ones.

        The labels of `y` become `classes_` and the rows of `senses_`, and `transduction_` has one
        of them for every text.

        Args:
            X: [Text in memory](#text-in-memory).
            y: A label for each text, and -1, None or NaN for one that has none.

        Example:
            >>> SenseInducer("bank").fit(sentences, labels).transduction_
        """
        texts, options = _rows(X), self.get_params(deep=False)
        choices = Choices.parse({name: options.get(name) for name in Choices.__struct_fields__})
        classes, given = _classes(y, len(texts))
        labelled = {
            str(name): np.flatnonzero(given == at).tolist() for at, name in enumerate(classes)
        }
        sources = self.lemma, texts, self.variants, self.background
        reading = ReadOptions(**self._reading())
        self.entry_ = fit(FitRequest(*sources, choices, self.dictionary, labelled, reading))
        self.senses_ = pd.DataFrame(sense_rows(self.entry_))
        self.instances_ = frames.of_instances(instance_rows(self.entry_))
        self.tagger_ = SenseTagger([Tagger.of(self.entry_)])
        self.classes_ = classes if labelled else np.arange(len(self.senses_))
        sampled = self.entry_.frequency > len(self.entry_.instances)
        uses = self._tag(texts) if sampled else self.instances_
        found = _best(self._weights(uses, len(texts)))
        self.labels_ = self.transduction_ = self._named(np.where(given >= 0, given, found))
        return self

    def fit_predict(self, X: Texts, y: Iterable[Any] | None = None) -> np.ndarray:
        """Fit, and return `labels_`.

        Args:
            X: [Text in memory](#text-in-memory).
            y: A label for each text, and -1, None or NaN for one that has none.

        Example:
            >>> model.fit_predict(sentences)
        """
        return self.fit(X, y).labels_

    def predict_proba(self, X: Texts) -> np.ndarray:
        """Graded senses, texts by senses. A text without the lemma has a row of zeros.

        Args:
            X: [Text in memory](#text-in-memory).

        Example:
            >>> model.predict_proba(["We sat on the bank."])
        """
        check_is_fitted(self)
        texts = _rows(X)
        return self._weights(self._tag(texts), len(texts))

    def predict(self, X: Texts) -> np.ndarray:
        """For each text, a row number of `senses_`, or -1 if it lacks the lemma.

        After a fit with labels, it is one of those.

        Args:
            X: [Text in memory](#text-in-memory).

        Example:
            >>> rows = model.predict(["We sat on the bank.", "No such word here."])
            >>> model.senses_.name.reindex(rows)  # NaN for -1
        """
        return self._named(_best(self.predict_proba(X)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the inventory to one file, for `SenseTagger.load` and `wsigraph tag`.

        Args:
            path: The file.

        Example:
            >>> model.save("bank.inventory")
        """
        check_is_fitted(self)
        self.tagger_.save(path)

    def show(self) -> Report:
        """The senses, the map, the timeline and the concordance, for a notebook to display.

        Example:
            >>> model.show()
        """
        from wsigraph.export.report.page import write_report

        check_is_fitted(self)
        return Report.written_by(lambda path: write_report([self.entry_], 1, path))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags

    def _reading(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ReadOptions.__struct_fields__}

    def _tag(self, texts: list[Any] | pd.DataFrame) -> pd.DataFrame:
        """A model that was fitted on a table can label plain strings too."""
        reading = self._reading() if isinstance(texts, pd.DataFrame) else {"tagger": self.tagger}
        return self.tagger_.tag(texts, **reading)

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


def _rows(texts: Texts) -> list[Any] | pd.DataFrame:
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
