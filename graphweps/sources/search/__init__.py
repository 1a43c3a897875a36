"""Asking a search service for a name. Each service is a small module behind the `Service` protocol."""
