"""A table gives the same games whatever stands around it, and whether or not its headings are known."""

import codecs
import csv
import io
import random
from collections import Counter
from itertools import count, islice, pairwise, zip_longest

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


def games_in(rows, *, only_rated=False):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    games = elobatch.rate(io.StringIO(file.getvalue()), system="elo").games
    games = games[games["rated"]] if only_rated else games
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
        lambda rows: beside(rows, [["K factor", 32], ["Start", 1500]]),
        lambda rows: [["K factor", 32], ["Start", 1500], [], *rows],
        lambda rows: [["Club night"], [], *(["", "", *row] for row in rows), [], ["Compiled by Jo Bell"]],
    ],
    ids=[*(f"standings {each}" for each in ("right", "left", "below", "above")), "box", "box above", "title"],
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


@headings
@pytest.mark.parametrize("make", [grid, swiss])
def test_two_crosstables_need_no_empty_column_between_them(headed, make):
    rows = make(random.Random(0))
    together = [[*left, *right] for left, right in zip(headed(rows), of_others(headed(rows)), strict=True)]
    assert games_in(together) == games_in(rows) + games_in(of_others(rows))


def test_a_table_further_to_the_right_does_not_cut_the_one_above_it():
    rows = [
        ["No.", "Team", 1, 2, 3],
        [1, NAMES[0], "*", 1, 1],
        [2, NAMES[1], 0, "*", 1],
        [3, NAMES[2], 0, 0, "*"],
    ]
    together = [*rows, [], *(["", "", *row] for row in of_others(rows))]
    assert games_in(together) == games_in(rows) + games_in(of_others(rows))


def test_a_winner_beyond_an_empty_column_is_no_list_of_players():
    rows = [["Home", "Away", "Tip", "", "Winner"], ["Owls", "Bats", "Owls", "", "Bats"]]
    rows += [["Elks", "Rams", "Rams", "", "Elks"], ["Cats", "Dogs", "Cats", "", "Draw"]]
    assert {name for name, _, score in games_in(rows) if score == 1} == {"Bats", "Elks"}


def test_a_remark_beside_one_line_does_not_make_titles_of_those_above_it():
    rows = lines(random.Random(0))[1:]
    marked = [[*row, "forfeit" * (at == 2)] for at, row in enumerate(rows)]
    unplayed = games_in(rows[2:3])
    assert games_in(marked) - unplayed == games_in(rows) - unplayed


def test_a_matchs_own_heading_is_no_game_though_its_boards_are_not_all_played():
    rows = [
        ["Board", "Owls", "Bats", "1-1"],
        [1, "Ada", "Bo", "1-0"],
        [2, "Cy", "Di", "0-1"],
        [3, "Ed", "Flo", "1-0"],
    ]
    rows += [
        ["Board", "Elks", "Owls", "2-1"],
        [1, "Gus", "Ada", ""],
        [2, "Hal", "Cy", "1-0"],
        [3, "Jo", "Ed", "0-1"],
    ]
    assert {"Owls", "Elks"}.isdisjoint(name for name, _, _ in games_in(rows))


def test_games_of_long_names_with_ratings_do_not_pass_for_more_of_a_list_of_players():
    names = [f"{name} Montgomery-Smythe ({2100 + at})" for at, name in enumerate(NAMES)]
    rows = [["Name", "Elo"], *([name, 1800] for name in NAMES), [], ["Results"], []]
    games = [[one, other, "1-0" if at % 2 else "0-1"] for at, (one, other) in enumerate(pairwise(names))]
    assert games_in(rows + games).total() == 2 * len(games)


@pytest.mark.parametrize("titles", [["Pos", "Name", "Pts"], ["Sija", "Pelaaja", "Pisteet"], ["K factor", 32]])
@pytest.mark.parametrize("mark", [["Forfeit", "", "x"], ["Notes", "", "forfeit"]])
@pytest.mark.parametrize("order", [1, -1])
def test_a_column_of_marks_between_two_tables_goes_with_the_games(titles, mark, order):
    rows, marks = chess_list(random.Random(1)), [[each] for each in mark]
    other = [titles, *standings(rows)[1:]] if titles[2:] else [titles, ["Start", 1500]]
    left, _, right = [rows, marks, other][::order]
    try:
        rated = games_in(beside(beside(left, marks), right), only_rated=True)
    except elobatch.InputError:
        assert "K factor" in titles  # It cannot be told from the games' own K.
    else:
        assert rated == games_in([*rows[:2], *rows[3:]])


def test_an_arbiter_who_plays_too_is_no_list_of_players():
    rows = chess_list(random.Random(1))
    marked = beside(rows, [["Arbiter", "Forfeit"], [], [NAMES[0], "x"]])
    assert games_in(marked, only_rated=True) == games_in([*rows[:2], *rows[3:]])


