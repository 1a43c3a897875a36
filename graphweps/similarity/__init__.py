"""Cosines from text: terms, their weights and document frequencies."""
