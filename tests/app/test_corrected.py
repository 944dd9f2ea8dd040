"""The corrected download, given back, is rated as the screen was, whatever was mended."""

from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from tests.app.client import Client
from tests.identity.test_fide_list import combined, entry, figures
from tests.support import LIST_HEADING, Answer, run, write, write_workbook

ANA_WINS = "2026-03-07,Ana Torvel,1800,Bo Lind,1800,1-0\n"
GAMES = LIST_HEADING + ANA_WINS
CY_LOSES = "2026-03-07,Cy,1800,Di,1800,0-1\n"
ANA, BOTH = {"Ana Torvel": 10, "Bo Lind": -10}, {"Ana Torvel": 10, "Bo Lind": -10, "Cy": -10, "Di": 10}


def mending(*files):
    client = Client()
    client.rate(*files)
    client.go("Check and mend")
    return client


def type_in(client, **cells):
    for at, value in cells.items():
        client.send(client.form("/cell"), at=at, value=value)


def name_columns(client, **roles):
    for letter, role in roles.items():
        client.send(next(client.page.get_element_by_id(f"role-{letter}").iterancestors("form")), role=role)


def edited(change, **sheets):
    write_workbook("t.xlsx", **sheets)
    book = load_workbook("t.xlsx")
    change(book.active)
    book.save("t.xlsx")
    return "t.xlsx"


def a_cell():
    type_in(client := mending(write("t.csv", GAMES + CY_LOSES.replace("0-1", "x?"))), F3="0-1")
    return client, BOTH


def a_new_row_and_column():
    client = mending(write("t.csv", "Date,White,Elo,Black,Elo,Result\n" + ANA_WINS))
    type_in(client, A3="2026-03-07", B3="Cy", C3="1800", D3="Di", E3="1800", F3="0-1", G1="White K", G2="40")
    return client, BOTH | {"Ana Torvel": 20}


def an_emptied_row():
    (client := mending(write("t.csv", GAMES + CY_LOSES))).press("Empty this row", at="B3")
    return client, ANA


def columns_that_reverse_the_sides():
    client = mending(
        write("t.csv", "Date,White,Black,Result,One,Two\n2026-03-07,Bo Lind,Ana Torvel,1-0,1800,1800")
    )
    name_columns(client, B="black", C="white", E="black-rating", F="white-rating", D="ignore")
    name_columns(client, B="loser", C="winner", E="ignore", F="ignore")
    client.press("plain Elo")
    return client, ANA


def columns_with_no_headings():
    client = mending(write("t.csv", "Bo Lind,Ana Torvel,2026-03-07\nCy,Di,2026-03-07"))
    client.send(client.form("/settings"), system="elo")
    name_columns(client, A="loser", B="winner")
    return client, BOTH


def an_answer():
    client = mending(write("t.csv", "Dia,Uno,Otro\n2026-03-07,Bo Lind,Ana Torvel\n2026-03-07,Cy,Di"))
    client.send(client.form("/settings"), system="elo")
    client.press('Column "Uno": Loser')
    return client, BOTH


def a_word():
    client = mending(write("t.csv", GAMES + CY_LOSES.replace("0-1", "hurrah")))
    client.send(next(each for each in client.page.forms if "meant" in each.fields), meant="0-1")
    return client, BOTH


def a_skipped_row():
    (client := mending(write("t.csv", GAMES + CY_LOSES))).press("Skip this row", at="B3")
    return client, ANA


def a_skipped_sheet():
    write_workbook("t.xlsx", Games=GAMES, Trial=LIST_HEADING + CY_LOSES)
    (client := mending("t.xlsx")).go("Trial")
    client.press("Do not read this sheet")
    return client, ANA


def a_hidden_sheet_that_is_read():
    write_workbook("t.xlsx", ["More"], More=LIST_HEADING + CY_LOSES, Games=GAMES)
    (client := mending("t.xlsx")).press("Cy – Di")
    return client, BOTH


