"""Timing a piece of work beside its peer, for a row of the table in docs/speed.md."""

import time

HEADER = "| work | peer | wsigraph, s | peer, s | ratio |\n|---|---|---|---|---|"


def timed(work):
    """The result, and the seconds that it took."""
    began = time.perf_counter()
    result = work()
    return result, time.perf_counter() - began


def print_row(work, peer, ours, theirs):
    print(f"| {work} | {peer} | {ours:.3g} | {theirs:.3g} | {theirs / ours:.1f}x |", flush=True)
