"""Each file format, read and written in one place."""
