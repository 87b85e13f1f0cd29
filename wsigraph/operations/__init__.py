"""All that a user can do, a file each: a typed request in, and a typed result out."""
