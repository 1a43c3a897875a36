"""GraphML, in and out."""
