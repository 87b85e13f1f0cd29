"""Which words are uses of a lemma."""
