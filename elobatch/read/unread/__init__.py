"""Reporting the rows and columns that were not read, so that no result is lost in silence."""
