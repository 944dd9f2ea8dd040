"""Games that are typed as lines, and cells that hold more than a name."""

from collections import Counter

import pytest

from tests.support import Answer, rate, rate_as_answered, write

ELO = "--system elo --k 20 --date 2026-03-07"
GAMES = [
    ("Ada Soto", "Jo Vidal", 3, 1),
    ("Cy Marsh", "Di Novak", 0, 3),
    ("Jo Vidal", "Cy Marsh", 3, 2),
    ("Di Novak", "Ada Soto", 1, 3),
]
SCORES = {"Ada Soto": 2, "Jo Vidal": 1, "Cy Marsh": 0, "Di Novak": 1}


def lines(form, heading=""):
    """The games in one form, with `a` and `b` for the sides, `x` and `y` for goals and `r` for the result."""
    rows = (
        form.format(a=a, b=b, x=x, y=y, r="1-0" if x > y else "0-1", w=a if x > y else b, n=number)
        for number, (a, b, x, y) in enumerate(GAMES, 1)
    )
    return "\n".join(filter(None, [heading, *rows]))


@pytest.mark.parametrize(
    "form",
    [
        "2026-03-0{n} {a} - {b} {r}",
        "Mon 0{n}.03.2026: {a} vs {b} {x}-{y}",
        "{a} - {b} {r} (2026-03-0{n})",
        "0{n}.03. {a} - {b} {r}",
        "[2026-03-0{n}, 21:03:11] {w}: {a} - {b} {r}",
        "R{n}: {a} (1800) - {b} (1800) {r}",
        "Board {n}: {a} - {b} {r}",
        "{a}-{b} {r}",
        "{a} gegen {b}: {x}:{y}",
        "▪️ {a} {x} x {y} {b}",
        "19:30 h. {a} - {b} {x}-{y}",
        "{a} - {b} {r} on time",
        "{r} {a} - {b}",
        "{a} {x}, {b} {y}",
        "{a} {x} - {b} {y}",
        "{a} ({x}) vs {b} ({y})",
        "{a} [{x}] : {b} [{y}]",
    ],
)
def test_a_line_gives_its_game_however_it_is_typed(form):
    assert rate(lines(form), ELO, "t.txt").column("score") == SCORES


@pytest.mark.parametrize(
    ("heading", "form"),
    [
        ("Date,Home,Away", "2026-03-0{n},{a} {x},{b} {y}"),
        ("Date,Player 1,Player 2", "2026-03-0{n},{a} ({x}),{b} ({y})"),
        ("Date,Players,Winner", "2026-03-0{n},{a}/{b},{w}"),
    ],
)
def test_cells_of_several_parts_are_split_with_a_warning_whose_answer_reads_the_same(heading, form):
    answer = rate(lines(form, heading), ELO)
    assert (answer.column("score"), answer.codes) == (SCORES, {"columns-assumed"})
    answered = rate_as_answered(lines(form, heading), ELO)
    assert (answered.column("score"), answered.codes) == (SCORES, set())


def test_letters_in_brackets_say_who_won():
    text = "Player 1,Player 2\nAda (W),Jo (L)\nCy (L),Di (W)\nJo (W),Cy (L)\nDi (L),Ada (W)"
    assert rate(text, ELO).column("score") == {"Ada": 2, "Jo": 1, "Cy": 0, "Di": 1}


def test_a_lines_date_and_round_are_its_games():
    text = "2026-03-07 R1: Ada (1800) - Jo (1800) 1-0\n2026-04-04 R2: Jo (1800) - Ada (1800) 1-0"
    answer = rate(text, "--k 20", "t.txt")
    assert answer.games("Ada", "date", "round") == [("2026-03-07", 1), ("2026-04-04", 2)]


@pytest.mark.parametrize(
    ("line", "score"),
    [
        ("Ada bat Jo", 1),
        ("Ada (1800) perd contre Jo (1700)", 0),
        ("Ada and Jo drew", 0.5),
        ("Ada - Jo draw", 0.5),
        ("Ada-Jo remis", 0.5),
        ("Ada 1/2 Jo", 0.5),
        ("Ada beat Jo on time", 1),
        ("Ada perd contre Jo en 40 coups", 0),
        ("07.03.2026, 20:22 - Ada: I beat Jo 😀", 1),
    ],
)
def test_words_may_give_the_result(line, score):
    text = f"Cy - Di 1-0\n{line}\nDi - Jo 0-1\nJo - Cy 0-1"
    assert rate(text, ELO, "t.txt").games("Ada", "opponent", "score") == [("Jo", score)]


