"""Deciding which months an update publishes, and noting what it did."""
