"""Keys, measures and benchmark runs."""
