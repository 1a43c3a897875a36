"""The case folder: storing, correcting, many names and workers."""
