"""Events, their entrants and games, and what an arbiter knows of them."""
