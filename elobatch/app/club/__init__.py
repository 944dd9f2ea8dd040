"""The Club screen."""
