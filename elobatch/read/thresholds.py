"""The figures by which tables are guessed and weighed. The builders, which guess nothing, use none."""

SEARCHED_ROWS = 50
"""How many filled rows may come before a table that has no known heading."""
MOST_TITLE_ROWS = 200
MOST_TABLES = 100
"""How many tables without known headings are looked for on one sheet."""
SAMPLED_CELLS = 200
"""How many of a column's cells make its profile."""
MOST_CANDIDATES = 12
"""How many columns of one kind are tried in pairs."""
MOST_READINGS = 6
"""How many readings of one table are built at a time, and so how many answers a question has."""
CELLS_OF_A_GAME = 3
"""A row with fewer is a caption or a note."""

NEARLY_ALL = 0.9
MOST = 0.6
SOME = 0.2
"""Such as the share of one column's names that must recur in another, for the two to be sides."""
RARELY = 0.03
"""Such as the share of a column's scores that may be typing slips."""
BEYOND_CHANCE = 8
"""A pattern in so many games is no coincidence, such as the first side winning them all."""
MANY_GAMES = 100
"""Among so many games of chess, some are drawn."""
FEW = 3
"""So many errors, cells or codes may be a slip or an accident. More show a pattern."""

USUAL_K = {10, 15, 16, 20, 24, 25, 30, 32, 40}
TYPICAL_RATING, HIGHEST_RATING = 500, 3500
"""A column of ratings has a median of at least the first, and nothing above the second."""
HIGHEST_SCORE = 200
MOST_MARKS = 9
"""How many different pairs of marks an unknown notation may have. Every reading of them is tried."""
MOST_CODES = 12
"""How many different words a column of results may have, as a chess site's do for each way to lose."""
LONGEST_MARK = 4
MOST_PLAYERS = 3000
"""A longer table is not searched for rounds in an unknown notation."""
