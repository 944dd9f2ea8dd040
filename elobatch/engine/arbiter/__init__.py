"""What an arbiter needs of an event: pairing cards, standings, norms and the report to FIDE."""
