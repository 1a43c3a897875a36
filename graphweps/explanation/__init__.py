"""Why pages are together or apart, and which person fits a description. All from the saved graph alone."""