def test_a_name_that_is_also_a_word_for_a_draw_stays_a_name():
    answer = rate("Match;Result\nSoto, Ada - Vidal, Drew;1-0\nVidal, Drew - Marsh, Pat;1-0", ELO)
    assert answer.column("score") == {"Soto, Ada": 1, "Vidal, Drew": 1, "Marsh, Pat": 0}
    assert rate("White,Black,Winner\nAda,Patrick,Pat", ELO).errors == [("unknown-winner", "C2")]


def test_a_remark_after_the_result_is_obeyed_or_pointed_out():
    text = lines("{a} - {b} {r}") + "\nAda Soto - Cy Marsh 1-0 (REMARK)"
    assert rate(text.replace("REMARK", "forfeit"), ELO, "t.txt").column("score") == SCORES
    unknown = text.replace("REMARK", "just for fun")
    assert rate(unknown, ELO).problem("remark-ignored")["cell"] == "A5"
    assert rate_as_answered(unknown, ELO, 1).column("score") == SCORES
    assert rate(text.replace("(REMARK)", "to Cy"), ELO).errors == [("unknown-result", "A5")]


@pytest.mark.parametrize(
    ("form", "line"),
    [("{a} {x} - {b} {y}", "Ada Soto 3 - Ed Lund 1 or so"), ("{a}-{b} {r}", "Ada Soto/Cy Marsh drawn")],
)
def test_a_line_that_does_not_fit_the_others_is_a_question(form, line):
    assert rate(f"{lines(form)}\n{line}", ELO, "t.txt").errors == [("results-not-read", "A5")]


@pytest.mark.parametrize("line", ["Defeat 5-0 against our old friends.", "The match ended 3-2 for Hill"])
def test_prose_with_a_score_is_a_question(line):
    text = f"{lines('{a} - {b} {r}')}\n{line}"
    assert rate(text, ELO).errors == [("missing-name", "A5")]
    assert rate_as_answered(text, ELO).column("score") == SCORES


@pytest.mark.parametrize(
    "title",
    [
        *("Blitz 2 x 5 min", "Summer 5x5 League", "Entry fee ½ price", "Cup 1/2 final"),
        *("Hill Cup - first round draw", "Semi-Final draw", "Raffle and prize draw"),
    ],
)
def test_a_title_in_the_form_of_a_game_is_none(title):
    assert rate(f"{title}\n{lines('{a} - {b} {r}')}", ELO, "t.txt").column("score") == SCORES


@pytest.mark.parametrize("title", ["Hill Cup - Main draw", "Blitz 2 x 5 Minuten", "Runde 1/2 Ergebnisse"])
def test_a_title_that_may_be_a_game_is_a_question(title):
    text = f"{title}\n{lines('{a} - {b} {r}')}"
    assert rate(text, ELO, "t.txt").errors == [("missing-name", "A1")]
    assert rate_as_answered(text, ELO).column("score") == SCORES


def test_lines_may_give_just_the_first_sides_points():
    answer = rate("Ada - Bo 1\nCy - Di 0\nAda - Cy ½\nBo - Di 1/2\nBo - Cy 1", ELO, "t.txt")
    assert answer.column("score") == {"Ada": 1.5, "Bo": 1.5, "Cy": 0.5, "Di": 1.5}


def test_a_result_that_its_writer_doubts_is_an_error():
    text = f"{lines('{a} - {b} {r}')}\nAda Soto - Cy Marsh 1-0 (or 0-1?)"
    assert rate(text, ELO, "t.txt").errors == [("unknown-result", "A5")]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("The flying pigs - Ada Soto 3-1", "The flying pigs"),
        ("Ada Soto - Jan 11-21", "Jan"),
        ("Ada Soto lost to The red lion", "The red lion"),
        ("R2 - Ada Soto 3-1", "R2"),
        ("Final: Ed - Ada Soto 3-1", "Ed"),
    ],
)
def test_a_name_is_kept_whole_whatever_it_resembles(line, name):
    answer = rate(f"{line}\n{lines('{a} - {b} {x}-{y}')}", ELO, "t.txt")
    assert answer.games(name, "opponent", "score") == [("Ada Soto", 1)]


