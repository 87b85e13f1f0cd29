"""The report as the output of a notebook's cell."""

import html
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

HEIGHT = 720  # pixels


@dataclass(frozen=True)
class Report:
    """The senses, the map, the timeline and the concordance, which a notebook displays."""

    html: str = field(repr=False)

    @classmethod
    def written_by(cls, write: Callable[[Path], None]) -> "Report":
        with TemporaryDirectory(prefix="wsigraph-") as folder:
            write(path := Path(folder, "report.html"))
            return cls(path.read_text(encoding="utf-8"))

    def _repr_html_(self) -> str:
        """In a frame of its own, from which it cannot reach the notebook or its kernel."""
        return (
            f'<iframe title="wsigraph report" sandbox="allow-scripts" width="100%" '
            f'height="{HEIGHT}" style="border: 0" srcdoc="{html.escape(self.html)}"></iframe>'
        )
