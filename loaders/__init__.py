"""The way in: a file per format, and the corpus index."""
