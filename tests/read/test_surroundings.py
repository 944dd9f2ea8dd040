"""A table gives the same games whatever stands around it, and whether or not its headings are known."""

import codecs
import csv
import io
import random
from collections import Counter
from itertools import count, islice, zip_longest

import pytest

import elobatch
from tests.read.test_properties import NAMES, RESULTS, SIDES, game_list, grid, swiss


def lines(chance):
    games = game_list(chance, SIDES[:1], RESULTS[:1])[1:]
    return [[], *([f"{white} - {black} {result}"] for _, white, black, result in games)]


def chess_list(chance):
    return game_list(chance, SIDES[:3], RESULTS[:1])


def goals(chance):
    rows = game_list(chance, SIDES[1:2], RESULTS[:1])[1:]
    scored = ([day, home, chance.randrange(7), chance.randrange(7), away] for day, home, away, _ in 2 * rows)
    return [["Date", "Home", "Score 1", "Score 2", "Away"], *scored]


def as_it_is(rows):
    return rows


def in_another_language(rows):
    return [[cell if cell in NAMES else codecs.encode(cell, "rot13") for cell in rows[0]], *rows[1:]]


def without_headings(rows):
    return [[], *rows[1:]]


def beside(left, right):
    width = max(map(len, left)) + 1
    return [
        [*one, *[""] * (width - len(one)), *other] for one, other in zip_longest(left, right, fillvalue=[])
    ]


def standings(rows):
    names = [name for name in reversed(NAMES) if name in str(rows)]
    return [["Rank", "Name", "Points"], *([place, name, 30 - place] for place, name in enumerate(names, 1))]


def of_others(rows):
    return [[str(cell).replace(" ", "ko ", 1) if cell in NAMES else cell for cell in row] for row in rows]


def games_in(rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    games = elobatch.rate(io.StringIO(file.getvalue()), system="elo").games
    return Counter(zip(games["player"], games["opponent"], games["score"], strict=True))


seeds = pytest.mark.parametrize(
    "seed", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 8))]
)
headings = pytest.mark.parametrize("headed", [as_it_is, in_another_language, without_headings])


@seeds
@headings
@pytest.mark.parametrize("make", [chess_list, goals, lines, grid, swiss])
@pytest.mark.parametrize(
    "around",
    [
        lambda rows: beside(rows, standings(rows)),
        lambda rows: beside(standings(rows), rows),
        lambda rows: [*rows, [], [], *standings(rows)],
        lambda rows: [*standings(rows), [], [], *rows],
        lambda rows: [["Club night"], [], *(["", "", *row] for row in rows), [], ["Compiled by Jo Bell"]],
    ],
    ids=["standings right", "standings left", "standings below", "standings above", "title and margin"],
)
def test_what_stands_around_a_table_changes_no_game(seed, headed, make, around):
    rows = make(random.Random(seed))
    assert games_in(around(headed(rows))) == games_in(rows)


@seeds
@headings
@pytest.mark.parametrize("make", [chess_list, goals, grid, swiss])
def test_tables_side_by_side_are_both_read(seed, headed, make):
    tables = (make(random.Random(each)) for each in count(100 * seed))
    # A few guessed games among strangers are asked about.
    left, right = islice((rows for rows in tables if len(rows) > 8 or make in (grid, swiss)), 2)
    together = beside(headed(left), of_others(headed(right)))
    assert games_in(together) == games_in(left) + games_in(of_others(right))


def test_partners_beyond_an_empty_column_are_no_second_list():
    pairs = [(0, 1, 2, 3), (0, 2, 1, 3), (3, 0, 1, 2), (1, 2, 0, 3), (2, 3, 0, 1), (1, 3, 2, 0)]
    rows = [
        [NAMES[a], NAMES[b], at % 2, "", NAMES[c], NAMES[d], 1 - at % 2]
        for at, (a, b, c, d) in enumerate(pairs)
    ]
    assert games_in(rows).total() == 4 * len(pairs)
    assert all(" / " in opponent for _, opponent, _ in games_in(rows))


def test_teams_beyond_an_empty_column_are_no_second_list():
    rows = [[*row[1:], "", "Owls", "Bats", "3-1"] for row in chess_list(random.Random(1))[1:]]
    assert games_in(rows) == games_in(row[:3] for row in rows)


def test_a_few_dated_games_among_strangers_are_offered_before_skipping_them():
    few = in_another_language(of_others(chess_list(random.Random(1))[:6]))
    with pytest.raises(elobatch.InputError) as stop:
        games_in(beside(grid(random.Random(1)), few))
    assert [answer.games for answer in stop.value.problems[0].answers] == [5, 0]


def test_an_hour_in_a_timetable_is_no_game():
    with pytest.raises(elobatch.InputError, match="no-games"):
        games_in([["Runde 1", "14:00 Uhr"], ["Siegerehrung", "ca. 17:30 Uhr"], ["Ende", "ca. 18:00 Uhr"]])
