"""Recipes: the roles that they give to columns, reading their files, and which one fits a table."""
