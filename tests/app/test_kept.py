"""What was typed stays with its player, prize or setting when the files, the system or another tab change."""

import pytest

from tests.app.test_corrected import GAMES, mending, type_in
from tests.app.test_next_tab_and_file import second_tab
from tests.app.test_standings import type_prizes
from tests.support import write

HEADING = "Date: 2026-08-03\nNo.,Name,Rtg,1.Rd,2.Rd\n"
TWINS = HEADING + "1,Ada Soto,2100,3w1,2b½\n2,Ada Soto,2010,4b1,1w½\n3,Cy Marsh,1950,1b0,4w1\n"
TWINS += "4,Di Okafor,1880,2w0,3b0\n"
SWISS = TWINS.replace("2,Ada Soto", "2,Bo Vidal")


def with_ks(file, ks):
    client = mending(file)
    client.go("Report")
    client.post(client.form("/report").action, **{f"k:{label}": k for label, k in ks.items()})
    client.go("Check and mend")
    return client


def twins(file=None):
    return with_ks(file or write("t.csv", TWINS), {"Ada Soto": "10", "Ada Soto #2": "40"})


def typed_ks(client):
    client.go("Report")
    return {name[2:]: k for name, k in client.form("/report").fields.items() if name.startswith("k:") and k}


def drop(client, text, name="t.csv"):
    client.send(client.form("/files/add/files"), [write(name, text)])
    return client.text("notices")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("B3", {"Ada Soto Senior": "10", "Ada Soto": "40"}),
        ("B4", {"Ada Soto": "10", "Ada Soto Senior": "40"}),
    ],
)
def test_namesakes_keep_their_details_when_one_is_renamed(cell, expected):
    type_in(client := twins(), **{cell: "Ada Soto Senior"})
    assert typed_ks(client) == expected


def test_namesakes_keep_their_details_when_a_line_of_a_trf_is_corrected():
    (client := mending(write("t.csv", TWINS))).go("Report")
    lines = (trf := client.download("Download the TRF", "t.trf")).read_text("utf-8").splitlines()
    at = next(at for at, line in enumerate(lines) if line.startswith("001"))
    type_in(client := twins(trf), **{f"A{at + 1}": lines[at].replace("Ada Soto    ", "Ada Soto Sen")})
    assert typed_ks(client) == {"Ada Soto Sen": "10", "Ada Soto": "40"}


def test_a_player_who_becomes_a_namesake_takes_nobodys_details():
    type_in(client := with_ks(write("t.csv", SWISS), {"Ada Soto": "10", "Bo Vidal": "40"}), B3="Bo Vidal")
    assert typed_ks(client) == {"Bo Vidal": "10", "Bo Vidal #2": "40"}


def test_details_follow_a_name_that_was_corrected_while_there_were_errors():
    type_in(client := twins(), D5="??", B3="Ada Soto Senior")
    type_in(client, D5="1b0")
    assert typed_ks(client) == {"Ada Soto Senior": "10", "Ada Soto": "40"}


def test_namesakes_keep_their_details_in_a_newer_file_with_another_order():
    rows = "1,Ada Soto,2010,4b1,2w½,3w1\n2,Ada Soto,2100,3w1,1b½,4b0\n3,Cy Marsh,1950,2b0,4w1,1b0\n"
    drop(client := twins(), HEADING.replace("2.Rd", "2.Rd,3.Rd") + rows + "4,Di Okafor,1880,1w0,3b0,2w1")
    assert typed_ks(client) == {"Ada Soto": "40", "Ada Soto #2": "10"}


def test_a_namesake_does_not_inherit_from_one_who_has_gone():
    rows = "1,Ada Soto,2010,3b1,2w1\n2,Cy Marsh,1950,-1,1b0\n3,Di Okafor,1880,1w0,-1"
    assert "for Ada Soto is no longer used" in drop(client := twins(), HEADING + rows)
    assert typed_ks(client) == {"Ada Soto": "40"}


def test_details_follow_the_spellings_of_a_newer_file():
    client = with_ks(write("t.csv", SWISS), {"Ada Soto": "10", "Bo Vidal": "40", "Cy Marsh": "30"})
    newer = SWISS.replace("Vidal", "Vidal Ruiz").replace("Soto", "Soto Gil").replace("Cy Marsh", "Marsh Cy")
    assert "for Bo Vidal now goes with Bo Vidal Ruiz" in drop(client, newer)
    assert typed_ks(client) == {"Ada Soto Gil": "10", "Bo Vidal Ruiz": "40", "Marsh Cy": "30"}


