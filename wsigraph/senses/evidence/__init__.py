"""What tells a reader what a sense is: its name, kind, words and examples."""