@pytest.mark.parametrize("opening", ["Prediction", "Game of the week", "Last year's final"])
def test_unknown_words_before_a_game_stop_the_run(opening):
    assert rate(f"{lines('{a} - {b} {r}')}\n{opening}: Ed - Flo 1-0", ELO, "t.txt").errors


def test_figures_that_may_number_teams_are_not_rated_unasked():
    text = "Home,Away\nOwls 1,Bats 2\nCats 1,Dogs 3\nBats 2,Cats 1\nDogs 1,Owls 2"
    assert rate(text, ELO).problem("no-games")["answers"] == []


def test_a_seed_before_a_name_is_no_score():
    answer = rate("#1 Ada,#4 Jo,1-0\n#2 Cy,#3 Di,1-0\n#4 Jo,#2 Cy,0-1\n#3 Di,#1 Ada,0-1", ELO)
    assert sorted(answer.column("score").items()) == [("#1 Ada", 2), ("#2 Cy", 2), ("#3 Di", 0), ("#4 Jo", 0)]


def test_lines_that_all_stand_twice_are_a_question():
    assert rate(lines("{a} - {b} {r}\n{a} - {b} {r}"), ELO, "t.txt").errors == [("repeated-games", "A1")]


@pytest.mark.parametrize(
    "text",
    [
        "Who;Outcome\nSoto, Ada;1-0\nVidal, Jo;0-1\nMarsh, Cy;1-0\nNovak, Di;0-1",
        "Who;Outcome\nAda / Jo;won\nCy / Di;lost\nAda / Cy;won\nJo / Di;lost",
    ],
)
def test_neither_first_names_nor_partners_become_opponents(text):
    answer = rate(text, ELO)
    assert answer.errors and not any(each["answers"] for each in answer.problems)


def test_the_number_of_a_clubs_team_is_no_score():
    text = "Match,Result\nOwls 1 - Bats 2,1-3\nBats 1 - Owls 2,2-2\nOwls 2 - Bats 2,4-0\nBats 1 - Owls 1,0-4"
    assert rate(text, ELO).column("score") == {"Owls 1": 1, "Bats 2": 1, "Bats 1": 0.5, "Owls 2": 1.5}


@pytest.mark.parametrize("form", ["{a} 21{n}0,{b} 19{n}5,{r}", "{a} ({n}),{b} ({x}),{r}"])
def test_a_figure_that_would_split_a_player_in_two_is_a_question(form):
    text = lines(form, "White,Black,Result")
    assert rate(text, ELO).errors == [("name-columns", "A2")]
    assert rate_as_answered(text, ELO).column("score") == SCORES
    assert len(rate_as_answered(text, ELO, 1).players) > len(SCORES)


def test_years_in_teams_names_are_no_ratings():
    text = "Home,Away,Score\nOwls 1860,Bats 1899,3-1\nElks 1904,Rams 2012,2-2\nRams 2012,Owls 1860,0-1"
    assert rate(text, ELO).problems == []


def test_a_page_may_break_a_paragraph_into_lines():
    games = lines("{a} – {b}: {r}").replace("\n", "<br>")
    page = f"<html><body><h1>Hill Open</h1><p>{games}</p></body></html>"
    assert Answer(f"rate {write('t.html', page)} {ELO}").column("score") == SCORES


def test_a_column_of_comments_is_no_side():
    rows = lines("{a} vs {b},{r},{w} played a long ending and found the only move", "Partij,Uitslag,Verslag")
    assert rate(rows, ELO).column("score") == SCORES


def test_pairings_under_standings_are_not_passed_over():
    standings = "#,Team,Goals,Pts\n1,Owls,7 : 2,6\n2,Bats,3 : 4,3\n3,Elks,1 : 5,0"
    text = f"{standings}\nOwls – Bats,3 : 1\nBats – Elks,2 : 1\nElks – Owls,0 : 4"
    wins = Counter(each["player"] for each in rate(text, ELO).json["games"] if each["score"] == 1)
    assert wins == {"Owls": 2, "Bats": 1}


def test_a_first_game_that_was_drawn_in_words_is_no_heading():
    text = "Jornada,Partida,Resultado\nJ1,Ada - Jo,tablas\n,Cy - Di,1-0\nJ2,Jo - Cy,1-0\n,Di - Ada,0-1"
    assert rate(text, ELO).column("score") == {"Ada": 1.5, "Jo": 1.5, "Cy": 1, "Di": 0}


