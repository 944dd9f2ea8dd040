"""How large an input may be."""

FILE_BYTES = 2 * 1024**3
UNPACKED_BYTES = 1024**3
PAGE_BYTES = 20 * 1024**2
PAGE_PARTS = 400_000
"""Its tags and lines together."""
COLUMNS = 2_000
CELLS = 10_000_000
CELL_LENGTH = 32_767
MOST_GAMES_IN_DETAIL = 50_000
"""Above this a workbook leaves out its per-game sheets and notes."""

LARGEST_ADVANTAGE = 1000
MOST_ROUNDS = 999
"""The most rounds that an event may announce."""
MOST_PRIZES = 500
MOST_GAMES_IN_FORMULAS = 5_000
"""Above this a workbook has values, as each typed K would keep a spreadsheet busy."""
