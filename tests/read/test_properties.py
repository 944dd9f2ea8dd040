"""What holds for any table, shown on seeded home-made ones."""

import csv
import random
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from tests.support import Answer, run, write, write_workbook

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("seed", range(60))]

ELO = "--system elo --k 20"
NAMES = ["Ada Soto", "Bo Vidal", "Cy Marsh", "Di Okafo", "Ed Lund", "Flo Petit", "Gus Amaro"]
WORDS = ["Zorp", "Quil", "Mabel", "Trennung", "Ostrava", "kiosk", "see Jo"]
SIDES = [("White", "Black"), ("Home", "Away"), ("Player 1", "Player 2"), ("Player", "Opponent")]
ODD_SIDES = [("Kto", "Kim"), ("red", "blue"), ("Away", "Home"), ("", "")]
RESULTS = [
    (["Result"], [["0-1"], ["½-½"], ["1-0"]]),
    (["Result"], [["loss"], ["draw"], ["win"]]),
    (["Score"], [["1-3"], ["2-2"], ["4-0"]]),
    (["Score 1", "Score 2"], [["0", "2"], ["1", "1"], ["5", "3"]]),
]
"""Headings, and the cells for a loss, a draw and a win."""
ODD_RESULTS = [
    (["Result"], [["2"], ["X"], ["1"]]),
    (["Tulos"], [["blue"], ["tie"], ["red"]]),
    (["Aa", "Bb"], [["0", "2"], ["1", "1"], ["5", "3"]]),
    (["Result", "Later"], [["0-1", "1-0"], ["½-½", "0-1"], ["1-0", "1-0"]]),
]


def game_list(chance, sides=SIDES, results=RESULTS):
    (first, second), (headings, cells) = chance.choice(sides), chance.choice(results)
    rows = [["Date", first, second, *headings]]
    for day in range(1, chance.randint(5, 25)):
        result = cells[day % 3] if day < 4 else chance.choice(cells)
        rows.append([f"2026-03-{day:02}", *chance.sample(NAMES, 2), *result])
    return rows


def grid(chance, marks=("0", "½", "1")):
    names = chance.sample(NAMES, chance.randint(4, 7))
    cells = {}
    for one, other in combinations(names, 2):
        score = chance.randrange(3)
        cells[one, other], cells[other, one] = marks[score], marks[2 - score]
    return [["Name", *names], *([one, *(cells.get((one, other), "*") for other in names)] for one in names)]


def swiss(chance, form="{rival}{colour}{mark}", marks="0½1"):
    rows = [[str(number), name] for number, name in enumerate(NAMES[:6], 1)]
    totals = Counter()
    for _ in range(4):
        order = chance.sample(range(6), 6)
        for white, black in zip(order[::2], order[1::2], strict=True):
            score = chance.randrange(3)
            for own, rival, colour, points in ((white, black, "w", score), (black, white, "b", 2 - score)):
                rows[own].append(form.format(rival=rival + 1, colour=colour, mark=marks[points]))
                totals[own] += points / 2
    heading = ["No.", "Name", "R1", "R2", "R3", "R4", "Pts"]
    return [heading, *([*row, str(totals[at])] for at, row in enumerate(rows))]


def plain_table(chance):
    return chance.choice([game_list, game_list, grid, swiss])(chance)


def odd_table(chance):
    return chance.choice(
        [
            lambda: game_list(chance, ODD_SIDES, RESULTS + ODD_RESULTS),
            lambda: game_list(chance, SIDES + ODD_SIDES, ODD_RESULTS),
            lambda: game_list(chance, ODD_SIDES[:2], [([], [[], [], []])]),
            lambda: grid(chance, chance.choice([("0", "1", "2"), ("7", "11", "21"), ("-", "=", "+")])),
            lambda: swiss(chance, "{rival}~{mark}", chance.choice(["pqr", "-=+"])),
        ]
    )()


