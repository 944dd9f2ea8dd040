"""The rating rules: arrays in, arrays out, with no files, clock or wording.

Article numbers are those of the FIDE Handbook, B.02, in force from 1 March 2024.
"""
