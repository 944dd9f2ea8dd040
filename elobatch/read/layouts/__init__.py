"""A module for each way of laying out a table."""
