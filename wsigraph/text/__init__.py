"""Tokens, sentences and lemmas."""
