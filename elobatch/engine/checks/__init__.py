"""Checks that need all the files together: games given twice, slips, and what had to be assumed."""