def merged_rows():
    def merge(sheet):
        for column in "ABCDEF":
            sheet.merge_cells(f"{column}2:{column}3")
        sheet["G3"] = "a long game"

    type_in(client := mending(edited(merge, Games=GAMES + ",\n" + CY_LOSES.replace("0-1", "x?"))), F4="0-1")
    return client, BOTH


def a_struck_game():
    def strike(sheet):
        for cell in sheet[3]:
            cell.font = Font(strike=True)

    return mending(edited(strike, Games=GAMES + CY_LOSES)), ANA | {"Cy": 0, "Di": 0}


def bold_winners():
    def embolden(sheet):
        sheet["B2"].font = sheet["C3"].font = Font(bold=True)

    file = edited(embolden, Games="Date,One,Other\n2026-03-07,Ana Torvel,Bo Lind\n2026-03-07,Cy,Di")
    recipe = '[[table]]\nbold_wins = true\ncolumns = { date = "Date", first = "One", second = "Other" }'
    (client := mending(file, write("r.toml", recipe))).press("plain Elo")
    return client, BOTH


def a_recipes_correction():
    recipe = '[[table]]\nfile = "t.csv"\ncorrections = { F3 = ["x?", "0-1"] }'
    return mending(write("t.csv", GAMES + CY_LOSES.replace("0-1", "x?")), write("r.toml", recipe)), BOTH


def one_person():
    client = mending(write("t.csv", GAMES + "2026-03-08,Ana Torvell,1800,Cy,1800,1-0"))
    client.press("Yes: Ana Torvel", old="Ana Torvell", new="Ana Torvel")
    return client, {"Ana Torvel": 20, "Bo Lind": -10, "Cy": -10}


def two_people():
    (client := mending(write("t.csv", GAMES + "2026-03-08,Ana Torvell,1800,Cy,1800,1-0"))).press("two people")
    return client, ANA | {"Ana Torvell": 10, "Cy": -10}


def settings():
    client = mending(write("t.csv", "Home,Away,Score\nOwls,Bats,3-1"))
    client.send(client.form("/settings"), system="elo", k="32", date="2026-03-07", event_name="Cup")
    return client, {"Owls": 16, "Bats": -16}


def a_players_details():
    (client := mending(write("t.csv", GAMES))).go("Report")
    client.post(
        client.form("/report").action, venue="Hill", **{"born:Ana Torvel": "2015", "title:Bo Lind": "-"}
    )
    return client, ANA | {"Ana Torvel": 20}


def a_typed_rating_and_k():
    (client := mending(write("t.csv", GAMES))).go("Report")
    client.post(client.form("/report").action, **{"k:Ana Torvel": "40", "rating:Bo Lind": "2000"})
    return client, {"Ana Torvel": 30, "Bo Lind": -15}


def with_players(file):
    (client := mending(file)).send(client.form("/add/players"), [write("t.txt", "Name,K\nAna Torvel,40")])
    return client, ANA | {"Ana Torvel": 20}


def a_players_table():
    return with_players(write("t.csv", GAMES))


def a_players_table_beside_a_trf():
    run("rate -o t.trf", write("t.csv", GAMES))
    return with_players("t.trf")


def fides_list():
    listed = combined(entry(11, "Torvel, Ana", "ESP", figures(1800, 40)))
    return mending(write("t.csv", GAMES), write("players_mar26.txt", listed)), ANA | {"Ana Torvel": 20}


def a_season():
    april = LIST_HEADING + CY_LOSES.replace("03-07", "04-07").replace("0-1", "x?")
    type_in(client := mending(write("march.csv", GAMES), write("april.csv", april)), F2="0-1")
    return client, BOTH


def a_row_above(mend, at="A1"):
    def inserted():
        client, expected = mend()
        client.go("Check and mend")
        for _ in range(2):
            client.press("Insert a row above", at=at)
        return client, expected

    inserted.__name__ = f"{mend.__name__}, and rows above {at}"
    return inserted


