"""One name, from pages to people."""