def save(rows):
    with Path("t.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return "t.csv"


def games_in(answer):
    fields = ("player", "opponent", "score", "rated", "date")
    return Counter(tuple(game[field] for field in fields) for game in answer.json["games"])


def answers_in(answer):
    return [each for problem in answer.problems for each in problem["answers"]]


@pytest.mark.parametrize("make", [plain_table, odd_table])
def test_a_saved_recipe_reads_the_same_games_and_assumes_nothing(seed, make):
    command = f"{save(make(random.Random(seed)))} {ELO}"
    first = Answer(f"rate {command}")
    if first.errors:
        command += f" --recipe {write('answer.toml', answers_in(first)[0]['recipe'])}"
        first = Answer(f"rate {command}")
    assert run(f"check {command} --save-recipe saved.toml").exit_code == 0
    again = Answer(f"rate t.csv {ELO} --recipe saved.toml")
    assert games_in(again) == games_in(first) != Counter()
    assert not again.codes & {"columns-assumed", "side-assumed"}


def test_every_offered_answer_builds_the_games_that_it_shows(seed):
    chance = random.Random(seed)
    while not (answers := answers_in(Answer(f"rate {save(odd_table(chance))} {ELO}"))):
        pass
    for answer in answers:
        taken = Answer(f"rate t.csv {ELO} --recipe {write('r.toml', answer['recipe'])}")
        assert (taken.errors, games_in(taken).total()) == ([], 2 * answer["games"])
        for example in answer["examples"]:
            pairing, result = example.rsplit(" ", 1)
            score = {"1": 1, "+": 1, "½": 0.5, "0": 0, "-": 0}[result[0]]
            assert (*pairing.split(" – "), score) in {game[:3] for game in games_in(taken)}


def with_a_column(chance, rows):
    cell = chance.choice(
        [
            lambda: chance.choice(WORDS),
            lambda: chance.choice([*WORDS[:1], "", "", ""]),
            lambda: chance.choice(["yes", "no"]),
            lambda: str(chance.randrange(chance.choice([2, 10, 3000]))),
            lambda: chance.choice(["1-0", "0-1", "3-2"]),
            lambda: chance.choice(NAMES),
        ]
    )
    at, heading = chance.randint(0, len(rows[0])), chance.choice([*WORDS, ""])
    return {"Games": [[*row[:at], cell() if row is not rows[0] else heading, *row[at:]] for row in rows]}


def with_a_caption(chance, rows):
    at = chance.randint(0, len(rows))
    caption = [""] * chance.randrange(3) + chance.sample(WORDS, chance.randint(1, 2))
    return {"Games": [*rows[:at], *[[]] * chance.randrange(2), caption, *rows[at:]]}


def with_a_sheet(chance, rows):
    cells = [*WORDS, *NAMES[:2], "3", "17", "1500", "", ""]
    scratch = [chance.choices(cells, k=chance.randint(1, 5)) for _ in range(chance.randint(1, 8))]
    return dict(chance.sample([("Games", rows), (chance.choice(WORDS), scratch)], 2))


@pytest.mark.parametrize("addition", [with_a_column, with_a_caption, with_a_sheet])
def test_what_is_added_never_changes_or_hides_a_game_in_silence(seed, addition):
    chance = random.Random(seed)
    rows = plain_table(chance)
    write_workbook("t.xlsx", Games=rows)
    before = Answer(f"rate t.xlsx {ELO}")
    assert games_in(before)
    write_workbook("t.xlsx", **addition(chance, rows))
    after = Answer(f"rate t.xlsx {ELO}")
    assert games_in(after) == games_in(before) or after.codes - before.codes


def test_a_second_sheet_of_results_is_read_or_asked_about(seed):
    chance = random.Random(seed)
    other = [
        [cell.replace(" ", "ko ") if cell in NAMES else cell for cell in row] for row in odd_table(chance)
    ]
    write_workbook("t.xlsx", Games=grid(chance), Other=other)
    answer = Answer(f"rate t.xlsx {ELO}")
    is_asked = any(each["sheet"] == "Other" and each["severity"] == "error" for each in answer.problems)
    assert is_asked or any("ko " in name for name in answer.players)
