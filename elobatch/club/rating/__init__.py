"""Rating a club's months one after another, and ranking each."""
