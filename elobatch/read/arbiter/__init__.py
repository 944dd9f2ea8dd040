"""What an arbiter announces besides the games: the order of tie-breaks, and the prizes."""
