"""Ways to get a wrong number with no warning, each of which is now read right or reported."""

import zipfile
from datetime import date

import pytest
import xlwt
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from elobatch.read.values import cells, time_control
from tests.read.test_trf_and_pgn import PAIR, game, player
from tests.support import (
    LIST_HEADING,
    SWISS,
    SWISS_CHANGES,
    Answer,
    rate,
    rate_as_answered,
    rows_of,
    run,
    write,
    write_workbook,
)

ELO = "--system elo --k 20"
RATED = "--k 20 --date 2026-03-07"


@pytest.mark.parametrize(
    ("row", "score"), [("6-4,3-6,10-7", 1), ("6-4,3-6,7-10", 0), ("6-4,7-6,2-7", 1), ("6-4,3-6,", 0.5)]
)
def test_a_tie_break_in_its_own_column_decides_level_sets(row, score):
    answer = rate(f"Player 1,Player 2,Set 1,Set 2,Super tie-break\nAna,Ben,{row}", ELO)
    assert (answer.codes, answer.fields("Ana", "score")) == (set(), (score,))


@pytest.mark.parametrize(
    ("usual", "score", "odd"),
    [
        *(("6-1 6-2", score, True) for score in ("6-4 2-3", "6-4 6-5", "6-4 63-1", "6-6 6-1", "6-4 7-2")),
        *(
            ("6-1 6-2", score, False)
            for score in ("7-5 7-6(3)", "6-4 3-6 10-4", "6-4 3-6 1-0", "6-4 3-6 9-7", "2-1")
        ),
        ("11-3 11-5", "11-9 7-4", True),
        ("11-3 11-5", "11-9 14-12", False),
        ("2-1 0-0", "3-1 1-1", False),
    ],
)
def test_a_set_that_is_unfinished_or_cannot_be(usual, score, odd):
    answer = rate(f"Home,Away,Score\nAna,Ben,{usual}\nAna,Ben,{score}", ELO)
    assert [each["cell"] for each in answer.problems] == ["C3"] * odd


def test_a_pair_that_lacks_its_partner_is_no_single():
    answer = rate("Home,Away,Result\nAna &,Ben &,3-10\nEva,Leo,10-2", ELO)
    assert answer.errors == [("uneven-sides", "A2"), ("uneven-sides", "B2")]


def test_a_forfeit_marked_beside_one_sides_score():
    assert rate("Home,Score,Away,Score\nAna,1 (def),Ben,0", ELO).games("Ana", "reason") == [("forfeit",)]


def test_a_teams_total_under_its_boards():
    boards = "Home,Score,Score,Away\nAna,1,0,Ben\nEva,1,0,Leo\n"
    assert rate(f"{boards},2,0,", ELO).codes == set()
    assert rate(f"{boards},3,1,", ELO).errors == [("missing-name", "A4")]


def test_a_retirement_needs_its_winner():
    assert rate("Home,Away,Score,Winner\nAna,Ben,6-3 2-1 ret.,Ben", ELO).fields("Ben", "change") == (10,)
    assert rate("Home,Away,Score\nAna,Ben,6-3 2-1 ret.", ELO).errors == [("unknown-result", "C2")]
    assert (
        rate("Home,Away,Score\nAna,Ben,TBC\nAna,Ben,aplazado", ELO).games("Ana", "reason")
        == [("not-played",)] * 2
    )


@pytest.mark.parametrize(
    ("text", "score", "reason"),
    [
        ("Winner,Loser\nAna,Ben", 1, None),
        ("Loser,Winner,Score\nBen,Ana,21-17", 1, None),
        ("Ganador,Perdedor,Resultado\nAna,Ben,4-6 2-6", 1, None),
        ("Winner 1,Winner 2,Loser 1,Loser 2\nEva,Ana,Ben,Leo", 1, None),
        ("winner_name,loser_name,score\nAna,Ben,W/O", 1, "forfeit"),
        ("Winner,Loser,Result\nAna,Ben,½-½", 0.5, None),
        ("Winner,Loser,Draw\nAna,Ben,yes", 0.5, None),
        ("Home,Away,Winner,Loser\nBen,Ana,Ana,Ben", 1, None),
        ("Player,Opponent,Result\nAna,Ben,W", 1, None),
        ("Rival,Jugador,Resultado\nBen,Ana,derrota", 0, None),
    ],
)
def test_winners_losers_and_opponents_are_sides(text, score, reason):
    answer = rate(text, ELO)
    assert (answer.codes, answer.games("Ana", "score", "reason")) == (set(), [(score, reason)])


