"""A user's file as bytes and as a grid of cells, its limits, and the report of how it was read."""