def a_row_of_headings():
    client = mending(write("t.csv", "Bo Lind,Ana Torvel\nCy,Di"))
    client.send(client.form("/settings"), system="elo")
    client.press("Insert a row above", at="A1")
    type_in(client, A1="Loser", B1="Winner")
    return client, BOTH


def settings_of_a_trf():
    run("rate -o t.trf", write("t.csv", GAMES))
    (client := mending("t.trf")).send(client.form("/settings"), k="40")
    return client, {"Ana Torvel": 20, "Bo Lind": -20}


def settings_of_a_pgn():
    (
        client := mending(
            write("t.pgn", '[White "Ana Torvel"]\n[Black "Bo Lind"]\n[Result "1-0"]\n\n1. e4 1-0')
        )
    ).press("plain Elo")
    return client, ANA


MENDS = [
    *(settings_of_a_trf, settings_of_a_pgn),
    *(a_cell, a_new_row_and_column, an_emptied_row, columns_that_reverse_the_sides, columns_with_no_headings),
    *(an_answer, a_word, a_skipped_row, a_skipped_sheet, a_hidden_sheet_that_is_read, merged_rows),
    *(a_struck_game, bold_winners, a_recipes_correction, one_person, two_people, settings, a_players_details),
    *(a_typed_rating_and_k, a_players_table, a_players_table_beside_a_trf, fides_list, a_season),
    *map(a_row_above, (a_cell, an_answer, a_skipped_row, a_skipped_sheet, merged_rows, a_struck_game)),
    *map(a_row_above, (bold_winners, a_recipes_correction, columns_with_no_headings, settings_of_a_pgn)),
    *(a_row_above(a_skipped_row, "A3"), a_row_of_headings),
]


def outcome(client):
    """Each player's change, and the kinds of problem that are left."""
    client.go("Rating changes")
    rows = client.page.get_element_by_id("players").xpath(".//tbody/tr")
    changes = {row.findtext("th/a"): int(row.xpath("td[@class='strong']/span")[0].text) for row in rows}
    return changes, client.go("Check and mend").xpath("//@data-problem")


@pytest.mark.parametrize("mend", MENDS)
def test_the_download_rates_the_same_and_so_does_its_own(mend):
    client, expected = mend()
    changes, problems = outcome(client)
    assert changes == expected
    for name in ("once", "twice"):
        client.rate(client.download("Download the corrected", name))
        assert outcome(client) == (expected, problems)


@pytest.mark.parametrize("mend", [columns_that_reverse_the_sides, an_answer, a_word, a_skipped_sheet])
def test_the_command_reads_the_download_by_its_recipe(mend):
    client, expected = mend()
    client.go("Check and mend")
    download = client.download("Download the corrected table", "renamed.xlsx")
    assert Answer("rate --system elo", download).column("change") == expected


@pytest.mark.parametrize("mend", [settings_of_a_trf, settings_of_a_pgn])
def test_the_command_passes_over_the_settings_in_a_text(mend):
    client, _ = mend()
    client.go("Check and mend")
    assert (
        Answer("rate --system elo", client.download("Download the corrected", "text")).column("change") == ANA
    )


def test_what_check_writes_keeps_the_columns_that_were_named():
    write("t.csv", "Uno,Otro\nBo Lind,Ana Torvel")
    run("check t.csv --system elo --column loser=Uno --column winner=Otro -o marked.xlsx")
    assert Answer("rate marked.xlsx --system elo").column("change") == ANA


def test_an_answer_that_a_download_carries_can_be_taken_back():
    client, _ = a_skipped_row()
    client.rate(client.download("Download the corrected table", "again.xlsx"))
    client.go("Check and mend")
    client.press("Skip this row", at="B3")
    assert outcome(client)[0] == BOTH


