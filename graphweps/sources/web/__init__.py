"""Downloading pages: politely, within limits, and into a web archive."""
