"""A hidden member's name is in no file under lists/, whatever happens to the club."""

import random
import shutil
from pathlib import Path

import pytest

from tests.club.support import all_that_is_published, club, games, update
from tests.support import Answer, contents, run, write

OTHERS = "Ada Soto,1800\nBo Vidal,1700\n"


def members(heading="Hidden", mark="yes", name="Wilhelmina Quorn"):
    return f"Name,Rating,{heading}\n{OTHERS}{name},1600,{mark}\n"


def publish(table):
    club(members=table)
    games("jan", "2026-01-10,Ada Soto,Wilhelmina Quorn,0-1", "2026-01-17,Bo Vidal,Ada Soto,1-0")
    games("feb", "2026-02-14,Wilhelmina Quorn,Bo Vidal,1-0")
    return update()


def is_shown():
    return "quorn" in all_that_is_published()


@pytest.mark.parametrize(
    "heading",
    ["Hide", "PRIVATE", "Do not publish", "Oculto", "No publicar", "Privat", "Masqué", "Não publicar"],
)
def test_other_headings_hide_too(heading):
    assert (publish(members(heading, "x")).errors, is_shown()) == ([], False)


@pytest.mark.parametrize(
    "heading",
    [
        "Hiden",
        "Hidden from web",
        "Privte",
        "Publish?",
        "Opt out",
        "Omit",
        "On list",
        "Exclude from website",
        "Omit from list",
    ],
)
def test_a_heading_that_is_nearly_one_stops_the_update(heading):
    assert (publish(members(heading)).errors, is_shown()) == ([("hidden-unclear", "C1")], False)


def test_a_private_telephone_number_hides_nobody():
    assert (publish(members("Private", "555 0142")).errors, is_shown()) == ([], True)


@pytest.mark.parametrize("name", ["Mina Quorn", "Quorn, Billie", "QUORN Mina"])
def test_a_new_name_with_a_hidden_surname_stops_the_update(name):
    publish(members())
    games("mar", f'2026-03-07,"{name}",Ada Soto,1-0')
    assert (update("2026-03").errors, is_shown()) == ([("name-close-to-member", "B2")], False)


def test_a_copy_of_the_table_that_hides_somebody_stops_the_update():
    write("c/from Jo.csv", members())
    assert ([code for code, _ in publish(members(mark="")).errors], is_shown()) == (["table-copy"], False)


def test_only_no_shows_a_member_again():
    publish(members())
    club(members=members(mark=""))
    assert (update(options="--restate").problem("still-hidden")["cell"], is_shown()) == ("A4", False)
    club(members=members(mark="no"))
    assert (update().errors, is_shown()) == ([], True)


def test_hiding_by_itself_publishes_no_month_and_undoes_no_withdrawal():
    publish(members(mark=""))
    run("club withdraw c --after 2026-01")
    games("broken", "2026-03-07,Ada Soto,Bo Vidal,1-O!")
    club(members=members())
    answer = Answer("club hide c")
    assert (answer.exit_code, answer.json["period"], answer.json["changed"]) == (0, "2026-01", False)
    assert (is_shown(), "2026-02.xlsx" in contents("c/lists")) == (False, False)


def restore_the_old_ledger():
    shutil.copy("backup/ledger.sqlite", "c")


def remove(pattern):
    for path in Path("c").glob(pattern):
        path.unlink()


