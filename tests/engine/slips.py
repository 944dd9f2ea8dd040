"""Seeded slips in a month's games. `python -m tests.engine.slips 1500` counts those that go unnoticed.

Every slip is one that the file itself shows. It is noticed if the figures stay right, or if a new
problem points at its row.
"""

import random
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from itertools import product

from tests.support import Answer, write

NAMES = (
    *(
        "Adela Sotomayor",
        "Boris Vidalon",
        "Cyril Marshall",
        "Diana Rocafort",
        "Emeka Quistrom",
        "Farida Lindqvar",
    ),
    *("Goran Pellistri", "Hana Okonbe", "Ivo Castelbra", "Juno Valdrino", "Kamal Threave", "Lucia Montelbo"),
)
HEADING = ("Date", "Round", "White", "White rating", "White K", "Black", "Black rating", "Black K", "Result")
DATE, ROUND, RESULT = 0, 1, 8
NAME, RATING, K = 2, 3, 4
BLACK = 3
"""So many columns right of White's are Black's."""


def month_of_games(chance):
    names, rounds = chance.sample(NAMES, chance.choice((8, 10, 12))), chance.randint(3, 5)
    players = [(name, chance.randint(1450, 2150), chance.choice((20, 40))) for name in names]
    rows = []
    for number in range(1, rounds + 1):
        players = [players[0], players[-1], *players[1:-1]]
        for board in range(len(players) // 2):
            white, black = chance.sample((players[board], players[-1 - board]), 2)
            rows.append(
                [f"2026-03-{6 * number:02}", number, *white, *black, chance.choice(("1-0", "½-½", "0-1"))]
            )
    return rows


def another_players_name(rows, at, side, chance):
    others = [row for row in rows if row[ROUND] == rows[at][ROUND] and row is not rows[at]]
    rows[at][NAME + side : K + side + 1] = chance.choice(others)[NAME : K + 1]


def another_round(rows, at, side, chance):
    rows[at][ROUND] = chance.choice(sorted({row[ROUND] for row in rows} - {rows[at][ROUND]}))


def row_typed_twice(rows, at, side, chance):
    rows.insert(at - 1 if at and rows[at - 1] == rows[at] else at, list(rows[at]))


def another_month(rows, at, side, chance):
    rows[at][DATE] = rows[at][DATE].replace("-03-", chance.choice(("-01-", "-04-", "-05-", "-08-")))


def another_year(rows, at, side, chance):
    rows[at][DATE] = rows[at][DATE].replace("2026", chance.choice(("2025", "2027", "2016", "2062")))


def rating_without_a_digit(rows, at, side, chance):
    name = rows[at][NAME + side]
    for row, each in product(rows, (0, BLACK)):
        if row[NAME + each] == name:
            row[RATING + each] //= 10


def rating_mistyped_once(rows, at, side, chance):
    rows[at][RATING + side] += chance.choice((-100, -9, 27, 100))


def first_rating_blank(rows, at, side, chance):
    rows[at % 4][RATING + side] = ""


def k_mistyped(rows, at, side, chance):
    rows[at][K + side] = chance.choice((2, 4, 30, 200))


def result_mistyped(rows, at, side, chance):
    rows[at][RESULT] = chance.choice(("1-1", "0-0", "1-8", "9-1"))


def rating_out_of_order(rows, chance):
    """Return a table that is sorted by rating, and the row in which one rating has a wrong hundred."""
    ratings = {row[NAME + side]: row[RATING + side] for row in rows for side in (0, BLACK)}
    table = sorted(map(list, ratings.items()), key=lambda each: -each[1])
    at = chance.randrange(2, len(table) - 2)
    table[at][1] = chance.choice((table[0][1] + 100, table[-1][1] - 100))
    return table, at


SLIPS = {
    "fide": (
        *(another_players_name, another_round, row_typed_twice, another_month, another_year),
        *(rating_without_a_digit, rating_mistyped_once, first_rating_blank, k_mistyped, rating_out_of_order),
    ),
    "elo": (another_players_name, row_typed_twice, another_month, result_mistyped),
}
CASES = [(slip, system, place) for system in SLIPS for slip in SLIPS[system] for place in ("event", "club")]


def as_csv(heading, rows):
    return "\n".join(",".join(map(str, row)) for row in (heading, *rows))


def outcome(rows, system, place, players=None):
    """Return the figures, or None after an error, and the code and row of each problem."""
    write("c/club.toml", f'format = 1\nsystem = "{system}"')
    games = write("c/results/2026-03.csv", as_csv(HEADING, rows))
    members = write("c/members.csv", as_csv(("Name", "Rating"), players or [("Zed Idle", 1500)]))
    command = "club update c --through 2026-04 --dry-run"
    if place == "event":
        command = f"rate {games} --system {system}" + (f" --players {members}" if players else "")
    answer = Answer(command)
    problems = {(each["code"], each["line"]) for each in answer.problems if each["code"] != "new-member"}
    figures = {name: (each["rating"], each["change"]) for name, each in answer.players.items()}
    return None if answer.errors else figures, problems


def is_noticed(slip, system, place, seed):
    chance = random.Random(seed)
    rows = month_of_games(chance)
    right, usual = outcome(rows, system, place)
    assert {code for code, _ in usual} <= {"empty-month"}, "a clean file has a false warning"
    if slip is rating_out_of_order:
        table, at = slip(rows, chance)
        return ("odd-rating", at + 2) in outcome(rows, system, place, table)[1]
    changed = [list(row) for row in rows]
    slip(changed, chance.randrange(len(rows)), chance.choice((0, BLACK)), chance)
    lines = {at + 2 for at, row in enumerate(changed) if row not in rows or changed[at - 1] == row}
    figures, problems = outcome(changed, system, place)
    if slip is rating_mistyped_once:  # Either of the two rows may be the wrong one.
        lines = {line for code, line in problems if code == "two-ratings"}
    is_harmless = figures == right and slip not in (another_round, another_month, another_year)
    return is_harmless or any(line in lines for _, line in problems - usual)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        tried = [(*CASES[seed % len(CASES)], seed) for seed in range(int(sys.argv[1]))]
        missed = Counter((each[0].__name__, *each[1:3]) for each in tried if not is_noticed(*each))
    print(f"{missed.total()} of {len(tried)} slips went unnoticed", *missed.items(), sep="\n")
