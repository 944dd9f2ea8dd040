"""Moving a club in with the files that it has kept: their sheets, the names in them, and its own ratings."""
