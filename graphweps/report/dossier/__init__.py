"""A dossier: one person's facts, each with its quotes and numbered sources, for a colleague to check."""
