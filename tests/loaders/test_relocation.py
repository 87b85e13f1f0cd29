from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus

BANK = Lemma("bank")


def test_stored_instances_are_found_where_they_stand_now(write, uses):
    endless = "so " * 400 + "the bank" + " on" * 400
    path = write("1900.txt", f"A bank by a bank.\n\nThe bank is gone.\n\n{endless}")
    stored = uses(path.parent)
    path.unlink()
    write("1950.txt", f"News.\n\nThe bank is gone now.\n\nA bank by a bank.\n\n{endless}")
    corpus = Corpus.open(path.parent)
    current = corpus.current(BANK, stored)
    assert current == corpus.find(BANK, 9, 0).instances[1:]
    assert [use.start for use in current] == [stored[n].start for n in (0, 1, 3)]
    assert {use.document.year for use in current} == {1950}


def test_the_copy_in_the_same_document_is_preferred(write, uses):
    stored = uses(path := write("b.txt", "A bank."))
    write("a.txt", "A bank.")
    write("c.txt", "A bank.")
    (current,) = Corpus.open(path.parent).current(BANK, stored)
    assert (current.id, current.document.name) == (stored[0].id, "b.txt")


def test_marked_copies_stay_apart(write, uses):
    stored = uses(path := write("a.csv", "left,kwic,right\n" + "A,bank,shut\n" * 2))
    assert Corpus.open(path).current(BANK, stored) == stored