EDITS = [
    *(
        lambda table=table: club(members=table)
        for table in (
            members(),
            members(mark=""),
            members(mark="maybe"),
            members("Hiden"),
            members("Notes"),
            members("Group", "Juniors"),
            members(mark="", name='"Quorn, Wilhelmina"'),
            members(name="Wilhelmina Quorne"),
            members("Member no.", "17"),
            f"Name,Rating\n{OTHERS}",
            f"Name,Rating\n{OTHERS}Wilhelmina Quorn,1650\n",
        )
    ),
    *(
        lambda name=name: games("mar", f'2026-03-07,"{name}",Ada Soto,1-0')
        for name in (
            "Wilhelmina Quorn",
            "QUORN, Wilhelmina",
            "Mina Quorn",
            "W. Quorn",
            "Wilhelmina Quorn (1600)",
        )
    ),
    lambda: games("cup", "2026-02-20,Ada Soto,Bo Vidal,1-0", heading="Quorn Cup\nDate,White,Black,Result"),
    lambda: games("feb", "2026-02-14,Wilhelmina Quorn,Bo Vidal,0-1"),
    lambda: write(
        "c/adjustments.csv", "Date,Name,Change,Reason\n2026-02-01,Ada Soto,5,Coached Wilhelmina Quorn"
    ),
    lambda: write("c/history.csv", "Name,2025-06\nWilhelmina Quorn,1550\nAda Soto,1790"),
    lambda: write("c/members (1).csv", members(mark="")),
    lambda: club('k = 20\nnon_members = "guest"', members=None),
    lambda: club('k = 40\nlang = "de"\nseparate_pools = true', members=None),
]
LOSSES = [
    *(
        lambda pattern=pattern: remove(pattern)
        for pattern in ("ledger.sqlite", "members*.csv", "members (1).csv", "lists/*", "results/jan.csv")
    ),
    lambda: write("c/ledger.sqlite", "damaged"),
    restore_the_old_ledger,
]
COMMANDS = [
    "club update c --through 2026-03",
    "club update c --through 2026-03 --restate",
    "club update c --through 2026-04 --restate",
    "club withdraw c --after 2026-01",
    "club hide c",
]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_no_edit_loss_or_command_publishes_a_hidden_member(seed):
    chance = random.Random(seed)
    publish(members(mark=""))
    shutil.copytree("c", "backup")
    assert is_shown()
    club(members=members())
    assert run(chance.choice(COMMANDS[:2] + COMMANDS[-1:])).exit_code == 0
    for _ in range(6):
        for change in chance.choices([*EDITS, *LOSSES, *LOSSES], k=chance.randint(1, 2)):
            change()
        assert run(chance.choice(COMMANDS)).exit_code in (0, 1)
        assert not is_shown()


@pytest.mark.parametrize("mark", ["yes since 2025", "2026-01-05", "asked 12/01", "ask mum@example.org"])
@pytest.mark.parametrize("heading", ["Hidden", "Private", "Hiden", "Do not list", "Leave out"])
def test_a_mark_that_is_not_understood_publishes_nobody(heading, mark):
    assert (publish(members(heading, mark)).exit_code, is_shown()) == (1, False)


def test_a_public_school_hides_nobody():
    assert (publish(members("Public school")).errors, is_shown()) == ([], True)


@pytest.mark.parametrize("surname", ["Quorn-Hart", "Hart"])
def test_a_hidden_member_who_is_renamed_everywhere_needs_a_mark(surname):
    publish(members())
    for path in Path("c").rglob("*.csv"):
        path.write_text(path.read_text().replace("Quorn", surname).replace(",yes", ","))
    assert (update().errors, is_shown()) == ([("hidden-unclear", "A4")], False)


@pytest.mark.parametrize(
    ("hidden", "new", "stops"),
    [
        ("Anna Maria Quorn", "Maria Schmidt", False),
        ("Jan Van Quorn", "Piet Van Dam", False),
        ("Ana Quorn Ruiz", "Anita Quorn", True),
    ],
)
def test_which_words_are_surnames(hidden, new, stops):
    club(members=members(name=hidden))
    games("jan", f"2026-01-10,Ada Soto,{new},0-1")
    assert bool(update().errors) == stops


def test_hiding_stops_at_a_misspelt_name_but_not_at_a_bad_rating():
    publish(members(mark=""))
    club(members=members(name="Wilhemina Quorn"))
    assert Answer("club hide c").errors == [("unknown-member", "A4")]
    club(members=members(name="Billie Quorn"))
    assert "Wilhelmina Quorn" in Answer("club hide c").problem("unknown-member")["message"]
    club(members=members(mark="") + "Zed Idle,1500,yes")
    assert Answer("club hide c").problem("unknown-member")["severity"] == "warning"
    club(members=members().replace("1800", "18OO"))
    assert (Answer("club hide c").exit_code, is_shown()) == (0, False)


@pytest.mark.parametrize("rows", ["", "Wilhelmina Hart,1600,\n"])
def test_games_that_pass_from_a_hidden_member_to_a_new_name_stop_the_update(rows):
    publish(members())
    club(members=members() + rows)
    games("jan", "2026-01-10,Ada Soto,Wilhelmina Hart,0-1", "2026-01-17,Bo Vidal,Ada Soto,1-0")
    games("dec", "2025-12-05,Ada Soto,Wilhelmina Hart,0-1")
    assert (update(options="--restate").exit_code, "hart" in all_that_is_published().split()) == (1, False)


def test_a_row_that_replaces_a_hidden_members_needs_a_mark():
    publish(members())
    club(members=members(mark="", name="Wilhelmina Hart"))
    assert update(options="--restate").errors == [("hidden-unclear", "A4")]


@pytest.mark.parametrize(
    ("heading", "value"), [("Display", "Mina"), ("Listed", "2019"), ("Exclude from prizes", "yes")]
)
def test_columns_that_are_about_something_else(heading, value):
    assert publish(members(heading, value)).errors == []
