"""Time and memory as a lemma and the database grow.

python -m benchmarks.scale instances CORPUS [--lemma use]
python -m benchmarks.scale lemmas [--top 200]
"""

import argparse
from statistics import median

from benchmarks.race import timed
from benchmarks.scratch import SPEECHES, run, scratch_server
from wsigraph import SenseGraph


def report(label, *arguments):
    print("{}: {:.1f} s, {:.2f} GB".format(label, *run(*arguments)), flush=True)


def instances(options):
    with scratch_server():
        run("induce", "bank", "--corpus", options.corpus, "--sample", 50)  # warms the caches
        for sample in (2_000, 20_000):
            report(f"induce {sample:,}", "induce", options.lemma, "--sample", sample)
            report(f"cluster {sample:,}", "cluster", options.lemma)
            run("drop", options.lemma, "--yes")


def reading(graph):
    """The median time to read one lemma whole, which is the same lemma at any size of database."""
    times = [timed(lambda: graph.entry("plant"))[1] for _ in range(7)]
    print(f"reading one of {len(graph.lemmas())} lemmas: {median(times):.3f} s", flush=True)


def lemmas(options):
    for top in (options.top // 10, options.top):
        with scratch_server() as server, SenseGraph() as graph:
            # As a command, since a child's peak memory starts from its parent's.
            run("induce", "plant", "--corpus", SPEECHES)
            report(f"induce --top {top}", "induce", "--top", top)
            reading(graph)
            line = server.root.parent / "line.txt"
            line.write_text("That is another plant.\n")
            report("tag one line with every lemma", "tag", line)
            report("export every lemma", "export", "-o", line.with_suffix(".csv"))
            count = graph.lemmas().instances.sum()
            server.stop()
            store = server.root / "data" / "databases" / "neo4j"
            size = sum(file.stat().st_size for file in store.rglob("*") if file.is_file()) / 1e6
            print(f"{count:,} instances in {size:,.0f} MB: {1000 * size / count:.1f} MB a thousand")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("growth", choices=["instances", "lemmas"])
    parser.add_argument("corpus", nargs="?")
    parser.add_argument("--lemma", default="use", help="one with 20,000 uses")
    parser.add_argument("--top", type=int, default=200)
    options = parser.parse_args()
    {"instances": instances, "lemmas": lemmas}[options.growth](options)


if __name__ == "__main__":
    main()