def test_details_do_not_pass_to_a_relative_who_is_new_in_a_newer_file():
    client = with_ks(write("t.csv", GAMES), {"Bo Lind": "40"})
    assert "for Bo Lind is no longer used" in drop(client, GAMES.replace("Bo", "Eva").replace("-07", "-08"))
    assert typed_ks(client) == {}


def test_the_details_of_a_removed_file_are_named_and_come_back_with_it():
    client, april = mending(write("t.csv", GAMES)), GAMES.replace("Bo Lind", "Cy").replace("-03-", "-04-")
    drop(client, april, "u.csv")
    client.go("Report")
    client.post(client.form("/report").action, **{"k:Cy": "40"})
    client.go("Check and mend")
    client.send(client.form("/files/remove"), file="u.csv")
    assert "for Cy is no longer used" in client.text("notices")
    drop(client, april, "u.csv")
    assert typed_ks(client) == {"Cy": "40"}


def settings_after(client, **changes):
    client.send(client.form("/settings"), **changes)
    return dict(client.form("/settings").fields)


def test_settings_come_back_with_a_system_that_uses_them():
    client, typed = mending(write("t.csv", GAMES)), {"k": "30", "host": "ESP", "rounds": "9", "pool": "rapid"}
    settings_after(client, **typed)
    assert "k" not in settings_after(client, system="glicko2")
    settings_after(client, start_rating="1400")
    assert typed.items() <= settings_after(client, system="fide").items()
    settings_after(client, k="")
    client = mending(client.download("Download the corrected table", "again.xlsx"))
    assert {"k": "", "start_rating": "1400"}.items() <= settings_after(client, system="elo").items()


def test_a_setting_that_is_typed_along_with_another_system_is_checked_and_kept():
    client = mending(write("t.csv", GAMES))
    with pytest.raises(AssertionError, match="Atlantis"):
        settings_after(client, system="glicko2", host="Atlantis")
    settings_after(client, system="glicko2", host="ESP")
    assert settings_after(client, system="fide")["host"] == "ESP"


def with_prizes():
    (client := mending(write("t.csv", SWISS))).go("Prizes")
    client.send(client.form("/prizes"), **{"prize-0-name": "Book", "prize-1-name": "Cup"})
    return client


@pytest.mark.parametrize(
    ("at", "button"), [(1, {"up": "1"}), (1, {"remove": "0"}), (1, {"prize-0-name": ""}), (4, {})]
)
def test_a_fault_in_a_prize_is_named_by_its_row_on_screen(at, button):
    client, typed = with_prizes(), {f"prize-{at}-name": "Pen", f"prize-{at}-amount": "lots"}
    with pytest.raises(AssertionError, match=f"Row {at + 1}, Amount"):
        client.send(client.form("/prizes"), **typed, **button)


def test_a_file_of_prizes_says_that_it_replaces_those_typed():
    client = with_prizes()
    client.send(client.form("/prizes/file"), [write("p.csv", "Prize,Amount\nPen,5")])
    assert "have replaced" in client.text("notices")


def amounts(user):
    rows = ([user.page.input_value(f"#prize-{at}-{name}") for name in ("name", "amount")] for at in range(4))
    return {name: amount for name, amount in rows if amount}


@pytest.mark.parametrize(
    ("button", "expected"),
    [("Remove Book", {"Cup": "70"}), ("Move Cup up", {"Cup": "70"}), ("Remove Cup", {})],
)
def test_a_refused_amount_stays_with_its_prize(user, button, expected):
    user.choose(write("t.csv", SWISS))
    user.go("Prizes")
    type_prizes(user, {"name": "Book"}, {"name": "Cup"}, {"name": "Pen"})
    user.click("Save")
    other = second_tab(user)
    user.click(button)
    type_prizes(other, {}, {"amount": "70"})
    other.click("Save")
    assert "changed meanwhile" in other.notice
    assert ("You had entered: 70" in other.notice) == (not expected)
    other.click("Save")
    assert amounts(other) == expected


@pytest.mark.parametrize("text", [SWISS, TWINS], ids=["alone", "namesakes"])
def test_details_for_a_name_that_another_tab_corrected_are_refused_and_shown(user, text):
    user.choose(write("t.csv", text))
    user.go("Report")
    other = second_tab(user)
    user.go("Mend")
    user.page.click("[data-cell=B3]")
    user.type("Ada Soto Senior\n")
    other.page.get_by_label("K: Ada Soto").first.fill("40")
    other.page.get_by_label("K: Cy Marsh").fill("10")
    other.click("Save")
    assert "You had entered: 40 (K: Ada Soto)" in other.notice
    other.click("Save")
    ks = other.page.locator("[name^='k:']").evaluate_all("all => all.map(each => each.value)")
    assert other.notice.startswith("Done") and ks == ["", "", "10", ""]
