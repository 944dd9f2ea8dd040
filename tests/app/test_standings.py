"""The Standings and Prizes screens."""

from openpyxl import load_workbook

from tests.app.client import Client
from tests.app.support import User
from tests.support import EXAMPLES, SWISS, Answer, write

# Ada and Bo have 2½, and Cy and Di ½. Ada won two games over the board, and Bo one and a forfeit.
TEAMS = """\
Round,White,White team,White rating,Black,Black team,Black rating,Result
1,Ada,Owls,2000,Cy,Bats,1900,1-0
1,Di,Bats,1800,Bo,Owls,1700,½-½
2,Cy,Bats,1900,Ada,Owls,2000,1-0
2,Bo,Owls,1700,Di,Bats,1800,1-0
"""


def places(user):
    return user.column("#", "#standings")


def type_prizes(user, *rows):
    for number, row in enumerate(rows):
        user.fill(**{f"prize-{number}-{name}": text for name, text in row.items()})


def winners(user):
    rows = user.page.locator("#winners tbody tr").all()
    return [tuple(row.locator(each).inner_text() for each in ("th", "strong", ".strong")) for row in rows]


def test_tie_breaks_are_chosen_and_explained(user):
    user.choose(write("t.csv", SWISS))
    user.go("Standings")
    assert places(user) == {"Ada": "1", "Bo": "1", "Cy": "3", "Di": "3"}
    user.fill(tiebreaks="DE")
    user.page.click("#offered summary")
    user.click("WON wins over the board")
    assert user.page.input_value("#tiebreaks") == "DE, WON"
    assert places(user) == {"Ada": "1", "Bo": "2", "Cy": "3", "Di": "3"}
    user.click("Bo", "#standings")
    assert "Ada is ahead of Bo by WON (wins over the board): 2 to 1." in user.text("#why")
    assert "won by forfeit" in user.text("#why")


def test_a_wrong_or_forbidden_tie_break_is_refused_and_stays_typed(user):
    user.choose(write("t.csv", "Type: Round robin\n" + SWISS))
    user.go("Standings")
    for typed, cause in (("DE, XY", '"XY" is no known tie-break'), ("BH", "FIDE forbids BH")):
        user.fill(tiebreaks=typed)
        user.click("Apply")
        assert cause in user.notice and user.page.input_value("#tiebreaks") == typed


def test_each_edition_gives_the_commands_figures(user):
    user.choose(EXAMPLES / "open.xlsx")
    user.go("Standings")
    seen = []
    for edition in ("2026", "virtual"):
        user.fill(tiebreaks="BH/C1, SB", tiebreak_rules=edition)
        user.click("Apply")
        answer = Answer(f"rate --tiebreaks BH/C1,SB --tiebreak-rules {edition}", EXAMPLES / "open.xlsx")
        seen.append({name: float(text) for name, text in user.column("BH/C1", "#standings").items()})
        assert seen[-1] == {each["player"]: each["tiebreaks"]["BH/C1"] for each in answer.json["standings"]}
    assert seen[0] != seen[1]


def test_a_team_event_has_both_tables(user):
    user.choose(write("t.csv", TEAMS))
    user.go("Standings")
    assert user.column("GP", "#standings") == {"Owls": "2.5", "Bats": "1.5"}
    user.click("Players")
    assert user.column("Pts", "#standings") == {"Bo": "1.5", "Ada": "1", "Cy": "1", "Di": "0.5"}


def test_prizes_are_typed_shared_moved_and_removed(user):
    user.choose(write("t.csv", SWISS))
    user.go("Standings")
    user.fill(tiebreaks="WON")
    user.go("Prizes")
    type_prizes(user, {"name": "Book", "amount": "100"}, {"name": "Clock", "amount": "lots"})
    user.page.keyboard.press("Enter")
    user.wait()
    assert user.notice.startswith('Row 2, Amount: "lots" is no amount')
    type_prizes(user, {}, {"amount": "300"}, {"name": "Cup", "rating_below": "1700"})
    user.click("Save")
    user.click("Move Clock up")
    assert winners(user) == [("Cup", "Di", ""), ("Book", "Bo", "100"), ("Clock", "Ada", "300")]
    user.fill(share="hort")
    user.click("Remove Cup")
    assert [each[1:] for each in winners(user)] == [("Bo", "150"), ("Ada", "250")]
    user.click("Undo")
    user.page.emulate_media(media="print")
    assert "Cup" in user.text() and "Signature" in user.text() and "Rating below" not in user.text()


def test_an_undecided_prize_leads_to_the_missing_detail(user):
    user.choose(write("t.csv", SWISS))
    user.drop(write("prizes.csv", "Prize,Amount,Sex\nBest woman,50,women"))
    assert "Undecided" in user.text("#winners")
    user.click("Enter the players' details")
    for name, sex in (("Ada", "Female"), ("Bo", "Male")):
        user.page.get_by_label(f"Sex: {name}").select_option(label=sex)
    user.go("Prizes")
    assert winners(user) == [("Best woman", "Ada", "50")]


def test_prizes_typed_in_two_tabs_are_both_kept(user):
    user.choose(write("t.csv", SWISS))
    user.go("Prizes")
    other = User(user.page.context.new_page())
    other.page.goto(user.page.url)
    type_prizes(user, {"name": "First", "amount": "300"})
    user.click("Save")
    type_prizes(other, {}, {"name": "Second", "amount": "100"})
    other.click("Save")
    assert "changed meanwhile" in other.notice
    other.click("Save")
    assert "Handed out: 400 of 400" in other.text("#winners")


def test_the_downloads_keep_the_tie_breaks_and_the_prizes():
    client = Client()
    client.rate(write("t.csv", SWISS))
    client.go("Standings")
    client.send(client.form("/standings"), tiebreaks="WON")
    client.go("Prizes")
    typed = {"prize-0-name": "=First", "prize-0-amount": "12,50 €", "prize-0-rating_from": "1700"}
    client.send(client.form("/prizes"), share="equal", **typed)
    before = client.text("winners")
    book = load_workbook(client.download("Download for Excel", "rated.xlsx"))
    assert ("=First", "Ada", 1, 2.5, 12.5) in [row[:5] for row in book["Prizes"].values]
    client.go("Check and mend")
    client.rate(client.download("Download the corrected table", "again.xlsx"))
    client.go("Prizes")
    assert client.text("winners") == before and "=First Ada 1 2.5 12.50 €" in before
    assert client.form("/prizes").fields["prize-0-amount"] == "12.50 €"


def test_a_schools_round_robin_goes_from_the_blank_workbook_to_standings(user):
    user.page.click("#round-robin summary")
    assert load_workbook(user.download("4 players"))["Games"].max_row == 7
    user.choose(write("t.csv", "Round,White,Black,Result\n1,Ada,Bo,1-0\n2,Bo,Cy,1-0\n3,Cy,Ada,0-1"))
    user.click("Round robin: DE, WIN, SB, KS")
    user.click("Standings", "#verdict")
    assert places(user) == {"Ada": "1", "Bo": "2", "Cy": "3"} and "Rating changes" not in user.text(".tabs")
