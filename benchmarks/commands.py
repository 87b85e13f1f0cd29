"""Time each command as a user meets it, and the same work through Python.

    python -m benchmarks.commands CORPUS [--small LEMMA] [--large LEMMA]

CORPUS is large and undated; the small lemma comes from the demo corpus. The server is warm.
"""

import argparse

from benchmarks.race import timed
from benchmarks.scratch import SPEECHES, run, scratch_server
from wsigraph import SenseGraph


def steps(graph, lemma, corpus, folder):
    """Each command's arguments, and the call that does the same."""
    archive, page, sheet = (folder / f"{lemma}.{suffix}" for suffix in ("wsigraph", "html", "xlsx"))
    line = folder / "line.txt"
    line.write_text(f"That is another {lemma}.\n")
    return [
        (["induce", lemma, "--corpus", corpus], lambda: graph.induce(lemma, corpus)),
        (["cluster", lemma, "--senses", 4], lambda: graph.cluster(lemma, senses=4)),
        (["senses", lemma], lambda: graph.senses(lemma)),
        (["senses", lemma, "--all"], lambda: graph.instances(lemma)),
        (["query", "senses", lemma], lambda: graph.query("senses", lemma=lemma)),
        (["edit", "rename", lemma, 1, "one"], lambda: graph.rename(lemma, 1, "first")),
        (["edit", "split", lemma, 1], lambda: graph.split(lemma, 1)),
        (["edit", "undo", lemma], lambda: graph.undo(lemma)),
        (["timeline", lemma, "--by", "source"], lambda: graph.timeline(lemma, "source")),
        (["tag", line, "--lemma", lemma], lambda: graph.tag(line, lemma)),
        (["report", lemma, "-o", page], lambda: graph.report(lemma, page)),
        (["export", lemma, "-o", sheet], lambda: graph.export(lemma, sheet)),
        (["export", lemma, "-o", archive], lambda: graph.export(lemma, archive)),
        (["import", archive, "--replace"], lambda: graph.import_(archive, replace=True)),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--small", default="spring")
    parser.add_argument("--large", default="charge")
    options = parser.parse_args()
    print(f"--help: {min(run('--help')[0] for _ in range(3)):.2f} s")
    with scratch_server() as server, SenseGraph() as graph:
        print(f"demo, with the first start of a server: {run('demo')[0]:.0f} s")
        for corpus in SPEECHES, options.corpus:
            graph.induce("bank", corpus, sample=10)  # indexes it and trains Skip-gram
        folder = server.root.parent
        for lemma, corpus in {options.small: SPEECHES, options.large: options.corpus}.items():
            for arguments, call in steps(graph, lemma, corpus, folder):
                shown = " ".join(getattr(each, "name", str(each)) for each in arguments)
                print(f"| {shown} | {run(*arguments)[0]:.1f} | {timed(call)[1]:.2f} |", flush=True)
        print(graph.lemmas().to_string())


if __name__ == "__main__":
    main()
