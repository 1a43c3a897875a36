"""People from clusters: who belongs to each, and who each is."""