def test_the_name_that_a_download_carries_is_not_given_to_another_file():
    (client := mending(write("t.csv", GAMES))).send(client.form("/settings"), event_name="Hill Cup")
    client.rate(
        client.download("Download the corrected", "a.xlsx"), write("other.csv", LIST_HEADING + CY_LOSES)
    )
    client.go("Standings")
    assert "Hill Cup other" in client.text()


def test_the_files_of_a_zip_are_read_when_unpacked_by_the_app_and_by_the_command():
    client, expected = a_players_table()
    with ZipFile(client.download("Download the corrected files", "all.zip")) as archive:
        archive.extractall("unpacked")
        assert archive.namelist() == ["t.xlsx", "t.txt.xlsx"]
    assert Answer("rate unpacked").column("change") == expected
    client.rate("unpacked/t.txt.xlsx", "unpacked/t.xlsx")
    assert outcome(client)[0] == expected
    assert "t.txt.xlsx Players table" in client.text("files")


def test_a_damaged_zip_is_named():
    client, _ = a_season()
    download = client.download("Download the corrected files", "all.zip")
    download.write_bytes(download.read_bytes()[500:])
    with pytest.raises(AssertionError, match=r"all\.zip is damaged"):
        client.rate(download)


def test_the_details_of_an_event_in_two_files_come_back_for_both():
    heading = "Round," + LIST_HEADING
    client = mending(
        write("round 1.csv", f"{heading}1,{ANA_WINS}"), write("round 2.csv", f"{heading}2,{CY_LOSES}")
    )
    client.post(client.form("/settings").action, event_name="Hill Cup")
    client.rate(client.download("Download the corrected files", "all.zip"))
    *_, desk = client.site.extensions["desks"].values()
    assert desk.draft.options.details.files == {"round 1.xlsx", "round 2.xlsx"}


def test_a_row_that_is_skipped_after_inserting_one_is_skipped_in_the_users_own_file():
    client = mending(write("t.csv", GAMES + CY_LOSES))
    client.post(client.form("/cell").action.replace("cell", "insert-row"), file="t.csv", at="A2")
    client.post(
        client.form("/cell").action.replace("cell", "recipe"), file="t.csv", at="A4", **{"skip-row": ""}
    )
    client.download("Download the answers", "recipe.toml")
    assert Answer("rate t.csv --recipe recipe.toml --k 20").column("change") == ANA


@pytest.mark.parametrize(
    ("ending", "button"), [("cell", "value"), ("recipe", "skip-row"), ("insert-row", "insert-row")]
)
def test_a_tab_from_before_a_row_was_inserted_changes_no_other_game(ending, button):
    client = mending(write("t.csv", GAMES + CY_LOSES))
    stale = client.form("/cell")
    fields = dict(stale.form_values()) | {"at": "F3"}
    client.post(stale.action.replace("cell", "insert-row"), **fields | {"at": "A2"})
    assert client.ask(stale.action.replace("cell", ending), fields | {button: "1-0"}).status_code == 409


@pytest.mark.parametrize(
    ("newer", "changes", "said"),
    [
        (LIST_HEADING + CY_LOSES + ANA_WINS, BOTH | {"Ana Torvel": -10, "Bo Lind": 10}, None),
        (GAMES.replace("1-0", "0-1") + CY_LOSES, BOTH | {"Ana Torvel": -10, "Bo Lind": 10}, None),
        (
            GAMES.replace("1-0", "½-½"),
            {"Ana Torvel": 0, "Bo Lind": 0},
            "Your corrections of F2 were left out",
        ),
    ],
)
def test_a_correction_follows_its_row_into_a_newer_version_or_is_named(newer, changes, said):
    type_in(client := mending(write("t.csv", GAMES)), F2="0-1")
    client.send(client.form("/files/add/files"), [write("t.csv", newer)])
    assert [each[: len(said or "")] for each in client.page.xpath("//*[@class='notice warning']/text()")] == [
        said
    ] * bool(said)
    assert outcome(client)[0] == changes


