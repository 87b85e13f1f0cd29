"""A person's edits: what can be asked for, and the decisions that each one comes to."""
