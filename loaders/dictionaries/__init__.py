"""Reading a user's dictionary: a file for each format, which gives `Found` senses."""
