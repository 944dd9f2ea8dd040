"""Results as a club puts them on its website: mini-matches, several matches on a page, standings between."""

from itertools import combinations, permutations

import pytest

from tests.support import Answer, rate, rate_as_answered, write, write_workbook

ELO = "--system elo --k 20"
NAMES = ["Ada Soto", "Bo Vidal", "Cy Marsh", "Di Okafo", "Ed Lund"]
MONTHS = ["April", "May", "June", "July", "August", "September"]
SUMS = """Date,Player 1,Rating 1,Player 2,Rating 2,Result
2026-03-01,Ada,1800,Bo,1800,1.5 - 0.5
2026-03-02,Bo,1800,Cy,1800,1-1
2026-03-03,Cy,1800,Ada,1800,2-0 w.o.
2026-03-04,Cy,1800,Ada,1800,0-2
2026-03-05,Ada,1800,Bo,1800,0-1
"""


@pytest.mark.parametrize("options", [ELO, "--k 20"])
def test_sums_of_two_games_in_a_list_are_asked_about_and_then_count_twice(options):
    assert rate(SUMS, options).errors == [("result-columns", "F1")]
    answer = rate_as_answered(SUMS, options)
    played = [score for score, is_rated in answer.games("Ada", "score", "rated") if is_rated]
    assert played == [1, 0.5, 1, 1, 0]
    assert answer.column("change") == {"Ada": 20, "Bo": 0, "Cy": -20}


def test_the_other_answer_takes_each_sum_for_one_match():
    assert rate_as_answered(SUMS, ELO, 1).games("Bo", "score") == [(0,), (0.5,), (1,)]


def test_a_slip_among_sums_is_one_error():
    assert rate(SUMS.replace("1-1", "1-2"), ELO).errors == [("result-columns", "F1")]
    recipe = write("r.toml", '[[table]]\ncells = "sums"')
    assert rate(SUMS.replace("1-1", "1-2"), f"--k 20 --recipe {recipe}").errors == [("unknown-result", "F3")]


def test_a_draw_written_as_one_all_is_no_sum():
    text = "White,Black,Result\nAda,Bo,1-1\nBo,Cy,1-1\nCy,Ada,1-0"
    assert rate(text, ELO).games("Bo", "score") == [(0.5,), (0.5,)]


def test_pairings_in_one_cell_are_offered_among_longer_standings():
    games = [f"{first} - {second},1 - 0" for first, second in combinations(NAMES, 2)]
    games[1::2] = [each.replace("1 - 0", "0 - 1") for each in games[1::2]]
    standings = [f"{at}. {name},{7 - at}" for at, name in enumerate(NAMES, 1)]
    text = "\n".join([*games[:5], *(f"{month} 2026," for month in MONTHS), *games[5:], *standings])
    assert rate_as_answered(text, ELO).column("games") == dict.fromkeys(NAMES, 4)


def test_the_teams_above_each_match_are_no_players():
    text = """Hill,1½-1½,Dale
Ada Soto,1-0,Bo Vidal
Cy Marsh,0-1,Di Okafo
Ed Lund,½-½,Flo Petit
Return match
Dale,Score,Hill
Bo Vidal,1-0,Ada Soto
Di Okafo,½-½,Cy Marsh
"""
    assert set(rate(text, ELO).column("games")) == {*NAMES, "Flo Petit"}


def test_ticks_that_only_restate_the_result_raise_no_doubt():
    rows = [(*pair, at % 3, 1) for at, pair in enumerate(combinations(NAMES, 2))]

    def codes(is_ticked):
        lines = (f"2026-03-01,{a},{b},{ours},{theirs},{is_ticked(a, ours):d}" for a, b, ours, theirs in rows)
        return rate("\n".join(["Date,Home,Away,Home goals,Away goals,Zorp", *lines]), ELO).codes

    assert codes(lambda _, goals: goals == 2) == set()
    assert codes(lambda home, _: home == NAMES[1]) == {"remark-ignored"}
    rows = [(*pair, 1 if at == 4 else 2 * (at % 2), 1) for at, pair in enumerate(combinations(NAMES, 2))]
    assert codes(lambda _, goals: goals == 1) == {"remark-ignored"}  # One tick may fall on the one draw.


