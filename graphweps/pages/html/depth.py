"""Looking into an element costs as much as it holds, so only those near the root are looked into."""

_DEEPEST = 128

SHALLOW = f":not({'*>' * _DEEPEST}*)"
"""Narrows a selector to the elements that lie no deeper than designed pages go. Few of them can hold one another."""
