"""Guessing where the tables of a sheet lie."""
