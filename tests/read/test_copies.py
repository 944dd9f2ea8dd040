"""Games that stand twice, because downloads overlapped or a row was copied."""

import pytest

from tests.support import rate, rate_as_answered

ELO = "--system elo --k 20"
RIVALS = ["Bo", "Cy", "Di", "Ed", "Flo"]


def online_game(rival, tags):
    return f'[White "Ana"]\n[Black "{rival}"]\n[Result "1-0"]\n{tags}\n\n1. e4 e5 1-0\n\n'


@pytest.mark.parametrize("tag", ['[GameId "aBc{}"]', '[UTCTime "20:15:0{}"]'])
def test_a_game_of_a_site_counts_once_in_a_pgn(tag):
    games = [online_game("Bo", tag.format(number)) for number in (1, 2, 1, 2, 3)]
    answer = rate("".join(games), ELO, "t.pgn")
    assert answer.fields("Ana", "games") == (3,)
    assert "copies: 2" in answer.problems[0]["message"]


def test_an_unknown_time_makes_no_two_games_one():
    assert rate(online_game("Bo", '[UTCTime "??:??:??"]') * 2, ELO, "t.pgn").fields("Ana", "games") == (2,)


def test_games_with_other_moves_are_two_whatever_their_time():
    game = online_game("Bo", '[UTCTime "20:15:00"]')
    assert rate(game + game.replace("e4", "d4"), ELO, "t.pgn").fields("Ana", "games") == (2,)


def with_two_repeats(heading, cell):
    rows = [f"{cell.format(at + 1)},Ana,{RIVALS[at]},1-0" for at in (0, 1, 2, 3, 4, 0, 2)]
    return "\n".join([f"{heading},White,Black,Result", *rows])


@pytest.mark.parametrize(
    "column", [("Link", "https://example.org/game/{}"), ("game_id", "7000000{}"), ("id", "aBc{}dE")]
)
def test_rows_with_one_link_or_id_are_a_question(column):
    text = with_two_repeats(*column)
    assert rate(text, ELO).errors == [("repeated-games", "A7")]
    assert [rate_as_answered(text, ELO, nth).fields("Ana", "games") for nth in (0, 1)] == [(5,), (7,)]


@pytest.mark.parametrize("column", [("Member no", "7000000{}"), ("Link", "over the board")])
def test_a_rematch_is_no_copy_for_a_members_number_or_a_placeholder(column):
    assert rate(with_two_repeats(*column), ELO).fields("Ana", "games") == (7,)


def test_the_numbered_games_of_a_match_are_first_offered_as_two():
    rows = [f"{70 + at},{game},Ana,{rival},Ana" for at, rival in enumerate(RIVALS) for game in (1, 2)]
    text = "\n".join(["Match ID,Game,Player 1,Player 2,Winner", *rows])
    assert rate_as_answered(text, ELO).fields("Ana", "games") == (10,)


@pytest.mark.parametrize("again", ["07 22:05,bo@example.org,Bo,Ana", "08 08:00,bo@example.org,Ana,Bo"])
def test_a_second_report_may_swap_the_sides_or_come_the_next_morning(again):
    rows = ["07 22:00,ana@example.org,Ana,Bo", again, "20 22:00,bo@example.org,Ana,Bo"]
    text = "Timestamp,Email,Player 1,Player 2,Winner\n" + "".join(f"2026-03-{row},Ana\n" for row in rows)
    assert rate_as_answered(text, ELO).fields("Ana", "games") == (2,)


def test_a_link_that_several_games_share_makes_none_a_copy():
    rows = [f"https://example.org/{at // 3},Ana,{RIVALS[at // 2 % 5]},1-0" for at in range(15)]
    assert rate("\n".join(["Link,White,Black,Result", *rows]), ELO).fields("Ana", "games") == (15,)


def test_a_row_that_repeats_all_its_statistics_is_a_question():
    heading = "Home,Away,Score,Shots,Fouls,Corners,Saves,Passes,Tackles,Throws,Crosses"
    rows = [
        f"Ana,{RIVALS[at]},3-1," + ",".join(str((at * 3 + n) % 7 + 11) for n in range(8)) for at in range(5)
    ]
    text = "\n".join([heading, *rows, rows[1]])
    assert rate(text, ELO).errors == [("repeated-games", "A7")]
    assert [rate_as_answered(text, ELO, nth).fields("Ana", "games") for nth in (0, 1)] == [(5,), (6,)]


