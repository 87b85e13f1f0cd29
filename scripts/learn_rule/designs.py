"""What is chosen by hand: each rule's cues and limits."""

from typing import NamedTuple

from wsigraph.clustering._rule import Weight


class Design(NamedTuple):
    """What is chosen by hand for one rule. `most_leaves` bounds the mean of any set."""

    leaf_cues: list[str]
    sense_cues: list[str]
    doubt: float
    most_leaves: float

    @property
    def cues(self) -> list[str]:
        return list(dict.fromkeys(self.leaf_cues + self.sense_cues))


ALWAYS = ["links", "one name", "words angle", "chain angle"]
ON_SCALE = [*ALWAYS, "vectors chord"]
FREE_OF_SCALE = [*ALWAYS, "instances", "kinship distance", "vectors distance", "substitute overlap"]
TOPICAL = ["links", "words angle", "chain angle", "ice angle"]
DESIGNS = {
    "trained": Design(
        [*ON_SCALE, "instances", "vectors remoteness", "substitute overlap"],
        [*ON_SCALE, "kinship distance", "likeness looseness", "substitute angle"],
        doubt=0.8,
        most_leaves=8,
    ),
    "encoded": Design(FREE_OF_SCALE, FREE_OF_SCALE, doubt=0.6, most_leaves=8),
    "plain": Design(TOPICAL, TOPICAL, doubt=0.3, most_leaves=4),
}
# What a reader wants and gold senses do not show: a leaf for a phrase, and few for proper names.
PREFERENCES = {"phrase": Weight(2, 0), "both names": Weight(-2, 0)}
LEAF_DOUBT = 0.3
