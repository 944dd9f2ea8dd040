import json
import os
from pathlib import Path

import pytest

import elobatch
from elobatch.locales import Language
from tests.support import EXAMPLES, SWISS, Answer, contents, rate, run, run_apart, write


def test_rate_prints_a_table_and_writes_beside_the_user():
    result = run("rate", write("in/t.csv", SWISS))
    assert ["1", "Bo", "1950", "20?", "2", "1.5", "1.15", "+7", "1957", "+14"] in [
        line.split() for line in result.stdout.splitlines()
    ]
    assert result.stderr.endswith("wrote t-rated.xlsx\n")
    assert Path("t-rated.xlsx").exists()


@pytest.mark.parametrize("lang", list(Language))
@pytest.mark.parametrize("options", ["", "--explain Bo"])
def test_the_terminal_fits_80_columns_and_cuts_no_name(lang, options):
    name = "Fernández de la Torre y Villanueva María de los Ángeles"
    write("t.csv", SWISS.replace("Ada", name).replace("Cy", "山田太郎").replace("1650", ""))
    output = run(f"rate t.csv --lang {lang} {options}").stdout
    assert max(map(len, output.splitlines())) <= 80
    assert set(name.split()) <= set(output.split())
    assert "\x1b" not in output


def test_explain():
    write("t.csv", SWISS.replace("Ada", '"Soto, Ada"'))
    output = " ".join(run("rate t.csv --k 20 --explain 'ada soto'").stdout.split())
    assert "Di 1650 +450 1.0 0.92 +1.60 clamped to 400" in output
    assert "K is 20, as given by --k" in output
    assert "New rating: 2101" in output
    result = run("rate t.csv --explain 'Ada Sotto' -o out.xlsx")
    assert (result.exit_code, "Soto, Ada" in result.stderr, Path("out.xlsx").exists()) == (2, True, False)


def test_calc_shows_each_game_the_total_and_why_that_k():
    output = " ".join(run("calc 1500 1900:1 1620:0.5 --born 2012 --date 2026-03-07").stdout.split())
    assert all(
        text in output
        for text in (
            "0.08 +36.80",
            "0.34 +6.40",
            "rounded to +43",
            "New rating: 1543",
            "K is 40: 18 or younger",
        )
    )


@pytest.mark.parametrize(
    "command",
    [
        *(
            "rate",
            "rate t.csv -o t.csv",
            "rate . -o t.csv",
            "rate t.csv -o out.pdf",
            "check t.csv -o out.csv",
        ),
        *("rate t.csv --k 0", "rate t.csv --k 20.5", "rate t.csv --k nan", "rate t.csv --start-rating 1200"),
        *("rate t.csv --date 7/3/26", "rate t.csv --period 2026-13", "rate t.csv --encoding hex"),
        *("calc 1500 1900", "calc 1500 1900:2", "calc 15 1900:1", "calc x 1900:1"),
    ],
)
def test_a_wrong_command_line_is_exit_2_and_changes_nothing(command):
    write("t.csv", SWISS)
    assert run(command).exit_code == 2
    assert contents(".") == {"t.csv": SWISS.encode()}


def test_errors_are_exit_1_and_write_nothing():
    write("t.csv", SWISS.replace("3w1", "3q1"))
    result = run("rate t.csv")
    assert (result.exit_code, result.stdout, list(contents("."))) == (1, "", ["t.csv"])
    assert result.stderr.startswith('error [unknown-result] t.csv, D2: "3q1"')


def test_a_missing_folder_for_the_output_is_exit_3():
    assert run(f"rate {write('t.csv', SWISS)} -o gone/out.xlsx").exit_code == 3


def test_quiet_strict_and_check():
    write("t.csv", SWISS)
    result = run("rate t.csv --quiet --k 20 --date 2026-03-07")
    assert (result.exit_code, result.output) == (0, "")
    assert Answer("rate t.csv --strict --k 20").errors == [("date-assumed", None)]
    assert run("check t.csv").stdout.startswith("No errors: 1 event, 4 players, 6 games.\n")
    assert [Answer("check t.csv").json[name] for name in ("players", "games")] == [[], []]


def test_the_fields_of_the_json_are_kept_for_good():
    report = rate(SWISS, "").json
    assert {
        name: " ".join(rows[0])
        for name, rows in report.items()
        if name not in ("format", "norms", "months", "teams", "prizes")
    } == {
        "events": "key name source pool start rounds rounds_played provisional",
        "players": "key name pool fide_id id rating k k_source points games score expected change_exact "
        "change change_if_k40 new_rating performance status title federation team deviation volatility",
        "games": "event event_key player player_key opponent opponent_key partner round date score "
        "opponent_rating rated reason k expected change_exact result if_win if_draw if_loss "
        "month colour rating",
        "standings": "event_key player player_key number place points tiebreaks",
        "problems": "severity code file sheet cell line message answers",
    }
    names = {each["key"]: each["name"] for each in report["players"] + report["events"]}
    assert all(
        names[game[f"{part}_key"]] == game[part]
        for game in report["games"]
        for part in ("event", "player", "opponent")
    )
    assert list(contents(".")) == ["t.csv"]


@pytest.mark.slow
def test_an_old_console_gets_utf_8_json_and_no_crash():
    write("t.csv", SWISS.replace("Ada", "Łucja"))
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    assert (
        json.loads(run_apart("rate", "t.csv", "--json", env=environment).stdout)["players"][0]["name"]
        == "Łucja"
    )
    assert run_apart("rate", "t.csv", env=environment).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "unwanted"), [(["--help"], "numpy"), (["calc", "1500", "1900:1"], "openpyxl")]
)
@pytest.mark.slow
def test_commands_load_only_what_they_need(arguments, unwanted):
    imports = run_apart(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "typer" in imports
    assert f" {unwanted}\n" not in imports


def test_version():
    assert run("--version").stdout == f"elobatch {elobatch.__version__}\n"


@pytest.mark.parametrize("code_page", ["cp1252", "cp437"])
@pytest.mark.slow
def test_in_an_old_code_page_only_a_doubt_has_a_question_mark(code_page):
    command = "rate", EXAMPLES / "international-round-5.csv", "--explain", "Okonbe"
    marks = {}
    for encoding in ("utf-8", code_page):
        lines = run_apart(*command, env=os.environ | {"PYTHONIOENCODING": encoding}).stdout.splitlines()
        marks[encoding] = [line.split()[0] for line in lines if line.startswith((*"✓✗→+x?", "->"))]
    assert {"✓", "→", "?"} <= set(marks["utf-8"])
    assert marks[code_page] == [{"✓": "+", "✗": "x", "→": "->"}.get(each, each) for each in marks["utf-8"]]
