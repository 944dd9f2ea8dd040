"""Columns, remarks, captions and sheets are obeyed, asked about or listed."""

import pytest

from tests.support import Answer, rate, rate_as_answered, run, write_workbook

FIDE = "--k 20 --date 2026-03-07"
ELO = "--system elo --k 20"
HEADING = "White,Rtg,Black,Rtg,Result"
FIRST, SECOND = "Ada,1800,Bo,1800,1-0", "Cy,1800,Di,1800,0-1"
ONLY_THE_FIRST = {"Ada": 10, "Bo": -10}
GAMES = "Date,White,Black,Result\n" + "\n".join(
    f"2026-03-{day:02},{white},{black},{result}"
    for day, (white, black, result) in enumerate(
        [("Ada", "Bo", "1-0"), ("Cy", "Di", "0-1"), ("Bo", "Cy", "1-0"), ("Di", "Ada", "0-1")] * 2, 1
    )
)


def changed(answer):
    return {name: change for name, change in answer.column("change").items() if change}


@pytest.mark.parametrize(
    ("heading", "plain", "marked"),
    [
        ("Forfeit", "", "yes"),
        ("Forfeit", "no", "x"),
        ("Forfeit", "☐", "☑"),
        ("Cancelled", "FALSE", "TRUE"),
        ("Played", "yes", "no"),
        ("Rated", "1", "0"),
        ("Unrated", "", "x"),
        ("Variant", "Standard", "Chess960"),
        ("Xyz", "", "walkover"),
        ("Bemerkung", "", "kampflos"),
        ("Notas", "", "anulada"),
    ],
)
def test_a_marked_game_is_not_rated(heading, plain, marked):
    answer = rate(f"{HEADING},{heading}\n{FIRST},{plain}\n{SECOND},{marked}", f"{FIDE} --strict")
    assert changed(answer) == ONLY_THE_FIRST


@pytest.mark.parametrize("heading", ["Rated", "Played"])
def test_a_blank_among_ticks_is_a_question(heading):
    text = f"{HEADING},{heading}\n{FIRST},yes\n{SECOND},"
    assert rate(text, FIDE).errors == [("remark-ignored", "F1")]
    assert changed(rate_as_answered(text, FIDE)) == ONLY_THE_FIRST
    assert len(changed(rate_as_answered(text, FIDE, 1))) == 4


@pytest.mark.parametrize("caption", ["Forfeits", "Cancelled", "Not rated"])
def test_a_caption_holds_for_the_rows_under_it(caption):
    assert changed(rate(f"{HEADING}\n{FIRST}\n{caption}\n{SECOND}", FIDE)) == ONLY_THE_FIRST
    after_a_round = f"{HEADING}\n{caption}\n{SECOND}\nRound 2\n{FIRST}"
    assert changed(rate(after_a_round, FIDE)) == ONLY_THE_FIRST


def test_a_caption_may_name_a_pool():
    answer = rate(f"{HEADING}\nRapid\n{FIRST}\nBlitz\n{SECOND}", FIDE)
    assert answer.column("pool") == {"Ada": "rapid", "Bo": "rapid", "Cy": "blitz", "Di": "blitz"}


def test_an_unknown_caption_or_mark_gets_one_warning_with_its_words():
    for text, cell in (
        (f"{HEADING}\n{FIRST}\nHandicap\n{SECOND}\nConsultation\n{FIRST}", "A3"),
        (f"{HEADING},Xyz\n{FIRST},\n{SECOND},Handicap", "F3"),
    ):
        problem = rate(text, FIDE).problem("remark-ignored")
        assert (problem["cell"], problem["severity"], "Handicap" in problem["message"]) == (
            cell,
            "warning",
            True,
        )


def test_harmless_constant_and_counting_columns_are_only_listed():
    text = f"{HEADING},Opening,Xyz,Abc\n{FIRST},Sicilian,a,1\n{SECOND},,a,2"
    assert rate(text, FIDE).codes == set()
    assert 'Not used: F "Opening", G "Xyz", H "Abc".' in run(f"check t.csv {FIDE}").stdout


def test_what_is_written_once_holds_for_the_rows_below():
    text = f"Date,Pool,{HEADING}\n2026-03-07,Blitz,{FIRST}\n,,{SECOND}\n2026-03-14,Rapid,{FIRST}\n,,{SECOND}"
    answer = rate(text, "--k 20")
    assert (answer.codes, sorted(answer.games("Cy", "date"))) == (set(), [("2026-03-07",), ("2026-03-14",)])
    assert sorted(each["pool"] for each in answer.json["players"] if each["name"] == "Cy") == [
        "blitz",
        "rapid",
    ]


