"""Closed classes of English words, without those that often belong to another class."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
POSSESSIVES = _words("my your his her its our their")
DETERMINERS = ARTICLES | POSSESSIVES | _words("any another every no")
SUBJECTS = _words("i you he she we they who")
OBJECTS = _words("me him us them himself herself myself yourself ourselves themselves")
AUXILIARIES = _words("can cannot could did may might must shall should would don't didn't can't")
# A language model offers these in almost any place.
VAGUE = _words(
    """bad big bring come first full get give go good great high hold keep know large last little
    long look make man new next old part people place put real say see set small take thing time two
    use way well"""
)
PARTICLES = _words("ahead along apart around aside away back down forth forward off out up")
PREPOSITIONS = _words(
    """about across after against among at between by for from in into of on onto over through to
    toward towards under upon with within without"""
)
