"""A spaCy component, which spaCy finds by the name `wsigraph`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

from wsigraph.api.tagger import SenseTagger
from wsigraph.core.errors import UsageError

SPAN_KEY = "senses"
SAVED = "senses.inventory"
# Each extension of a token, and the field of a tagged use that it holds.
EXTENSIONS = {
    "sense": "sense",
    "sense_name": "name",
    "subsense": "subsense",
    "sense_confidence": "confidence",
    "sense_is_new": "new",
}


class SenseComponent:
    """Sets the sense of each token that is a use of a lemma in an inventory.

    A use's tokens get `token._.sense`, `sense_name`, `subsense`, `sense_confidence` and
    `sense_is_new`; those of other tokens are None. `doc.spans["senses"]` has a span for each use,
    labelled with its sense. Of two uses that share a token, the longer one sets it. A lemma such
    as `bank.n` needs a tagger earlier in the pipeline. `nlp.to_disk` saves the inventory too.

    Args:
        inventory: A file from `SenseTagger.save` or `wsigraph export`.
        lemmas: Those to tag, if not all that it holds.

    Example:
        >>> nlp = spacy.blank("en")
        >>> nlp.add_pipe("wsigraph", config={"inventory": "bank.inventory"})
        >>> [(token.text, token._.sense) for token in nlp("We sat on the bank.")]
    """

    def __init__(self, inventory: str | None = None, lemmas: Sequence[str] | None = None) -> None:
        self._path, self._lemmas = inventory, lemmas
        self._tagger: SenseTagger | None = None
        for name in EXTENSIONS:
            if not Token.has_extension(name):
                Token.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """Tag many Docs, which is faster than one at a time. `nlp.pipe` calls this.

        Args:
            docs: The Docs.
            batch_size: How many are encoded together.

        Example:
            >>> docs = list(nlp.pipe(sentences))
        """
        for batch in minibatch(docs, batch_size):
            for doc in batch:
                doc.spans[SPAN_KEY] = []
            uses = list(self._loaded().stream(batch))
            spans = [_span(batch[int(use["source"])], use) for use in uses]
            for span in spans:
                span.doc.spans[SPAN_KEY].append(span)
            for span, use in sorted(zip(spans, uses, strict=True), key=lambda pair: len(pair[0])):
                _mark(span, use)
            yield from batch

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the inventory with the pipeline. `nlp.to_disk` calls this.

        Args:
            path: The component's folder.
            exclude: Not used.

        Example:
            >>> nlp.to_disk("pipeline")
        """
        Path(path).mkdir(exist_ok=True)
        self._loaded().save(Path(path, SAVED))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SenseComponent":
        """Read the inventory that was saved with the pipeline. `spacy.load` calls this.

        Args:
            path: The component's folder.
            exclude: Not used.

        Example:
            >>> nlp = spacy.load("pipeline")
        """
        self._tagger = SenseTagger.load(Path(path, SAVED))
        return self

    def _loaded(self) -> SenseTagger:
        """Read on first use: a saved pipeline has its own copy, and the first file may be gone."""
        if self._tagger is None:
            if self._path is None:
                raise UsageError('The component has no senses; give config={"inventory": FILE}.')
            self._tagger = SenseTagger.load(self._path, self._lemmas)
        return self._tagger


def _span(doc: Doc, use: Any) -> Span:
    start, end = use["source_start"], use["source_end"]
    span = doc.char_span(start, end, label=use["sense"], alignment_mode="expand")
    assert span is not None  # a use lies within its text
    return span


def _mark(span: Span, use: Any) -> None:
    for token in span:
        for name, field in EXTENSIONS.items():
            token._.set(name, use[field])


@Language.factory(
    "wsigraph",
    default_config={"inventory": None, "lemmas": None},
    assigns=["doc.spans", *(f"token._.{name}" for name in EXTENSIONS)],
)
def make_component(
    nlp: Language, name: str, inventory: str | None, lemmas: list[str] | None
) -> SenseComponent:
    return SenseComponent(inventory, lemmas)