@pytest.mark.parametrize("versus", ["v", "-"])
def test_a_pairing_does_not_play_the_winner_who_is_named_beside_it(versus):
    text = lines(f"{{a}} {versus} {{b}},{{r}},{{w}}", "Tie,Score,Through")
    assert rate(text, ELO).column("score") == SCORES


def test_a_title_that_ends_in_a_figure_is_no_game():
    assert rate("Hill Open - round 1\nWhite,Black,Result\nAda,Jo,1-0", ELO).problems == []


@pytest.mark.parametrize("name", ["Rémi", "Pat"])
def test_a_player_may_have_the_name_of_another_languages_draw(name):
    text = f"Uno,Otro,Tanteo\n{name},Jo,1-0\nCy,{name},0-1\n{name},Di,0-1\nJo,{name},0-1"
    assert rate(text, ELO).column("score") == {name: 3, "Jo": 0, "Cy": 0, "Di": 1}
    text = f"Player 1,Player 2,Result\n{name},Jo,{name}\nJo,{name},{name}"
    assert rate(text, ELO).column("score") == {name: 2, "Jo": 0}


def test_games_above_the_first_that_can_be_split_are_not_taken_for_titles():
    text = (
        f"Ada Soto - Cy Marsh 1 - 0;good\nJo Vidal - Di Novak 0 - 1;long\nLater\n{lines('{a} - {b} {r}')}\n"
    )
    assert rate(text + lines("{b} - {a} {r}"), ELO, "t.txt").errors


CHAT = "[2026-03-01, 21:03] Jo Vidal: {}"


@pytest.mark.parametrize(
    "line",
    ["Draw prediction: Ada Soto - Ed Lund 1-0", CHAT.format("Sorry, correction: Ada Soto - Jo Vidal 0-1")],
)
def test_unknown_words_before_a_game_are_a_question(line):
    answer = rate(f"{lines('{a} - {b} {r}')}\n{line}", ELO, "t.txt")
    assert answer.errors == [("results-not-read", "A5")]
    assert {each["games"] for each in answer.problem("results-not-read")["answers"]} == {4, 5}


@pytest.mark.parametrize("opening", ["Not played yet", "Next week"])
def test_a_game_to_come_is_left_out_by_the_first_answer(opening):
    text = f"{lines('{a} - {b} {r}')}\n{opening}: Ada Soto - Cy Marsh 1-0"
    assert rate_as_answered(text, ELO).column("score") == SCORES


@pytest.mark.parametrize("talk", ["Ada Soto beat me", "Ada Soto beat Cy Marsh?"])
def test_a_message_that_may_tell_of_a_game_is_a_question(talk):
    text = f"{lines(CHAT.format('{a} - {b} {r}'))}\n{CHAT.format(talk)}"
    assert rate(text, ELO, "t.txt").errors == [("results-not-read", "A5")]


def test_an_opening_does_not_hide_a_forfeit():
    text = f"{lines('{a} - {b} {r}')}\nThursday: Ada Soto - Cy Marsh 1-0 (forfeit)"
    assert rate_as_answered(text, ELO).fields("Ada Soto", "games") == (2,)


def test_titles_that_share_a_word_are_a_question():
    text = f"Juniors - Day 1\n{lines('{a} - {b} {r}')}\nSeniors - Day 1"
    assert rate_as_answered(text, ELO).column("score") == SCORES


def test_numbered_sides_may_have_bare_results():
    answer = rate("Hill 1 - Dale 1 0\nHill 2 - Dale 2 1\nDale 1 - Hill 2 1\nDale 2 - Hill 1 0", ELO, "t.txt")
    assert answer.column("score") == {"Hill 1": 1, "Dale 1": 2, "Hill 2": 1, "Dale 2": 0}


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Ada - Bo 1\nCy - Di 0\nEd - Flo 0.5\nGus - Hal 0.5", 4),
        ("Ada - Bo 1\nCy - Di 0\nTom 2 - Ada 1\nBo - Di 1", 4),
        ("Club Ladder - Session 1\nAda - Bo 1\nCy - Di 0\nAda - Cy 1", 3),
        ("Ladder - Week 1\nAda - Bo 1-0\nCy - Di 0-1\nPlate - Week 1\nBo - Di 1-0", 3),
        ("de la Fuente - Eva Ruiz 1-0\nKings arms - Red Lion 5-3\nAna Gil - Luis Paz 0-1", 3),
        ("Unidos da vila 2 x 0 Owls\nOwls 2 x 1 Bats\nBats 1 x 1 Cats\nCats 0 x 3 Owls", 4),
        ("Owls 3 - Bats 1\nRed Lion 0 - Dogs 2\nOwls 2 - Red Lion 2\nDogs 1 - Bats 4", 4),
        ("Ada (1) 1 / 2 Jo (0,5)\nCy (1) 0 : 1 k.l. Di (0)\nAda (0) 1 : 0 Di (0)\nJo (0) 0 : 1 Cy (0)", 3),
    ],
)
def test_every_game_among_lines_is_rated_and_nothing_else(text, games):
    assert sum(rate(text, ELO, "t.txt").column("games").values()) == 2 * games


