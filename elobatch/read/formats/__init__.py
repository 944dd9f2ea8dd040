"""Readers of the files that are no tables: TRF, PGN and FIDE's rating list."""
