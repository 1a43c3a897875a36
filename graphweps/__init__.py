"""Web people search with constraint graphs."""
