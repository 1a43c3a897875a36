"""Files out: tables, the saved graph, GraphML and WePS XML."""
