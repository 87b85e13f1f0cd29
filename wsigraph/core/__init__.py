"""The types that every layer shares, and the plumbing under them."""