def test_a_log_that_has_each_game_from_both_sides():
    both = "Date,Player,Opponent,Result\n2026-03-07,Ana,Ben,win\n2026-03-07,Ben,Ana,loss\n"
    answer = rate(both, ELO)
    assert (answer.codes, answer.fields("Ana", "games")) == (set(), (1,))
    some = both + "2026-03-08,Ana,Cy,win\n"
    assert [code for code, _ in rate(some, ELO).errors] == ["repeated-games"]
    assert [rate_as_answered(some, ELO, nth).column("games")["Ana"] for nth in (0, 1)] == [2, 3]


def test_a_log_whose_result_may_be_whites():
    log = "Player,Colour,Opponent,Result\nAna,W,Ben,1-0\nAna,Black,Cy,0-1"
    assert rate(log, ELO).errors == [("side-assumed", "D1")]
    assert [rate_as_answered(log, ELO, nth).column("score")["Ana"] for nth in (0, 1)] == [2, 1]


@pytest.mark.parametrize(
    "text", ["pairing allocated bye", "Half Point Bye", "BYE 2", "( bye )", "gets the bye"]
)
def test_a_phrase_around_bye_is_no_player(text):
    assert set(rate(f"White,Black,Result\nAna,Ben,1-0\nMia,{text},1", ELO).players) == {"Ana", "Ben", "Mia"}


@pytest.mark.parametrize("name", ["Ada Bye", "Bye, Jon", "Goodbye Kid", "Jan van Bye"])
def test_bye_may_be_a_surname(name):
    assert not cells.is_nobody(name)


def test_a_number_among_names_is_no_player_unless_all_go_by_numbers():
    answer = rate("White,Black,Result\nAna,Ben,1-0\nMia,17,1-0", ELO)
    assert answer.errors == [("missing-name", "B3")]
    assert rate("White,Black,Result\n11,12,1-0", ELO).column("change") == {"11": 10, "12": -10}


@pytest.mark.parametrize(
    "row", [",Average,1900,Average,1850,", "Average,,1900,,1850,", ",Average,1900,,1850,0.5"]
)
def test_an_average_is_no_game(row):
    answer = rate(f"{LIST_HEADING}2026-03-07,Ada,1900,Bo,1850,1-0\n{row}")
    assert (answer.codes, set(answer.players)) == (set(), {"Ada", "Bo"})


@pytest.mark.parametrize(
    ("row", "is_player"),
    [("Updated 3 March", False), ("Please report mistakes", False), ("Cy de la Mar", True)],
)
def test_a_note_under_the_players_is_none_of_them(row, is_player):
    write("p.csv", f"Name,Rating\nAda,1800\n\n{row}\n")
    assert (
        f"Players table, {1 + is_player} row" in run(f"check {write('t.csv', SWISS)} --players p.csv").stdout
    )


def test_the_arbiter_under_a_crosstable():
    assert rate(SWISS + "\nArbiter,Jo Bell,2026").column("change_exact") == SWISS_CHANGES


def test_impossible_values():
    write("p.csv", "Name,K,Birth year\nAda,400,1890")
    answer = rate(SWISS, "--date 2026-03-07 --players p.csv")
    assert [answer.problem(code)["cell"] for code in ("bad-k", "bad-birth-year")] == ["B2", "C2"]
    assert "bad-k" not in rate(SWISS, "--system elo --players p.csv").codes | rate(SWISS, "--k 60").codes


def test_a_birth_year_in_a_cell_formatted_as_a_date():
    write_workbook(
        "p.xlsx", Players=[["Name", "Birth year", "Previous games"], ["Ada", date(1905, 7, 4), "1,200"]]
    )
    assert rate(SWISS, "--date 2026-03-07 --players p.xlsx").fields("Ada", "k", "k_source") == (40, "derived")


def test_one_peak_is_not_every_pools():
    write("p.csv", "Name,Birth year,Previous games,Highest rating\nAda,1980,500,2410")
    text = "Pool,White,Rtg,Black,Rtg,Result\nStandard,Ada,2300,Bo,2300,1-0\nBlitz,Ada,2200,Bo,2200,1-0"
    answer = rate(text, "--players p.csv")
    assert {each["pool"]: each["k"] for each in answer.json["players"] if each["name"] == "Ada"} == {
        "standard": 10,
        "blitz": 20,
    }


