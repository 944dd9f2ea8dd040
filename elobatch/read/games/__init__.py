"""Building a tournament from a row for each player or a row for each game, and checking it."""
