"""A club's ranking list. Start at `update.update`, which runs every step."""