def test_a_sheets_name_may_be_its_date():
    write_workbook("t.xlsx", **{"2026-03-07": f"{HEADING}\n{FIRST}", "14 March 2026": f"{HEADING}\n{SECOND}"})
    assert [start for *_, start in Answer("rate t.xlsx --k 20").events] == ["2026-03-07", "2026-03-14"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Rank,Name,Rating,Wins\n1,Ada,#REF!,4\n2,Bo,1490,2",
        ",Ada,Bo,Cy,Di\nAda,,2,0,2\nBo,0,,2,0\nCy,0,0,,0\nDi,0,0,2,",
        "Tea,12\nBiscuits,3",
    ],
    ids=["ranking", "wins", "scratch"],
)
def test_a_summary_is_listed_and_its_faults_stop_nothing(sheet):
    write_workbook("t.xlsx", Games=GAMES, Other=sheet)
    answer = Answer(f"rate t.xlsx {ELO}")
    assert (answer.codes, answer.column("score")) == (set(), {"Ada": 4, "Bo": 2, "Cy": 0, "Di": 2})
    assert "Not read" in run(f"check t.xlsx {ELO}").stdout


def test_a_sheet_that_repeats_the_games_in_another_form_is_not_rated_again():
    rows = [line.split(",") for line in GAMES.splitlines()[1:]]
    again = [
        [day, *((white, black) if result == "1-0" else (black, white))] for day, white, black, result in rows
    ]
    write_workbook("t.xlsx", Games=GAMES, Again=[["Date", "Winner", "Loser"], *again])
    assert Answer(f"rate t.xlsx {ELO}").fields("Ada", "games") == (4,)


def test_sheet_leaves_the_others_wholly_alone():
    write_workbook("t.xlsx", Games=GAMES, Other="Name,Rating\nAda,strong", More="Ed,x,y,z,1-0")
    assert Answer(f"rate t.xlsx {ELO} --sheet Games").codes == set()


def test_a_caption_that_names_a_section_is_no_doubt():
    assert rate(f"{HEADING}\nFirst division\n{FIRST}\nTweede klasse\n{SECOND}", FIDE).codes == set()


@pytest.mark.parametrize("row", ["2026-03-05,,,,,Cancelled", "5 March 2026 - cancelled", ",,,,,forfeit"])
def test_a_cancelled_evening_cancels_no_later_game(row):
    answer = rate(f"Date,{HEADING}\n2026-03-03,{FIRST}\n{row}\n2026-03-10,{SECOND}", "--k 20")
    assert len(changed(answer)) == 4


def test_any_caption_ends_a_word_such_as_not_rated():
    assert changed(rate(f"{HEADING}\nNot rated\n{SECOND}\nLadder\n{FIRST}", FIDE)) == ONLY_THE_FIRST


@pytest.mark.parametrize(("mark", "codes"), [("N/A", set()), ("None", set()), ("time", {"remark-ignored"})])
@pytest.mark.parametrize("absent", ["yes", "Cy", "White", "w.o."])
def test_only_a_yes_or_a_side_marks_a_forfeit(mark, codes, absent):
    answer = rate(f"{HEADING},Forfeit\n{FIRST},{mark}\n{SECOND},{absent}", FIDE)
    assert (changed(answer), answer.codes) == (ONLY_THE_FIRST, codes)


def test_a_forfeit_is_seen_in_a_harmless_column_and_a_friendly_is_pointed_out():
    assert changed(rate(f"{HEADING},Moves\n{FIRST},31\n{SECOND},forfeit", FIDE)) == ONLY_THE_FIRST
    assert rate(f"{HEADING},Type\n{FIRST},League\n{SECOND},Friendly", FIDE).codes == {"remark-ignored"}


def test_the_answer_that_notes_do_not_matter_hides_no_later_forfeit():
    text = f"{HEADING},Notes\n{FIRST},\n{SECOND},"
    assert rate_as_answered(f"{text}a fine game", FIDE).codes == set()
    assert changed(rate(f"{text}forfeit", f"{FIDE} --recipe r.toml")) == ONLY_THE_FIRST


def test_a_caption_that_cancels_several_days_is_pointed_out():
    text = f"Date,{HEADING}\n2026-03-03,{FIRST}\nCancelled\n2026-03-10,{SECOND}\n2026-03-17,{SECOND}"
    assert rate(text, "--k 20").problem("not-played")["cell"] == "A3"


@pytest.mark.parametrize(("heading", "cell"), [("Club", "WO"), ("Venue", "Default")])
def test_a_club_or_a_venue_is_no_forfeit(heading, cell):
    assert len(changed(rate(f"{HEADING},{heading}\n{FIRST},Hill\n{SECOND},{cell}", FIDE))) == 4


