"""The page as one HTML file that needs no network. With lemmas in it, it is a report."""

import html
from base64 import b64encode
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from string import Template
from typing import NamedTuple

import msgspec
from msgspec import Struct

from wsigraph.core.digest import digest
from wsigraph.core.entry import Entry
from wsigraph.core.folders import replacing
from wsigraph.export.report.figures import MOST_POINTS, Figures, Map, figures_of, map_of
from wsigraph.export.report.sheet import Sheet, sheet_of
from wsigraph.export.report.text import Text, text_of
from wsigraph.senses.attention import Attention, attention

ASSETS = Path(__file__).with_name("assets")
# t-SNE takes most of the time, so each map of a report on many lemmas gets fewer points.
FEWEST_POINTS, ALL_POINTS = 300, 15_000
MOST_INSTANCES = 500_000  # a page of about 200 MB


class Chapter(Struct, frozen=True):
    """All that a report holds of one lemma. The workbench asks its server for the same parts."""

    attention: Attention
    text: Text
    sheet: Sheet
    map: Map
    figures: Figures


class Page(NamedTuple):
    """The HTML, and the Content Security Policy that it states."""

    html: str
    policy: str


def write_report(entries: Iterable[Entry], count: int, path: str | PathLike[str]) -> None:
    """Write the senses, map, timeline, concordance and strongest hyperedges of each entry."""
    points = min(max(ALL_POINTS // count, FEWEST_POINTS), MOST_POINTS)
    with replacing(Path(path)) as draft:
        chapters = [_chapter(entry, points) for entry in entries]
        lemmas = ", ".join(each.text.lemma for each in chapters[:3]) + ", …" * (count > 3)
        draft.write_text(page(f"Senses of {lemmas}", chapters).html, encoding="utf-8")


def page(title: str, chapters: list[Chapter] | None = None) -> Page:
    """A report on the chapters. Without them it is the workbench, which talks to its server."""
    # With no "<" left, no text can end the script element that holds it.
    data = msgspec.json.encode(chapters).decode().replace("<", "\\u003c")
    modules = msgspec.json.encode({"imports": dict(_modules())}).decode()
    nonce = digest(data, modules)  # no text can hold its own digest
    policy = (
        f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    ) + "; connect-src 'self'" * (chapters is None)
    style = "\n".join(_read(path) for path in sorted(ASSETS.glob("style/*.css")))
    parts = {"title": html.escape(title), "style": style, "data": data, "modules": modules}
    whole = Template(_read(ASSETS / "page.html")).substitute(parts, nonce=nonce, policy=policy)
    return Page(whole, policy)


def _chapter(entry: Entry, points: int) -> Chapter:
    text = text_of(entry)
    years = [use.document.year for use in entry.instances]
    return Chapter(
        attention(entry.inventory, years, entry.stands_for),
        text,
        sheet_of(entry, text.digest),
        map_of(entry, text.digest, points),
        figures_of(entry, text.digest),
    )


def _modules() -> Iterator[tuple[str, str]]:
    """An import map that holds the scripts themselves, so they need no bundler and no server."""
    for path in sorted(ASSETS.glob("*/*.js")):
        is_vendored = path.parent.name == "vendor"
        name = path.stem if is_vendored else f"{path.parent.name}/{path.name}"
        source = f"{_read(path)}\n//# sourceURL={name}"
        yield name, f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
