"""Pages that are not about exactly one person of the name (Kiesel 2012, section 2.1.3)."""

from graphweps.pages.status.classify import classify_pages

__all__ = ["classify_pages"]
