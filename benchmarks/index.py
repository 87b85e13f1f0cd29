"""Time the indexing of a corpus, and then the search for some lemmas.

python -m benchmarks.index CORPUS [LEMMA ...]
"""

import os
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus

LEMMAS = ["bank", "plant", "say", "give up", "be"]
SAMPLE = 1000


@contextmanager
def timed(label: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{label:16}{time.perf_counter() - wall:7.2f} s{time.process_time() - cpu:7.2f} s of CPU")


def main(path: str, *lemmas: str) -> None:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["WSIGRAPH_CACHE"] = cache
        start = time.perf_counter()
        with timed("index"):
            corpus = Corpus.open(path)
        print(
            f"  {corpus.size:,} words, {corpus.size / (time.perf_counter() - start):,.0f} a second"
        )
        with timed("open again"):
            corpus = Corpus.open(path)
        for lemma in lemmas or LEMMAS:
            with timed(f"find {lemma}"):
                target = corpus.find(Lemma.parse(lemma), SAMPLE, seed=0)
            print(f"  {len(target.instances):,} of {target.frequency:,} instances")
        with timed("read as tokens"):
            sum(map(len, corpus.sentences()))
        size = sum(file.stat().st_size for file in Path(cache).rglob("*.db"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak *= 1 if sys.platform == "darwin" else 1024
    print(f"peak memory {peak / 1e6:,.0f} MB, index on disk {size / 1e6:,.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
