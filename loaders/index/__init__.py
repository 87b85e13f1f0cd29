"""The full-text index of a corpus, its cache, and samples drawn from it."""
