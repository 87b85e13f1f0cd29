"""Entries in other programs' formats, a file for each."""
