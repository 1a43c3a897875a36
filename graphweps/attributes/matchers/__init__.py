"""Each kind of value, with its own normalising and matching."""
