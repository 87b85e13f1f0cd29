"""One HTML file that shows entries and needs no network."""

import html
from collections.abc import Iterable
from importlib.resources import files
from os import PathLike
from pathlib import Path
from string import Template

import msgspec
from plotly.offline import get_plotlyjs

from wsigraph.core.entry import Entry
from wsigraph.core.folders import replacing
from wsigraph.export.report.content import content

SCRIPTS = ("elements.js", "charts.js", "concordance.js", "report.js")
# t-SNE takes most of the time, so each map of a report on many lemmas gets fewer points.
MAP_POINTS = range(300, 1500)
ALL_POINTS = 15_000
MOST_INSTANCES = 500_000  # a page of about 200 MB


def write_report(entries: Iterable[Entry], count: int, path: str | PathLike[str]) -> None:
    """Write the senses, map, timeline, concordance and strongest hyperedges of each entry."""
    points = min(max(ALL_POINTS // count, MAP_POINTS.start), MAP_POINTS.stop)
    with replacing(Path(path)) as draft:
        data = {str(entry.lemma): content(entry, points) for entry in entries}
        title = ", ".join(list(data)[:3]) + ", …" * (count > 3)
        page = Template(_asset("report.html")).substitute(
            title=html.escape(title),
            style=_asset("report.css"),
            # With no "<" left, no text can end the script element that holds it.
            data=msgspec.json.encode([*data.values()]).decode().replace("<", "\\u003c"),
            plotly=get_plotlyjs(),
            script="\n".join(map(_asset, SCRIPTS)),
        )
        draft.write_text(page, encoding="utf-8")


def _asset(name: str) -> str:
    return files("wsigraph.export.report").joinpath("assets", name).read_text(encoding="utf-8")
