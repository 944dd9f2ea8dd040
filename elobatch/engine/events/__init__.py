"""Settling each event's dates, pool and rounds, and how far it has come."""
