"""Standings and prizes in words, for the terminal, the workbook and the app alike."""
