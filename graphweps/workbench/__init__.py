"""The workbench: a case in the browser, as the report with actions. It parses requests, calls the library and shows."""
