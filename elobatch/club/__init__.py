"""A club's ranking list. `update.update` shows the whole way."""
