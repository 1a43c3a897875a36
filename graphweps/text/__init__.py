"""Words, names and addresses in any text, and the escaping that keeps a text inert."""
