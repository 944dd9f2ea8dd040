"""Workbooks: a module for each sheet, on one way of writing cells."""
