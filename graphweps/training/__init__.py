"""Fitting and tuning on labelled pages."""