def test_games_in_a_list_on_a_page_are_not_lost_beside_its_paragraphs():
    page = f"<html><h1>Results</h1><p>{lines('{a} - {b} {r}').replace(chr(10), '<br>')}</p>"
    items = "<ul><li>Ada Soto - Ed Lund 1-0<li>Cy Marsh - Ed Lund 0-1</ul>"
    assert rate(page + items, ELO, "t.html").errors == [("unsupported-file", None)]
    assert rate(f"{page}<aside>{items}</aside>", ELO, "t.html").column("score") == SCORES


def test_a_senders_name_is_no_part_of_a_draw_and_small_talk_is_no_question():
    more = [CHAT.format("Jo Vidal and Ada Soto drew"), CHAT.format("anyone free on Thursday?")]
    answer = rate("\n".join([lines(CHAT.format("{a} - {b} {r}")), *more]), ELO, "t.txt")
    assert answer.column("score") == SCORES | {"Ada Soto": 2.5, "Jo Vidal": 1.5}


def test_youth_teams_go_by_their_years():
    rows = [
        "Owls 2012,Bats 2013,3-1",
        "Owls 2013,Bats 2012,0-2",
        "Cats 2012,Owls 2012,1-1",
        "Cats 2013,Bats 2012,2-0",
    ]
    assert len(rate("\n".join(["Home,Away,Score", *rows]), ELO).column("score")) == 6


def test_different_games_are_no_repeated_run():
    text = "Ada - Bo 1-0\nCy - Di 0-1\nAda - Cy 1-0\nBo - Di 1-0\nAda - Bo 1-0\nHill - Dale 3-1"
    assert rate(text, ELO, "t.txt").errors == []


@pytest.mark.parametrize("bye", ["Ada Soto - bye 1-0", "Ada Soto - spielfrei +:-", "N.N. - Ada Soto 0-1"])
def test_a_bye_among_lines_is_no_game_and_no_error(bye):
    answer = rate(lines("{a} - {b} {r}") + f"\n{bye}", ELO, "t.txt")
    assert (answer.column("games")["Ada Soto"], answer.codes) == (2, set())


def test_a_line_may_begin_with_a_date_as_excel_writes_it():
    answer = rate(lines("{n}-Apr-26 {a} - {b} {r}"), "--system elo", "t.txt")
    assert (answer.column("score"), answer.events[0][2], answer.codes) == (SCORES, "2026-04-01", set())


def test_a_predicted_game_is_left_out_by_the_first_answer():
    text = lines("{a} - {b} {r}") + "\nPrediction: Cy Marsh - Ada Soto 1-0"
    assert rate_as_answered(text, ELO).column("score") == SCORES


def test_a_title_with_a_day_is_skipped_by_the_first_answer():
    text = "Results - October 1\nAda - Bo 1-0\nCy - Ada 0-1\nCy - Bo 0-1"
    assert rate_as_answered(text, ELO).column("score") == {"Ada": 2, "Bo": 1, "Cy": 0}


@pytest.mark.parametrize("verb", ["vs", "beat"])
@pytest.mark.parametrize("sets", ["6-4, 3-6 TB 10-6", "3-6, 6-4, STB 10-8"])
def test_no_set_becomes_a_part_of_a_name(verb, sets):
    text = f"{lines('{a} vs {b} {r}')}\nCy Marsh {verb} Ada Soto {sets}"
    assert rate(text, ELO, "t.txt").column("score") == SCORES | {"Cy Marsh": 1}