def test_a_list_that_stands_twice_with_no_dates_is_a_question():
    rows = [f"{one},{other},1-0" for one in ("Ana", "Gus") for other in RIVALS]
    text = "\n".join(["White,Black,Result", *rows, *rows])
    assert rate(text, ELO).errors == [("repeated-games", "A12")]
    assert [rate_as_answered(text, ELO, nth).fields("Ana", "games") for nth in (0, 1)] == [(5,), (10,)]


def test_a_short_list_that_stands_twice_is_a_question_too():
    assert rate("White,Black,Result\n" + 2 * "Ana,Bo,1-0\nCy,Di,0-1\nEd,Flo,1-0\n", ELO).errors == [
        ("repeated-games", "A5")
    ]


def test_two_who_always_play_each_other_repeat_no_run():
    assert rate("Home,Away,Score\n" + "Ana,Bo,1-0\nBo,Ana,1-0\n" * 12, ELO).fields("Ana", "games") == (24,)


def test_a_run_with_a_rematch_in_it_is_skipped_whole():
    rows = ["Ana,Bo,1-0", "Bo,Ana,0-1", "Ana,Bo,1-0", *(f"Gus,{other},1-0" for other in RIVALS), "Cy,Di,0-1"]
    assert rate_as_answered("\n".join(["White,Black,Result", *rows, *rows]), ELO).fields("Ana", "games") == (
        3,
    )


def test_the_same_winners_with_other_scores_are_no_copies():
    rows = [f"Ana,{other},11-{lost}" for lost in (3, 7) for other in RIVALS]
    assert rate("\n".join(["Home,Away,Score", *rows]), ELO).fields("Ana", "games") == (10,)


def test_one_answer_skips_a_third_report_too():
    rows = (f"2026-03-07 22:0{at},{name}@example.org,Ana,Bo,1-0" for at, name in enumerate(RIVALS[:3]))
    text = "\n".join(["Timestamp,Email,White,Black,Result", *rows])
    assert rate_as_answered(text, ELO).fields("Ana", "games") == (1,)


def test_a_copy_with_the_same_link_counts_once_however_it_is_annotated():
    game = online_game("Bo", '[Site "https://example.org/aBc1"]\n[UTCTime "20:15:00"]')
    assert rate(game + game.replace("e5", "1... e5!"), ELO, "t.pgn").fields("Ana", "games") == (1,)


@pytest.mark.parametrize(
    ("heading", "cells"), [("Round", ("1", "2")), ("Date played", ("2026-03-06", "2026-03-07"))]
)
def test_a_form_that_gives_another_round_or_day_has_a_rematch(heading, cells):
    rows = (f"2026-03-07 22:0{at},{at}@example.org,{cell},Ana,Bo,1-0" for at, cell in enumerate(cells))
    text = "\n".join([f"Timestamp,Email,{heading},White,Black,Result", *rows])
    assert rate(text, ELO).fields("Ana", "games") == (2,)


@pytest.mark.parametrize(("second", "codes"), [("Ana,Bo,0-1", {"repeated-games"}), ("Bo,Ana,1-0", set())])
def test_two_reports_that_disagree_are_a_rematch_only_with_other_colours(second, codes):
    rows = ["2026-03-07 22:00,ana@example.org,Ana,Bo,1-0", f"2026-03-07 22:05,bo@example.org,{second}"]
    answer = rate("\n".join(["Timestamp,Email,White,Black,Result", *rows]), ELO)
    assert (answer.codes, answer.fields("Ana", "games")) == (codes, (2,))


def test_two_logs_in_one_list_are_asked_about_the_games_between_their_keepers():
    strangers = [f"{first} {last}" for first in ("Ana", "Ben", "Cy") for last in ("Ruiz", "Bell", "Novak")]
    logs = [
        *(f"Soto A,{each},win" for each in strangers[:5]),
        'Soto A,"Vidal, B",win',
        *(f"Vidal B,{each},loss" for each in strangers[5:]),
        'Vidal B,"Soto, A",loss',
    ]
    text = "\n".join(["Player,Opponent,Result", *logs])
    assert rate(text, ELO).errors == [("repeated-games", "C1")]
    assert rate_as_answered(text, ELO).fields("Soto A", "games") == (6,)