def test_a_few_guessed_games_among_strangers_are_a_question_whose_first_answer_skips_them():
    write_workbook("t.xlsx", Games=GAMES, Info="Won - Wa 1\nDrawn - Wb 1\nLost - Wc 1\nOther - Wd 1")
    assert Answer(f"rate t.xlsx {ELO}").codes == set()
    write_workbook("t.xlsx", Games=GAMES, More="Won - Wa 1\nDrawn - Wb 1\nLost - Wc 1\nOther - Wd 1")
    assert Answer(f"rate t.xlsx {ELO}").problem("results-not-read")["answers"][0]["games"] == 0


@pytest.mark.parametrize("heading", ["Games", "Points", "Group", "Margin", "Court"])
@pytest.mark.parametrize("word", ["w/o", "WO", "walkover"])
def test_a_walkover_is_obeyed_under_any_heading(heading, word):
    answer = rate(f"Winner,Loser,{heading}\nAda,Bo,3\nBo,Cy,2\nMo,Pat,{word}", "--system elo")
    assert answer.fields("Mo", "games", "change") == (0, 0)


def test_a_level_score_under_games_is_no_win():
    answer = rate("Winner,Loser,Games\nAda,Bo,3-0\nBo,Cy,3-1\nMo,Pat,2-2", "--system elo")
    assert answer.errors or answer.column("score")["Mo"] == 0.5


def test_a_heading_is_known_again_below_a_table_beside_the_list():
    rows = ["Date,White,W,B,Black,,Player,Pts", "2026-01-10,Ada,1,0,Bo,,Ada,1", "2026-01-10,Cy,0,1,Di,,Bo,1"]
    rows += ["2026-01-17,Bo,1,0,Cy", "Date,White,W,B,Black", "2026-01-24,Di,1,0,Ada"]
    assert rate("\n".join(rows), "--system elo").column("games") == dict.fromkeys(
        ["Ada", "Bo", "Cy", "Di"], 2
    )


@pytest.mark.parametrize("slip", ["w/o", "21-10 ret"])
def test_sets_are_still_sets_where_one_match_has_a_slip(slip):
    rows = ["Ada,Bo,21-10,19-21,21-17", "Bo,Cy,12-21,21-18,21-19", "Cy,Ada,21-15,21-19,", f"Di,Bo,{slip},,"]
    rows += ["Di,Cy,21-10,21-12,", f"Di,Ada,{slip},,"]
    answer = rate("\n".join(["Home,Away,Game 1,Game 2,Game 3", *rows]), "--system elo")
    assert 'set = ["Game 1", "Game 2", "Game 3"]' in answer.problem("columns-assumed")["answers"][0]["recipe"]


def with_status(last, usual="confirmed", heading="Status"):
    rows = [f"Team {at},Club {at},1-0,{usual}" for at in range(9)]
    return rate("\n".join([f"White,Black,Result,{heading}", *rows, f"Ana,Bo,1-0,{last}"]), "--system elo")


@pytest.mark.parametrize("word", ["rejected", "noStart", "Home Walkover", "opponent didn't turn up", "N.P."])
def test_a_status_that_says_no_game_was_played_is_obeyed(word):
    answer = with_status(word)
    assert not any(rated for (rated,) in answer.games("Ana", "rated"))
    assert answer.games("Team 0", "rated") == [(True,)]


@pytest.mark.parametrize(
    ("last", "usual", "heading"), [("disputed", "confirmed", "Status"), ("No", "Yes", "For the ladder?")]
)
def test_the_odd_one_out_in_a_full_column_gets_the_warning(last, usual, heading):
    assert with_status(last, usual, heading).problem("remark-ignored")["cell"] == "D11"


def test_an_unknown_abbreviation_among_known_remarks_gets_a_warning():
    text = "White,Black,Result,Opm.\nAna,Bo,1-0,regl.\nCy,Di,1-0,NO\nBo,Cy,0-1,\nDi,Ana,0-1,"
    assert rate(text, "--system elo").problem("remark-ignored")["cell"] == "D3"


def test_a_disqualification_beside_a_win_is_a_forfeit():
    answer = rate("Home,Home score,Away,Away score\nAna,3,Bo,1\nAna,W,Cy,DQ", "--system elo")
    assert answer.games("Ana", "score", "rated") == [(1, True), (1, False)]


def test_an_abandoned_game_is_not_rated_in_silence():
    rows = ["Ada,Bo,1-0,Normal", "Bo,Cy,0-1,Time forfeit", "Cy,Ada,1-0,Abandoned", "Bo,Ada,1-0,Normal"]
    answer = rate("\n".join(["White,Black,Result,Termination", *rows]), "--system elo")
    assert answer.problem("remark-ignored")["cell"] == "D4"
