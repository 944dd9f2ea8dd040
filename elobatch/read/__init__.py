"""Reading files into tournaments: a container yields grids, and a layout parses each table in them."""