def test_a_sites_moving_ratings_get_one_warning_and_a_slip_its_own():
    names = [
        f"{name} {other}" for name in ("Ada", "Bo", "Cy") for other in ("Arden", "Brook", "Chase", "Irving")
    ]
    rows = [
        f"2026-03-0{day},{white},{1500 + day},{black},{1600 + day},1-0"
        for day in (1, 2)
        for white, black in zip(names[::2], names[1::2], strict=True)
    ]
    rows[-1] = rows[-1].replace("1602", "1902")
    found = rate("\n".join(["Date,White,White rating,Black,Black rating,Result", *rows]), ELO).problems
    many, slip = (each for each in found if each["code"] == "two-ratings")
    assert "11 players" in many["message"]
    assert slip["cell"] == "E13"


def test_a_column_rd_is_asked_about_under_glicko():
    players = write("p.csv", "Name,Rating,RD\nAda,1800,60\nBo,1700,90")
    games = write("t.csv", "White,Black,Result\nAda,Bo,1-0")
    command = f"rate {games} --players {players}"
    assert "rating-columns" not in Answer(f"{command} {ELO}").codes
    answer = Answer(f"{command} --system glicko2").problem("rating-columns")["answers"][0]
    read = Answer(f"{command} --system glicko2 --recipe {write('r.toml', answer['recipe'])}")
    assert read.column("deviation")["Ada"] < 65


def test_teams_may_go_by_their_nations_codes():
    pairs = enumerate(combinations(["BRA", "ARG", "CHI", "PER", "URU", "COL"], 2))
    rows = [f"{home},{at % 4},{away},{at % 3}" for at, (home, away) in pairs]
    answer = rate("\n".join(["t1,p1,t2,p2", *rows]), ELO)
    assert answer.games("BRA", "opponent", "score")[:4] == [
        ("ARG", 0.5),
        ("CHI", 0.5),
        ("PER", 0.5),
        ("URU", 1),
    ]


def test_a_group_is_no_side_though_its_caption_stands_among_the_names():
    rows = [f"Player {letter},North,{at % 2}-{1 - at % 2}" for at, letter in enumerate("ABCDEFGHIJ")]
    assert rate("\n".join(["Aa,Bb,Cc", *rows, "North,South,"]), ELO).errors


def test_two_stray_lines_of_a_page_are_no_answer():
    prose = [f"Some words about round {number}" for number in range(20)]
    text = "\n".join([*prose, "", "Ed,Flo,10,5", "Ed,Flo,3,10"])
    assert rate(text, ELO).problem("no-games")["answers"] == []
    assert rate("Ed,Flo,10,5\nEd,Flo,3,10", ELO).problem("no-games")["answers"]


def test_a_list_beside_the_table_holds_no_partners():
    text = "Home,Away,Result,,,\nAda,Bo,2-1,,Cy,Di\nCy,Di,0-3,,Ada,Bo\nBo,Cy,1-1,,Di,Ada"
    assert rate(text, ELO).games("Ada", "opponent", "score") == [("Bo", 1)]


def test_totals_that_nothing_explains_are_held_against_the_usual_scoring():
    text = "Name,1,2,3,4,Pts\nAda,*,1,1,1,9\nBo,0,*,1,1,7\nCy,0,0,*,1,6\nDi,0,0,0,*,5"
    assert (
        "add up to 2." in next(each for each in rate(text, ELO).problems if each["cell"] == "F3")["message"]
    )


@pytest.mark.parametrize(("nth", "games"), [(0, 1), (1, 2)])
def test_an_unknown_word_that_always_loses_may_be_a_bye(nth, games):
    rows = ["Ada Soto,Bo Vidal,1-0", "Cy Marsh,Di Okafo,0-1", *(f"{name},Vapaa,1-0" for name in NAMES[:3])]
    text = "\n".join(["White,Black,Result", *rows])
    assert rate(text, ELO).errors == [("missing-name", "B4")]
    assert rate_as_answered(text, ELO, nth).column("games")["Ada Soto"] == games
    assert rate(text.replace("Marsh,Vapaa,1-0", "Marsh,Vapaa,0-1"), ELO).errors == []
    assert rate(text.replace("Marsh,Vapaa,1-0", "Marsh,Vapaa,½-½"), ELO).errors == [("missing-name", "B4")]
    assert rate(text.replace("Vapaa", "(ei vastustajaa)"), ELO).errors == [("missing-name", "B4")]


