"""Bytes to events: a container yields a grid, and a layout yields `Results`."""
