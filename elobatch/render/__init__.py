"""A rated period in words, tables, JSON and workbooks. Nothing here computes a rating."""
