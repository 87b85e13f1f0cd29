"""Progress bars and notes, both on standard error."""

import logging
import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

log = logging.getLogger("wsigraph")


def track(items: Iterable[Any] | None, description: str, **options: Any) -> tqdm:
    """A bar that appears only if the work is slow, and seldom redraws into a log file."""
    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(items, description, delay=1.5, leave=False, mininterval=interval, **options)