def test_a_blank_among_pools_or_dates_that_are_written_in_every_row():
    text = "Date,Pool,White,Rtg,Black,Rtg,Result\n2026-03-07,Blitz,Ada,1800,Bo,1800,1-0\n"
    text += "2026-03-07,Blitz,Bo,1800,Ada,1800,1-0\n,,Bo,1800,Ada,1800,0-1"
    assert {each["code"]: each["cell"] for each in rate(text).problems} == {
        "undated-games": "A4",
        "pool-assumed": "B4",
    }


MERGED = rows_of("""
    Date,Pool,White,Rtg,Black,Rtg,Result
    2026-03-07,Blitz,Ada,1800,Bo,1800,1-0
    ,,Bo,1800,Cy,1800,1-0
    2026-03-08,Rapid,Cy,1800,Ada,1800,1-0""")


def merged_and_struck_xlsx():
    book = Workbook()
    for row in MERGED:
        book.active.append([each or None for each in row])
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("B2:B3")
    book.active["G4"].font = Font(strike=True)
    book.save("t.xlsx")
    return "t.xlsx"


def merged_and_struck_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Games", cell_overwrite_ok=True)
    for row, texts in enumerate(MERGED):
        for column, text in enumerate(texts):
            sheet.write(row, column, text)
    for column in (0, 1):
        sheet.write_merge(1, 2, column, column, MERGED[1][column])
    sheet.write(3, 6, "1-0", xlwt.easyxf("font: struck_out on"))
    book.save("t.xls")
    return "t.xls"