def test_a_loser_who_has_a_rating_or_is_in_every_game_is_no_bye():
    rows = [f"{name},1500,Vapaa,RATING,1-0" for name in NAMES[:3]]
    text = "\n".join(["White,White rating,Black,Black rating,Result", *rows])
    assert rate(text.replace("RATING", ""), ELO).errors == []
    assert rate(text.replace("RATING", "1200") + "\nAda Soto,1500,Bo Vidal,1500,1-0", ELO).errors == []


def test_a_clubs_own_score_is_found_beside_the_opponents():
    text = "Adversaire,Score Nous,Score Adversaire\nOwls,3,1\nBats,2,3\nRams,1,3\nEels,3,2"
    assert rate_as_answered(text, ELO).games("Me", "score") == [(1,), (0,), (0,), (1,)]


def test_a_bonus_beside_one_sides_points_is_not_the_other_sides():
    text = "White,Black,White points,Bonus points\nAda,Bo,1,1\nBo,Cy,0,0\nCy,Ada,1,0"
    assert rate(text, ELO).column("score") == {"Ada": 1, "Bo": 0, "Cy": 2}


def test_the_logs_of_a_clubs_teams_are_offered_under_their_sheets_names():
    log = "Opponent,Result\nOwls,3-1\nBats,0-2"
    write_workbook("t.xlsx", Firsts=log, Seconds=log.replace("Owls", "Rams").replace("Bats", "Eels"))
    recipe = "\n".join(each["answers"][0]["recipe"] for each in Answer(f"rate t.xlsx {ELO}").problems)
    games = Answer(f"rate t.xlsx {ELO} --recipe {write('r.toml', recipe)}").column("games")
    assert (games["Firsts"], games["Seconds"]) == (2, 2)


def test_fixtures_name_the_clubs_own_team_and_days_with_no_year():
    text = """team,date,opponent,result
Hill A,Mon 2nd September,Owls,1 - 3
Hill B,Mon 9th September,Bats,3 - 1
Hill A,Tues17th September,Rams,2 - 2
"""
    answer = rate_as_answered(text, ELO)
    assert answer.games("Hill A", "opponent", "score") == [("Owls", 0), ("Rams", 0.5)]
    assert answer.codes == {"unread-date"}


def test_a_winners_score_that_never_changes_is_still_a_score():
    rows = [
        f"{first},{second},6,{at % 5}" for at, (first, second) in enumerate(2 * [*permutations(NAMES, 2)])
    ]
    text = "\n".join(["Aa,Bb,Cc score,Dd score", *rows])
    assert (
        "Cc score"
        in next(each for each in rate(text, ELO).problems if each["answers"])["answers"][0]["recipe"]
    )


def test_games_in_lines_under_a_grid_are_not_lost():
    grid = "Name,1,2,3\nAda,*,1,1\nBo,0,*,1\nCy,0,0,*\n\nPlay-offs\n"
    lines = ["Ada - Bo (0-1)", "Bo - Cy (1-0)", "Cy - Ada (1-0)"]
    assert rate(grid + "\n".join(lines), ELO).errors == [("results-not-read", "A7")]
    assert rate(grid + lines[0], ELO).errors == []
    recipe = write("r.toml", '[[table]]\nrows = "7:"')
    assert rate(grid + "\n".join(lines), f"{ELO} --recipe {recipe}").column("games")["Ada"] == 4


def test_a_day_behind_a_pairing_is_no_part_of_a_name():
    text = "Spiel,Ergebnis\nOwls – Bats (11.06.),2:1\nBats – Rams (12.06.),0:3\nRams – Owls (13.06.),1:1"
    assert rate(text, ELO).column("games") == {"Owls": 2, "Bats": 2, "Rams": 2}


def test_notes_are_never_offered_as_a_side():
    text = "Player,Result,Notes\nAda Soto,1-0,Replay\nBo Vidal,½-½,Replay\nCy Marsh,0-1,Replay"
    assert rate(text, ELO).problem("no-games")["answers"] == []


def test_sevillas_words_for_a_round_before_somebody_joined():
    text = "No,Name,1,2\n1,Ada,2w1,3b0\n2,Bo,1b0,other\n4,Di,abs½,other\n3,Cy,nomem,1w1"
    assert rate(text, ELO).column("games") == {"Ada": 2, "Bo": 1, "Cy": 1, "Di": 0}
    excused = text.replace("nomem", "amsg").replace("other", "anmsg")
    assert rate(excused, ELO).column("games") == {"Ada": 2, "Bo": 1, "Cy": 1, "Di": 0}


