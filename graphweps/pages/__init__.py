"""A page: what comes in, what its HTML says, and whether it is about one person."""