def merged_and_struck_ods():
    def cell(row, column, text):
        if not text:
            return "<table:covered-table-cell/>"
        more = {
            (1, 0): 'table:number-rows-spanned="2"',
            (1, 1): 'table:number-rows-spanned="2"',
            (3, 6): 'table:style-name="s"',
        }
        return (
            f'<table:table-cell office:value-type="string" {more.get((row, column), "")}>'
            f"<text:p>{text}</text:p></table:table-cell>"
        )

    rows = "".join(
        f"<table:table-row>{''.join(cell(row, *each) for each in enumerate(texts))}</table:table-row>"
        for row, texts in enumerate(MERGED)
    )
    names = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text", "style")
    )
    style = '<style:style style:name="s">'
    style += '<style:text-properties style:text-line-through-style="solid"/></style:style>'
    with zipfile.ZipFile("t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:automatic-styles>{style}</office:automatic-styles>"
            f'<office:body><office:spreadsheet><table:table table:name="Games">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return "t.ods"


@pytest.mark.parametrize("make", [merged_and_struck_xlsx, merged_and_struck_xls, merged_and_struck_ods])
def test_merged_cells_hold_in_every_row_and_a_struck_game_is_reported(make):
    answer = Answer(f"rate {make()} --k 20")
    assert [(each["code"], each["cell"]) for each in answer.problems] == [("struck-through", "G4")]
    assert answer.games("Bo", "date") == [("2026-03-07",)] * 2
    assert [pool for _, pool, _ in answer.events] == ["rapid", "blitz"]


def test_a_table_of_nothing_but_forfeits():
    text = "No.,Name,Rtg,1,2,3\n1,Ada,1800,2w+,2b-,2w+\n2,Bo,1800,1b-,1w+,1b-"
    assert rate(text, RATED).codes == {"only-forfeits"}


@pytest.mark.parametrize(
    "text",
    ["hora y media + 30 segundos", "1½ hours + 30 sec", "2 timmar", "3 days a move", "diez minutos + 5 s"],
)
def test_a_time_control_that_is_partly_understood_gives_no_pool(text):
    assert time_control.pool_of(text) is None
    assert (
        text
        in rate(f"Time control : {text}\n{SWISS}".replace(",", ";"), RATED).problem("pool-assumed")["message"]
    )


@pytest.mark.parametrize(
    ("site", "control", "pool"),
    [
        ("https://lichess.org/a", "120+1", "blitz"),
        ("Chess.com", "15", "blitz"),
        ("Hill", "120+1", "standard"),
        ("https://lichess.org/broadcast/a", "90+30", "standard"),
    ],
)
def test_an_online_sites_time_control_is_in_seconds(site, control, pool):
    assert rate(game(Site=site, TimeControl=control), name="t.pgn").events[0][1] == pool


@pytest.mark.parametrize(
    ("moves", "tags", "reason"),
    [
        ("1. e4 1-0", {"Termination": "Abandoned"}, "forfeit"),
        ("1. e4 1-0", {"Termination": "win by forfeit"}, "forfeit"),
        ("1. e4 1-0", {"Termination": "Time forfeit"}, None),
        ("1. e4 e5 1-0", {"Termination": "Forfeit"}, None),
        ("1. e4 {x}\ne5 1-0", {"Termination": "Abandoned"}, None),
        ("1. e4 e5 1-0", {"Variant": "Chess960"}, "not-rated"),
        ("1. e4 e5 1-0", {"Variant": "Standard"}, None),
    ],
)
def test_pgn_games_that_do_not_count(moves, tags, reason):
    assert rate(game(moves, **tags), name="t.pgn").games("Ada", "reason") == [(reason,)]


def test_a_pgn_game_with_no_moves_among_others():
    assert rate(game() + game("1-0"), RATED, "t.pgn").problem("no-moves")["line"] == 10
    assert rate(game("1-0") + game("1-0", Round="2"), RATED, "t.pgn").codes == set()


def test_pgn_line_ends_mean_nothing():
    assert rate((game("1. e4 1-0") * 3).replace("\n", " "), name="t.pgn").fields("Ada", "games") == (3,)


def test_a_pgn_tag_is_held_to_the_limit_of_a_cell():
    assert rate(game(White="A" * 40_000), name="t.pgn").errors == [("too-large", 1)]


@pytest.mark.parametrize(
    ("line", "points", "score"),
    [
        ("162  W 1.0    P 0.5", "0.5", 0.5),
        ("BBU  0.0", "0.0", 0),
        ("162  W 3.0 D 1.0 P 1.0", "1.0", 0.5),
        ("XXR 2", "1.0", 1),
    ],
)
def test_trf_with_its_own_points_for_a_bye(line, points, score):
    answer = rate(f"{line}\n{PAIR}{player(3, 'Cy', 1800, '0000 - U', '0000 - Z', points=points)}", RATED)
    assert (answer.codes, answer.fields("Cy", "points")) == (set(), (score,))


def test_trf_with_unequal_times():
    answer = rate(f"222 W300-B240\n{PAIR}", RATED)
    assert (answer.events[0][1], answer.problem("unequal-times")["line"]) == ("blitz", 1)


def test_check_of_more_rows_than_a_sheet_has(monkeypatch):
    monkeypatch.setattr("elobatch.render.workbook.annotated_table._EXCEL_ROWS", 4)
    result = run(f"check {write('t.csv', SWISS.replace('3w1', '3w7'))} -o out.xlsx")
    assert (result.exit_code, load_workbook("out.xlsx").sheetnames) == (1, ["Problems"])


RATED_LIST = "Date,White,White rating,Black,Black rating,Result\n2026-03-01,Ada,2000,Bo,1900,1-0\n"
WITH_WINNERS = "Date,Player 1,Player 2,Winner\n2026-03-01,Ada,Bo,Ada\n"


@pytest.mark.parametrize(
    ("games", "row", "cell"),
    [
        (RATED_LIST, "2026-03-02,1900,Ada,2000,1-0", "C3"),
        (RATED_LIST, "2026-03-02,1900,Newcomer,1800,1-0", "C3"),
        (RATED_LIST, "2026-03-02,,Ada,2000,Bo,1900,1", "C3"),
        (RATED_LIST, "Ada,2000,Bo,1900,0.5", "A3"),
        (RATED_LIST, "Ada,2000,Bo,1900,1-O", "A3"),
        (RATED_LIST, "Ada,2000,Bo,1900,01-Jan", "A3"),
        (RATED_LIST, "Ada,2000,Newcomer,1900,Ada", "A3"),
        (
            "Date,Home,Home goals,Away goals,Away\n2026-03-01,Team 1,2,0,Team 2\n",
            "2026-03-02,3,0,Team 1",
            "D3",
        ),
        ("White,Black,Result\nAda,Bo,1-0\n", ",,Bo,Ada,1-O", "C3"),
        ("White,Black,Result\nAda,Bo,1-0\n", ",,Eli,Gus,1-O", "C3"),
        (WITH_WINNERS, "2026-03-02,,Eli,Cy,Eli", "D3"),
        (WITH_WINNERS, "2026-03-02,Eli,,Cy,Eli", "D3"),
        (WITH_WINNERS, "2026-03-02,Eli,,Cy", "D3"),
        ("Result,Date,White,Black\n1-0,2026-03-01,Ada,Bo\n", "1,2026-03-02,,Bo,Ada", "E3"),
    ],
)
def test_a_row_that_slipped_does_not_pass_for_a_note_or_a_bye(games, row, cell):
    answer = rate(games + row, "--system elo")
    assert [each["cell"] for each in answer.problems if each["code"] == "results-not-read"] == [cell]


@pytest.mark.parametrize(
    "row",
    [
        "2026-03-02,Ada,2000,bye,,1",
        "2026-03-02,Ada,unrated,0,,1",
        "2026-03-02,Ada,unrated,-,,1",
        "2026-03-02,Ada,2000,?,,postponed",
        "Ada",
        "Total,1,,1",
        "Matchday 2,2026-03-08",
        "Matchday 2,2026-03-08,20:00",
        "Games played,4",
        "Season,2025/26",
        "Bye:,,Ada",
        ",,,,,,,Ada,1,0,0",
    ],
)
def test_a_bye_a_caption_or_a_total_has_not_slipped(row):
    answer = rate(RATED_LIST + row, "--system elo")
    assert "results-not-read" not in answer.codes
    assert answer.column("games") == {"Ada": 1, "Bo": 1}


@pytest.mark.parametrize("winner", ["Eli Fenn", "Eli", "Player 1", "bye", "", "Eli Fenn,on holiday"])
def test_a_bye_may_have_its_winner(winner):
    answer = rate(f"{WITH_WINNERS}2026-03-02,Eli Fenn,,{winner}", "--system elo")
    assert (answer.codes, answer.column("games")) == (set(), {"Ada": 1, "Bo": 1, "Eli Fenn": 0})


@pytest.mark.parametrize("remark", ["E. Fenn", "no game"])
def test_a_row_that_says_bye_has_not_slipped(remark):
    answer = rate(f"{WITH_WINNERS}2026-03-02,Eli Fenn,BYE,{remark}", "--system elo")
    assert (answer.codes, answer.column("games")) == (set(), {"Ada": 1, "Bo": 1, "Eli Fenn": 0})


@pytest.mark.parametrize("day", ["1872-11-30", "2206-03-07"])
def test_a_date_out_of_range_is_told_the_range(day):
    assert "from 1900 to 2099" in rate(f"{WITH_WINNERS}{day},Bo,Ada,Bo").problem("bad-date")["message"]


def test_a_score_that_excel_made_a_date_is_no_opponent():
    answer = rate("Date,Winner,Loser,Score\n2026-03-01,Ada,Bo,3-0\n2026-03-02,Ada,03-Jan", "--system elo")
    assert answer.errors == [("unreadable-row", "C3")]
    answer = rate("Home,Away,Result\n2 Mayo,1860-Nord,3-1", "--system elo")
    assert answer.column("games") == {"2 Mayo": 1, "1860-Nord": 1}


@pytest.mark.parametrize(
    "caption",
    [
        "Round,2,2026-03-18",
        ",Round,2,2026-03-18",
        "Round 2,2026-03-18",
        "Matchday 2,2026-03-18,20:00",
        "Matchday 2,2026-03-18,20:00,Sports Hall",
        "2026-03-18,Runde,2",
        "18.03.2026,2. Runde",
        "Round 2 2026-03-18",
        "Runde 2 18.03.2026",
        "Runde 02 - 18.03.2026",
        "Round 2 - 18/03/2026",
        '"Round 2 March 18, 2026"',
        "Round 2 on 18-19 March 2026",
    ],
)
@pytest.mark.parametrize("headings", ["White,Black,Result", "Board,White,Black,Result"])
def test_a_caption_gives_its_round_and_day_however_it_is_set_out(headings, caption):
    board = "1," * headings.startswith("Board")
    rows = [headings, "Round 1 on 2026-03-01", f"{board}Ada,Bo,1-0", caption, f"{board}Bo,Ada,1-0"]
    answer = rate("\n".join(rows), "--system elo")
    played = {(each["round"], each["date"]) for each in answer.json["games"]}
    assert (answer.codes, played) == (set(), {(1, "2026-03-01"), (2, "2026-03-18")})
