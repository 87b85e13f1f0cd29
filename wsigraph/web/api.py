"""The endpoints under /api/. Each calls one operation."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from msgspec import Meta
from starlette.background import BackgroundTask
from starlette.responses import FileResponse

from wsigraph.core.settings import Share
from wsigraph.export.report.figures import Figures, Map, figures_of
from wsigraph.export.report.sheet import Sheet
from wsigraph.export.report.text import Text, text_of
from wsigraph.operations import amend, explain, overview
from wsigraph.operations.amend import Amended, Amendment, Recut
from wsigraph.operations.background import Inducer, InduceRequest, Induction
from wsigraph.operations.desk import Desk
from wsigraph.operations.explain import Explanation, Surroundings
from wsigraph.operations.export import ExportRequest, export, report
from wsigraph.operations.overview import CorpusSummary
from wsigraph.operations.selection import Selection
from wsigraph.operations.show import InventorySummary, LemmaSummary, show_senses
from wsigraph.operations.tag import Line
from wsigraph.operations.tag_warm import (
    Chooser,
    SavedInventories,
    TextsRequest,
    stored_inventories,
    tag_texts,
)
from wsigraph.senses.attention import Attention
from wsigraph.web.endpoints import Endpoint

Suffix = Annotated[str, Meta(pattern="^[a-z]{1,16}$", description="Such as csv, xml or html.")]
LEMMA = "/api/lemmas/{lemma}"


def of_a_database(desk: Desk, inducer: Inducer) -> list[Endpoint]:
    """The whole API. A lemma's own address comes last, as it fits all that lie under it."""
    connection = desk.connection

    def lemmas() -> list[LemmaSummary]:
        """The stored lemmas."""
        return overview.list_distinctly(connection)

    def corpora() -> list[CorpusSummary]:
        """The stored corpora."""
        return overview.list_corpora(connection)

    def senses(lemma: str, corpus: str | None = None) -> InventorySummary:
        """A lemma's senses, as `wsigraph senses --json` gives them."""
        return show_senses(connection, _one(lemma, corpus))[0]

    return [
        Endpoint("GET", "/api/lemmas", lemmas),
        Endpoint("GET", "/api/corpora", corpora),
        _tagging(stored_inventories(connection)),
        *_inducing(inducer),
        *_instances(desk),
        *_reading(desk),
        *_changing(desk),
        Endpoint("GET", LEMMA, senses),
    ]


def of_a_file(saved: SavedInventories) -> list[Endpoint]:
    """Tagging alone."""

    def lemmas() -> list[LemmaSummary]:
        """The lemmas of the file."""
        return saved.lemmas()

    return [Endpoint("GET", "/api/lemmas", lemmas), _tagging(saved.choose)]


def _tagging(choose: Chooser) -> Endpoint:
    def tag(body: TextsRequest) -> list[Line]:
        """A line for each use of the lemmas, as `wsigraph tag` gives it."""
        return tag_texts(choose, body)

    return Endpoint("POST", "/api/tag", tag)


def _inducing(inducer: Inducer) -> list[Endpoint]:
    def induce(body: InduceRequest) -> Induction:
        """Begin to induce lemmas. One induction runs at a time."""
        return inducer.start(body)

    def induction() -> Induction | None:
        """How the latest induction stands."""
        return inducer.latest

    def cancel() -> Induction:
        """Stop it. Each lemma stays as it was, or is whole and new."""
        return inducer.cancel()

    path = "/api/induction"
    return [
        Endpoint("POST", path, induce),
        Endpoint("GET", path, induction),
        Endpoint("DELETE", path, cancel),
    ]


def _instances(desk: Desk) -> list[Endpoint]:
    def why(lemma: str, instance: str, corpus: str | None = None) -> Explanation:
        """Why an instance has its sense."""
        return explain.explain(desk, _one(lemma, corpus), instance)

    def context(lemma: str, instance: str, corpus: str | None = None) -> Surroundings:
        """The sentences around an instance."""
        return explain.surroundings(desk, _one(lemma, corpus), instance)

    return [Endpoint("GET", f"{LEMMA}/{each.__name__}", each) for each in (why, context)]


def _reading(desk: Desk) -> list[Endpoint]:
    def attention(lemma: str, corpus: str | None = None) -> Attention:
        """New senses, unsure instances and change."""
        return overview.show_attention(desk.connection, _one(lemma, corpus))

    def text(lemma: str, corpus: str | None = None) -> Text:
        """The instances. Other results name them by their rows here."""
        return text_of(desk.open(_one(lemma, corpus)).entry)

    def sheet(lemma: str, corpus: str | None = None, reread: bool = False) -> Sheet:
        """The senses and each row's label. `reread` picks up what was changed in Cypher."""
        return desk.open(_one(lemma, corpus), reread).sheet()

    def map(lemma: str, corpus: str | None = None) -> Map:
        """The instances in two dimensions."""
        return desk.map(_one(lemma, corpus))

    def figures(lemma: str, corpus: str | None = None) -> Figures:
        """The sample's shares by period and by field, and each sense's strongest hyperedges."""
        opened = desk.open(_one(lemma, corpus))
        return figures_of(opened.entry, opened.text)

    def telling(lemma: str, corpus: str | None = None) -> list[str]:
        """The ids of the instances whose label would teach most, in that order."""
        return explain.telling(desk, _one(lemma, corpus))

    def file(lemma: str, suffix: Suffix, corpus: str | None = None) -> FileResponse:
        """An export in the format of this suffix, or for html the report."""
        folder = TemporaryDirectory(prefix="wsigraph-")
        path = Path(folder.name, f"senses.{suffix}")
        write = report if suffix == "html" else export
        write(desk.connection, ExportRequest(_one(lemma, corpus), path), lambda progress: None)
        return FileResponse(path, filename=path.name, background=BackgroundTask(folder.cleanup))

    functions = attention, text, sheet, map, figures, telling, file
    return [Endpoint("GET", f"{LEMMA}/{each.__name__}", each) for each in functions]


def _changing(desk: Desk) -> list[Endpoint]:
    def edit(lemma: str, body: Amendment, corpus: str | None = None) -> Amended:
        """Make an edit, or undo or redo one. A revision that is not the latest gets 409."""
        return amend.amend(desk, _one(lemma, corpus), body)

    def preview(lemma: str, granularity: Share, corpus: str | None = None) -> Sheet:
        """The senses that a cut would give. Nothing is stored."""
        return amend.preview_cut(desk, _one(lemma, corpus), granularity)

    def keep(lemma: str, body: Recut, corpus: str | None = None) -> Amended:
        """Store that cut. A revision that is not the latest gets 409."""
        return amend.keep_cut(desk, _one(lemma, corpus), body)

    return [
        Endpoint("POST", f"{LEMMA}/edits", edit),
        Endpoint("GET", f"{LEMMA}/cut", preview),
        Endpoint("POST", f"{LEMMA}/cut", keep),
    ]


def _one(lemma: str, corpus: str | None) -> Selection:
    return Selection((lemma,), corpus or None)
