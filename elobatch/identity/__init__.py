"""Who is who: names, IDs, players tables and FIDE's list."""
