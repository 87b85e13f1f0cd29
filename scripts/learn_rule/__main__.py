"""Learn the rule that unites cores into leaves and senses, and cross-validate it over lemmas.

    python -m scripts.learn_rule coarsewsd.tsv dwug.tsv semcor.tsv russe.tsv:ru --write

Every set counts alike. Each lemma is also redrawn a few times, with fewer instances and other
shares of its senses, so that the rule holds at any size. The first set is to be English, with
plainly different senses. With `--write`, the rules learned from all lemmas replace
wsigraph/clustering/rule.json. Run it again whenever the encoder's trained weights change.
"""

import argparse
from pathlib import Path

import msgspec

from scripts.learn_rule.samples import read
from scripts.learn_rule.study import study_all
from wsigraph import clustering
from wsigraph.clustering._rule import Rules
from wsigraph.core.workers import same_on_any_cores

RULE_FILE = Path(clustering.__file__).with_name("rule.json")


def write(rules: Rules) -> None:
    RULE_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(rules), indent=1) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="+", help="a table with gold senses, as PATH[:LANGUAGE]")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    lemmas = [lemma for source in arguments.data for lemma in read(source)]
    with same_on_any_cores():
        rules = study_all(lemmas)
    if arguments.write:
        write(rules)


if __name__ == "__main__":
    main()
