"""Evidence that a sense exists and what it is like: pinned lines, examples and definitions.

Each use is compared with the evidence, and then with what its neighbours say.
"""
