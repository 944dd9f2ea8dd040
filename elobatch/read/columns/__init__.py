"""What a table's columns hold, and reading their cells."""
