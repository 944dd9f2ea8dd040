"""The cards of team matches, with their totals, running scores and marks beside the names."""

import pytest

from tests.support import rate

ELO = "--system elo --k 20"
BOARDS = [("Ana", "Bo"), ("Cy", "Di"), ("Ed", "Flo"), ("Gus", "Hal"), ("Ida", "Jo"), ("Kit", "Lu")]
HOME_SCORES = [1, 0, 1, 1, 0, 1]


def scores_at_home(answer):
    assert len(answer.players) == 12
    return [answer.fields(home, "score")[0] for home, _ in BOARDS]


def card(heading, row, *footer):
    rows = []
    for at, ((home, away), won) in enumerate(zip(BOARDS, HOME_SCORES, strict=True)):
        ours = sum(HOME_SCORES[: at + 1])
        facts = {"board": at + 1, "home": home, "away": away, "running": f"{ours}-{at + 1 - ours}"}
        rows.append(row.format(**facts, result=f"{won}-{1 - won}", sets="3-1" if won else "2-3"))
    return "\n".join([heading, *rows, *footer])


@pytest.mark.parametrize(
    "text",
    [
        card("No,Home,Away,Games,Score", "{board},{home},{away},{sets},{running}"),
        card("Board,Home,Result,Away", "{board},{home},{result},{away}", ",Hillside,4-2,Norton"),
        card("Board,Home,Result,Away", "{board},{home} (W),{result},{away} (B)"),
        card("Board,Rating,Hillside,V,Norton,Rating", "{board} (W),1800,{home},{result},{away},1700"),
        card("Board,Rating,Hillside,V,Rating,Norton", "{board} (W),1800,{home},{result},1700,{away}"),
        card("Bd,White,Result,Black", "{board},{home} (1800 0.5),{result},{away} (1700 1.0)"),
    ],
)
def test_a_card_gives_just_its_boards(text):
    answer = rate(text, ELO)
    assert (answer.codes - {"columns-assumed"}, scores_at_home(answer)) == (set(), HOME_SCORES)


def test_a_french_match_score_counts_no_draws():
    text = (
        "Blancs;Résultat;Noirs\nLa Tour;2 - 1;Le Fou\nAna;1 - 0;Bo\nCy;X - X;Di\nEd;0 - 1;Flo\nGus;1 - 0;Hal"
    )
    assert len(rate(text, ELO).players) == 8


def test_each_match_may_have_its_teams_in_the_heading():
    rows = []
    for team in ("Nord", "Ost"):
        rows.append(f";TTC Au;{team};1. Satz;2. Satz;3. Satz")
        for at, (home, away) in enumerate(BOARDS, 1):
            rows.append(f"{at};{home};{away} {team};" + ("11:2;11:4;11:6" if at % 2 else "2:11;4:11;6:11"))
    assert rate("\n".join(rows), ELO).fields("Ana", "games", "score") == (2, 2)


@pytest.mark.parametrize("row", ["Ana,Cy (def),1-0", "Ana (default),Cy,0-1"])
def test_a_default_beside_a_name_is_a_forfeit(row):
    answer = rate(f"Home,Away,Result\nAna,Cy,0-1\n{row}", ELO)
    assert answer.games("Cy", "opponent", "rated") == [("Ana", True), ("Ana", False)]


def test_a_numbered_board_is_no_total_of_the_forfeits_below_it():
    rows = ["1,Ada,Jo,2-0", "2,Cy,Di,1-1", "3,Ed,Gus,+:-", "4,Hal,Flo,-:+", "1,Jo,Cy,0-2"]
    answer = rate("\n".join(["Board,White,Black,Result", *rows]), "--system elo")
    assert answer.fields("Di", "games", "score") == (1, 0.5)


@pytest.mark.parametrize("numbers", [(0, 1, 2, 0, 1, 2), (1, 2, 3, 4, 5, 6)])
def test_a_teams_total_is_no_game_for_having_a_number(numbers):
    rows = ["Owls,Bats,2-0", "Ada,Jo,1-0", "Cy,Di,1-0", "Cats,Dogs,1-1", "Ed,Gus,1-0", "Hal,Flo,0-1"]
    numbered = (f"{number},{row}" for number, row in zip(numbers, rows, strict=True))
    assert len(rate("\n".join(["Board,Home,Away,Result", *numbered]), "--system elo").column("games")) == 8
