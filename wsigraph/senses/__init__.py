"""Inducing, describing, editing and applying senses, with no database."""
