"""Whether `scan` finds planted changes, and its time beside inducing every word.

    python -m benchmarks.scan TEXT [LATER_TEXT] [--seed N] [--induced N]

Files have a paragraph or a sentence on each line. One file's runs of lines are dealt at random to
the two periods; with two, the first is the earlier. For each of ten random words among the 2,000
commonest, the later uses of another word, about as frequent, are respelled as it.
"""

import argparse
import json
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.scratch import measured, scratch_server
from wsigraph.text.lemmas import inflections, lemmatize
from wsigraph.text.tokens import tokenize
from wsigraph.text.words import is_content

WORDS, PLANTED = 2000, 10
RUN = 200  # lines
LEAST_USES = 40  # on each side, of a word that gets a change


def periods(paths: list[Path], chance: random.Random) -> list[str]:
    texts = [path.read_text("utf-8") for path in paths]
    if len(texts) == 2:
        return texts
    lines, dealt = texts[0].splitlines(keepends=True), ([], [])
    for first in range(0, len(lines), RUN):
        chance.choice(dealt).extend(lines[first : first + RUN])
    return ["".join(each) for each in dealt]


def lemma_counts(text: str) -> Counter[str]:
    forms, lemmas = Counter(), Counter()
    for line in text.splitlines():
        forms.update(tokenize(line))
    for form, count in forms.most_common(10 * WORDS):
        if is_content(form, "en") and is_content(lemma := lemmatize(form, "en"), "en"):
            lemmas[lemma] += count
    return lemmas


def pairs(early: Counter[str], late: Counter[str], chance: random.Random) -> dict[str, str]:
    """Each word that gets a change, with the word that gives it."""
    common = [lemma for lemma, _ in (early + late).most_common(WORDS)]
    free = [lemma for lemma in common if min(early[lemma], late[lemma]) >= LEAST_USES]
    chance.shuffle(free)
    donors = {}
    for word in [free.pop() for _ in range(PLANTED)]:
        donors[word] = next(each for each in free if 2 / 3 < late[each] / late[word] < 3 / 2)
        free.remove(donors[word])
    return donors


def respelled(text: str, donors: dict[str, str]) -> str:
    new = {form: word for word, donor in donors.items() for form in inflections(donor, "en")}
    forms = re.compile(rf"\b(?:{'|'.join(map(re.escape, new))})\b", re.IGNORECASE | re.ASCII)
    return forms.sub(lambda found: new[found[0].lower()], text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--induced", type=int, default=0, help="words to time `induce` on")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    early, late = periods(options.texts, chance)
    donors = pairs(lemma_counts(early), lemma_counts(late), chance)

    with tempfile.TemporaryDirectory() as folder, scratch_server():
        Path(folder, "1900.txt").write_text(early, "utf-8")
        Path(folder, "2000.txt").write_text(respelled(late, donors), "utf-8")
        output, seconds, memory = measured("scan", "--corpus", folder, "--format=lines", "--json")
        findings = json.loads(output)
        words = [each["lemma"] for each in findings]
        screened = [each["lemma"] for each in sorted(findings, key=lambda each: -each["screen"])]
        print("first:", ", ".join(words[:20]))
        for word, donor in donors.items():
            ranks = [own.index(word) + 1 if word in own else None for own in (words, screened)]
            print("{} as {}: rank {}, and {} by the screen alone".format(donor, word, *ranks))
        print(f"scan, with its index: {seconds:.0f} s of processor time, {memory:.1f} GB")
        if count := options.induced:
            others = chance.sample(words[100:], count + 1)
            one, many = (measured("induce", *own)[1] for own in (others[:1], others[1:]))
            each = (many - one) / (count - 1)
            print(f"induce: {each:.1f} s a word, so scan is {each * WORDS / seconds:.0f}x as fast")


if __name__ == "__main__":
    main()