def test_the_order_of_two_events_is_doubted_once():
    text = """Event,Date,White,White rating,Black,Black rating,Result
Morning,2026-03-01,Ada,1800,Bo,1700,1-0
Evening,2026-03-01,Bo,1750,Ada,1850,1-0
"""
    assert rate(text).problem("event-order-assumed")["severity"] == "warning"


def test_a_text_table_that_word_saved_with_a_tag_for_each_line():
    lines = ["No Name       Total  1    2", "1  Soto, Ada  1.5   2:W  2:D", "2  Vidal, Bo  .5    1:L  1:D"]
    page = "".join(f"<pre><span>{line.replace('  ', '&nbsp; ')}</span></pre>" for line in lines)
    assert rate(f"<html>{page}</html>", "--system elo", "t.htm").games("Soto, Ada", "score") == [(1,), (0.5,)]


def test_bulleted_games_above_standings_in_html():
    games = "## Results\n\n- Ana - Bo: 1 - 0\n- Bo - Cy: ½ - ½\n- Cy - Ana: 0 - 1\n\n"
    table = "<table><tr><th>Name<th>Score<tr><td>Ana<td>2<tr><td>Bo<td>½<tr><td>Cy<td>½</table>"
    assert rate(games + table, "--system elo", "t.md").column("score") == {"Ana": 2, "Bo": 0.5, "Cy": 0.5}


@pytest.mark.parametrize("name", ["t.md", "t.mdx", "t.markdown"])
def test_games_in_markdown_links(name):
    games = ["[**Ana** - Bo](#one) - **1-0**", "[Bo - **Cy**](#two) - **0-1**", "<b>Cy - Ana</b> - ½-½"]
    text = "".join(f"{at}. {game}\n" for at, game in enumerate(games, 1))
    assert rate(text, "--system elo", name).column("score") == {"Ana": 1.5, "Bo": 0, "Cy": 1.5}


def test_a_long_card_in_russian():
    rivals = ["Иванов", "Петров", "Сидоров", "Орлов", "Волков", "Зайцев", "Лебедев", "Козлов"]
    rows = "".join(f"{at},{name} Олег,1500,w {at % 2}\n" for at, name in enumerate(rivals, 1))
    answer = rate(f"Имя : Белова Анна\nРейтинг : 1600\nТур,Имя,Рейт.,Рез.\n{rows}", "--system elo")
    assert answer.fields("Белова Анна", "games", "score") == (8, 4)


def test_a_footnote_is_no_digit_of_a_score():
    page = "<table><tr><th>Home<th>Away<th>Score<tr><td>Owls<td>Bats<td>2-1<sup>1</sup></table>"
    assert rate(page, "--system elo", "t.html").column("score") == {"Owls": 1, "Bats": 0}


def test_text_tables_whose_lines_end_in_breaks():
    rounds = ("Ana     Bo      1-0<br>Cy      Di      0-1", "Bo      Cy      1-0<br>Di      Ana     0-1")
    page = "".join(f"<pre>White   Black   Result<br>{each}</pre>" for each in rounds)
    assert rate(f"<html>{page}</html>", "--system elo", "t.html").fields("Ana", "games", "score") == (2, 2)


def test_games_under_standings_are_not_read_by_the_standings_headings():
    standings = "| Player | Win | Lose |\n|--|--|--|\n| Ada | 3 | 0 |\n| Jo | 1 | 2 |\n| Cy | 0 | 2 |"
    games = ["5/20 | Ada vs. Jo | Ada", "| Cy vs. Jo | Jo", "| Cy vs. Ada | Ada", "5/21 | Jo vs. Ada | Ada"]
    page = "\n".join(
        [standings, "", "| Date | Match up | Winner |\n|--|--|--|", *(f"| {row} |" for row in games)]
    )
    assert rate(page, ELO, "t.md").column("score") == {"Ada": 3, "Jo": 1, "Cy": 0}


@pytest.mark.parametrize("block", ["```\n{}```\n", "\n{}"])
def test_a_crosstable_in_a_block_of_code_is_not_passed_over_beside_a_markdown_table(block):
    grid = "    Name       1  2  3\n    Ada Soto   *  1  ½\n    Jo Vidal   0  *  1\n    Cy Marsh   ½  0  *\n"
    table = "| White | Black | Result |\n|--|--|--|\n| Di Novak | Ed Bell | 1-0 |\n\n"
    assert [code for code, _ in rate(table + block.format(grid), ELO, "t.md").errors] == ["results-not-read"]
