"""Measures of groupings, constraints and extracted values against gold labels."""
