"""The particles that a tagged file marks, each with its verb: `hört … auf`, `took … off`."""

from wsigraph.core.instance import Token
from wsigraph.text.tokens import fold

RELATIONS = frozenset(["compound:prt", "compound:preverb", "prt", "svp", "avz"])
TAGS = frozenset(["PTKVZ", "RP", "AVP"])  # of STTS, Penn and CLAWS
LAST_VERB = "last verb"  # in place of the verb's id, where only a tag marks the particle


def verb_by_tag(tag: str) -> str:
    """LAST_VERB for the tag of a particle, and else nothing."""
    return LAST_VERB if tag.upper() in TAGS else ""


class Pairing:
    """Is given a sentence's words in order. A particle may come before its verb."""

    def __init__(self) -> None:
        self.verbs: dict[str, Token] = {}
        self.particles: list[tuple[Token | str, Token]] = []

    def add(self, token: Token, form: str, id: str, verb_id: str) -> None:
        if verb_id:
            verb = self.verbs.get(verb_id, "" if verb_id == LAST_VERB else verb_id)
            self.particles.append((verb, token._replace(lemma=fold(form))))
        elif token.pos == "v":
            self.verbs[id or LAST_VERB] = self.verbs[LAST_VERB] = token

    def pairs(self) -> tuple[tuple[Token, Token], ...]:
        """Each verb with its particle."""
        found = []
        for verb, particle in self.particles:
            if token := self.verbs.get(verb) if isinstance(verb, str) else verb:
                found.append((token, particle))
        return tuple(found)