def test_a_correction_follows_a_row_whose_other_numbers_have_changed():
    type_in(client := mending(write("t.csv", GAMES)), F2="0-1")
    client.send(client.form("/files/add/files"), [write("t.csv", GAMES.replace("1800", "1900"))])
    assert outcome(client)[0] == {"Ana Torvel": -10, "Bo Lind": 10}


def test_a_copy_that_was_emptied_and_has_gone_does_not_take_the_other_with_it():
    (client := mending(write("t.csv", GAMES + ANA_WINS + CY_LOSES))).press("Empty this row", at="B3")
    client.send(client.form("/files/add/files"), [write("t.csv", GAMES + CY_LOSES)])
    assert outcome(client)[0] == BOTH


def test_a_correction_that_the_newer_version_has_does_not_pass_to_a_rematch():
    heading, game = "Round,White,White rating,Black,Black rating,Result\n", "{},Ana,1800,Bo,1800,{}\n"
    type_in(client := mending(write("t.csv", heading + game.format(1, "1-0"))), F2="0-1")
    newer = write("t.csv", heading + game.format(1, "0-1") + game.format(2, "1-0"))
    client.send(client.form("/files/add/files"), [newer])
    assert "left out" not in client.text("notices") and outcome(client)[0] == {"Ana": 0, "Bo": 0}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('layout = "games"', "Game list"),
        ("heading_row = 1", "Headings in row 1"),
        ("doubled = false", "Each row is a game"),
        (
            'columns = {date = "Date", white = "White", black = "Black", result = "Result"}',
            'Column "Date": Date',
        ),
        ("", "Read as usual"),
    ],
)
def test_every_answer_in_the_list_says_what_it_is(keys, said):
    client = mending(write("t.csv", GAMES), write("r.toml", f'[[table]]\nfile = "t.csv"\n{keys}'))
    assert client.text("recipe").startswith(said)


def test_a_newer_version_says_that_it_lacks_an_inserted_row():
    client = mending(write("t.csv", GAMES))
    client.post(client.form("/cell").action.replace("cell", "insert-row"), file="t.csv", at="A1")
    for is_said in (True, False):
        client.send(client.form("/files/add/files"), ["t.csv"])
        assert ("does not have the corrections" in client.text("notices")) is is_said


def test_a_skipped_row_stays_chosen():
    client = mending(write("t.csv", GAMES + CY_LOSES))
    type_in(client, B2="Ana Torvell")
    client.post(
        client.form("/cell").action.replace("cell", "recipe"), file="t.csv", at="A3", **{"skip-row": ""}
    )
    assert client.form("/cell").fields["at"] == "A3"


def test_an_undated_event_gets_its_date_on_a_line_above_its_table():
    undated = "White,White rating,Black,Black rating,Result\nCy,1800,Di,1800,0-1"
    april = write("b.csv", GAMES.replace("03-07", "04-07"))
    client = mending(write("a.csv", GAMES), april, write("cup.csv", undated))
    client.press("Add a line above the table")
    type_in(client, A1="2026-02-07")
    assert "undated-event.last" not in outcome(client)[1]
    assert "2026-02-07 – 2026-04-07" in client.text()


@pytest.mark.parametrize("same", ["", "〃"])
def test_emptying_a_nights_first_row_leaves_its_date_to_the_others(same):
    rows = ["2026-03-07,Ana,Ben,1-0", f"{same},Cy,Di,1-0", "2026-04-04,Ben,Ana,1-0", f"{same},Di,Cy,1-0"]
    client = Client()
    client.rate(write("t.csv", "\n".join(["Date,White,Black,Result", *rows])))
    client.go("Check and mend")
    client.press("Empty this row", at="B4")
    assert [client.page.xpath(f"string(//td[@data-cell='{each}'])") for each in ("A4", "A5")] == [
        "",
        "2026-04-04",
    ]
