"""What every part shares: sources, grids, tournaments and problems."""
