"""Changing a club's own files for the app, as a careful secretary would by hand."""
