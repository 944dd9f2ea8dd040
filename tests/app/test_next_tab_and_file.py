"""What was said in one tab, of one file or before a new page, reaches only what it was meant for."""

from tests.app.support import User
from tests.club.support import two_months
from tests.support import LIST_HEADING, write

GAMES = (
    LIST_HEADING + "2026-03-07,Ana Torvel,1800,Bo Lind,1800,1-0\n2026-03-08,Cy Marsh,1800,Di Okafo,1800,1-0\n"
)


def second_tab(user):
    other = User(user.page.context.new_page())
    other.page.goto(user.page.url)
    return other


def changes(user):
    user.go("Rating changes")
    return user.column("+/−")


def test_a_refused_correction_does_not_pass_to_the_row_that_took_its_place(user):
    user.choose(write("t.csv", GAMES))
    user.go("Mend")
    other = second_tab(user)
    user.page.click("[data-cell=A2]")
    user.click("Insert a row above")
    other.page.click("[data-cell=F3]")
    other.type("0-1\n")
    assert "You had entered: 0-1" in other.notice
    assert changes(other) == {"Ana Torvel": "+10", "Cy Marsh": "+10", "Bo Lind": "-10", "Di Okafo": "-10"}


def test_a_detail_that_another_tab_saved_is_not_overwritten_unseen(user):
    user.choose(write("t.csv", GAMES))
    user.go("Report")
    other = second_tab(user)
    for tab, k in ((user, "40"), (other, "10")):
        tab.page.get_by_label("K: Ana Torvel").fill(k)
        tab.click("Save")
    assert "changed one of these fields to: 40" in other.notice
    assert changes(user)["Ana Torvel"] == "+20"
    other.click("Save")
    assert changes(other)["Ana Torvel"] == "+5"


def test_details_follow_the_owner_of_a_log_to_a_corrected_name(user):
    def answer(owner):
        user.fill(owner=owner)
        user.page.keyboard.press("Enter")
        user.wait()

    user.choose(write("t.csv", "Date,Opponent,Opponent rating,Result\n2026-03-07,Bo Lind,1800,win"))
    answer("Ada Sotto")
    user.go("Report")
    user.page.get_by_label("Rating: Ada Sotto").fill("1800")
    user.click("Save")
    user.go("Mend")
    user.click("Remove", "#said")
    answer("Ada Soto")
    assert changes(user) == {"Ada Soto": "+10", "Bo Lind": "-10"}


def test_a_clubs_own_teams_need_no_owner(user):
    user.choose(write("t.csv", "Team,Opponent,Result\nHill A,Owls,1-0\nHill B,Bats,0-1\nHill A,Rams,1-0"))
    user.page.get_by_role("button", name="Hill A – Owls 1-0").click()
    user.wait()
    assert "Say who the owner" not in user.text("#problems")


def answers_to(user, text, label):
    user.choose(write("march.csv", text))
    user.go("Mend")
    user.page.get_by_role("button", name=label).first.click()
    user.wait()
    return user.download("Download the answers")


def test_downloaded_answers_hold_for_the_next_file_whatever_its_name(user):
    text = GAMES.replace("Result\n", "Result,Zz\n").replace("1-0\n", "1-0,late\n", 1)
    answers = answers_to(user, text, '"late": A forfeit')
    user.drop(write("april.csv", text.replace("-03-", "-04-")), answers)
    assert (changes(user)["Ana Torvel"], changes(user)["Cy Marsh"]) == ("0", "+10")


def test_answers_that_hold_for_one_file_only_say_so_beside_another(user):
    text = "2026-03-07,Ana,Ben\n2026-03-08,Ben,Eva\n2026-03-09,Eva,Ana"
    answers = answers_to(user, text, "Ana – Ben 1-0")
    user.drop(write("april.csv", text.replace("-03-", "-04-")), answers)
    assert "hold only for march.csv" in user.notice


def test_publish_waits_for_the_preview_of_a_month_that_was_just_ticked(user):
    two_months()
    user.open_club()
    user.go("Publish")
    tick = "box => { box.click(); return document.querySelector('#preview button').disabled; }"
    assert user.page.locator("#through").evaluate(tick)
    user.wait()
    assert user.page.locator("#preview button").is_enabled()
