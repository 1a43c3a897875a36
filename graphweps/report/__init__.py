"""A result as HTML: the report, and the display in a notebook."""

from graphweps.report.render import notebook_html, report_html

__all__ = ["notebook_html", "report_html"]