def test_the_two_sides_of_doubles_are_no_two_lists():
    rows = [["A1", "A2", "A score", "A aces", "A faults", "B1", "B2", "B score", "B aces", "B faults"]]
    rows += [["Ada", "Bo", 21, 1, 2, "Cy", "Di", 15, 0, 3], ["Ada", "Cy", 12, 3, 0, "Bo", "Di", 21, 2, 1]]
    rows += [["Di", "Ada", 21, 0, 4, "Bo", "Cy", 18, 1, 1], ["Bo", "Cy", 9, 2, 1, "Ada", "Di", 21, 4, 0]]
    assert all(" / " in opponent for _, opponent, _ in games_in(rows))


def test_two_lists_whose_results_happen_to_be_opposite_are_no_doubles():
    left = [["Ada", "Bo", "1-0"], ["Cy", "Di", "0-1"], ["Ed", "Ada", "1-0"], ["Bo", "Cy", "0-1"]]
    right = [["Cy", "Ed", "0-1"], ["Bo", "Ed", "1-0"], ["Di", "Bo", "0-1"], ["Ed", "Di", "1-0"]]
    assert games_in(beside(left, right)) == games_in(left + right)


def test_a_box_with_the_latest_games_is_no_second_list():
    rows = chess_list(random.Random(1))
    box = [["Latest"], *([f"{white} - {black} {result}"] for _, white, black, result in rows[-2:])]
    assert games_in(beside(rows, box)) == games_in(rows)


def test_two_rounds_side_by_side_are_no_doubles():
    left = [["Ada", "Bo", 1, 0], ["Cy", "Di", 0, 1], ["Ed", "Flo", 1, 0], ["Gus", "Hal", 0, 1]]
    right = [["Cy", "Ed", 0, 1], ["Gus", "Flo", 1, 0], ["Hal", "Bo", 1, 0], ["Ada", "Di", 1, 0]]
    assert games_in(beside(left, right)) == games_in(left + right)


def test_the_teams_above_a_matchs_boards_are_no_stray_game():
    boards = [[1, "Ada Soto", "Bo Vidal", "1-0"], [2, "Cy Marsh", "Di Okafo", "0-1"]]
    assert games_in([["Board", "Owls 4", "Bats 3", "1-1"], [], *boards]) == games_in(boards)


def test_games_above_the_first_caption_are_no_titles():
    first = [["Owls", "Bats", 6, 9], ["Elks", "Rams", 7, 9]]
    second = [["Bats", "Elks", 1, 9], ["Rams", "Owls", 7, 9], ["Owls", "Elks", 9, 6], ["Bats", "Rams", 6, 9]]
    assert games_in([*first, ["Round 2", "2026-03-14"], *second]).total() == 2 * len(first + second)


def test_doubles_with_a_result_for_each_pair_are_no_two_lists():
    left = [["Ada", "Bo", "21-15"], ["Ada", "Cy", "12-21"], ["Di", "Ada", "21-19"]]
    right = [["Cy", "Di", "15-21"], ["Bo", "Di", "21-12"], ["Cy", "Bo", "19-21"]]
    assert all(" / " in opponent for _, opponent, _ in games_in(beside(left, right)))


@pytest.mark.parametrize("title", [["Arbiter", "Ada", 2026], ["Champion", "Ada"]])
def test_a_title_that_names_a_player_is_no_game(title):
    first, second = [["Ada", "Bo", "1-0"], ["Cy", "Di", "0-1"]], [["Bo", "Cy", "½-½"], ["Di", "Ada", "1-0"]]
    assert games_in([title, ["Round 1"], *first, ["Round 2"], *second]) == games_in(first + second)


def swiss_in_three_cells(chance):
    heading, *rows = swiss(chance, "{rival} {colour} {mark}")
    rounds = [cell for title in heading[2:-1] for cell in (title, "", "")]
    spread = ([*row[:2], *" ".join(row[2:-1]).split(), row[-1]] for row in rows)
    return [[*heading[:2], *rounds, heading[-1]], *spread]


@seeds
@pytest.mark.parametrize("make", [chess_list, goals, grid, swiss, swiss_in_three_cells])
def test_an_empty_column_anywhere_changes_no_game(seed, make):
    rows = make(random.Random(seed))
    expected = games_in(rows)
    for column in range(len(rows[0])):
        assert games_in([*row[:column], "", *row[column:]] for row in rows) == expected


@headings
def test_two_lists_with_whole_results_need_no_empty_column_between_them(headed):
    rows = [row[1:] for row in chess_list(random.Random(0))]
    together = [[*left, *right] for left, right in zip(headed(rows), of_others(headed(rows)), strict=True)]
    assert games_in(together) == games_in(rows) + games_in(of_others(rows))


def test_standings_that_touch_a_crosstable_do_not_lend_it_their_names():
    heading, *rows = grid(random.Random(0))
    rows = [["", *range(1, len(heading))], *rows]
    with pytest.raises(elobatch.InputError) as stop:
        games_in([*left, *right] for left, right in zip(rows, standings(rows), strict=True))
    [question] = stop.value.problems
    assert question.code == "name-columns"
    assert ['name = "A"' in each.recipe for each in question.answers] == [True, False]
