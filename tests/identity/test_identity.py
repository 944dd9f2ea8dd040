from itertools import permutations

import pytest

from tests.support import SWISS, Answer, rate, write


def appearances(*people, options=""):
    """A file for each (name, FIDE ID, ID), with one win. Their order must not matter."""
    for number, person in enumerate(people):
        name, fide_id, own_id = (*person, "", "")[:3] if isinstance(person, tuple) else (person, "", "")
        write(
            f"{number}.csv",
            f"White;White FIDE ID;White ID;Black;Result\n{name};{fide_id};{own_id};Rival {number};1-0",
        )
    answers = [
        Answer(f"rate {' '.join(f'{each}.csv' for each in order)} --system elo {options}")
        for order in permutations(range(len(people)))
    ]
    games = [
        sorted(each["games"] for each in answer.json["players"] if "Rival" not in each["name"])
        for answer in answers
    ]
    assert all(each == games[0] for each in games)
    assert all(answer.codes == answers[0].codes for answer in answers)
    return games[0], answers[0].codes


@pytest.mark.parametrize(
    "names",
    [
        ("Peña, José", "JOSE  PENA", "Pena Jose"),
        ("Søren Łuk", "Soren Luk"),
        ("Đoro Weiß", "Doro Weiss"),
        ("Jörn Mölk", "Moelk, Joern", "Jorn Molk"),
        ("Mo\u0308lk", "Moelk"),
        ("Ann-Marie O'Dale", "Ann Marie ODale", "O’Dale, AnnMarie"),
    ],
)
def test_spellings_of_one_name(names):
    assert appearances(*names) == ([len(names)], set())


@pytest.mark.parametrize(
    "names",
    [("Moelk", "Molk"), ("Team 10", "Team 11"), ("राम", "रीमा"), ("🦉", "🦇"), ("A. Soto", "Ada Soto")],
)
def test_different_names(names):
    assert appearances(*names)[0] == [1, 1]


def test_another_order_matches_with_a_warning_if_nobody_else_fits():
    assert appearances("Soto Ada", "Ada Soto") == ([2], {"name-reordered"})
    assert appearances("Soto, Ada", "Ada, Soto") == ([2], {"name-reordered"})
    assert appearances(("Soto Vidal Ada", "1"), ("Vidal Soto Ada", "2"), "Ada Soto Vidal") == (
        [],
        {"ambiguous-name"},
    )


def test_those_who_play_each_other_are_two():
    assert len(rate("White,Black,Result\nLee Kim,Kim Lee,1-0", "--system elo --strict").players) == 2


def test_a_near_miss_is_suggested_and_not_merged():
    assert appearances("Adriana Soto", "Adriana Sotto") == ([1, 1], {"similar-names"})
    assert appearances(("Adriana Soto", "1"), ("Adriana Sotto", "2")) == ([1, 1], set())


def test_ids():
    assert appearances(("A. Soto", "007"), ("Ada Soto", "7"), "Soto, Ada") == ([3], set())
    assert appearances(("Ada Soto", "7"), ("Bo Vidal", "7")) == ([2], {"id-with-two-names"})
    assert appearances(("Ada Soto", "7"), ("Bo Soto", "7")) == ([2], {"id-with-two-names"})
    assert appearances(("Ada Soto", "7"), ("Ada Soto", "8")) == ([1, 1], set())
    assert appearances(("Ada Soto", "", "a"), ("ADA SOTO", "", "a"), ("Ada Soto", "", "b")) == ([1, 2], set())
    assert appearances(("Ada Soto", "7"), ("Ada Soto", "8"), "Ada Soto") == ([], {"ambiguous-name"})


def test_a_plain_id_joins_two_spellings_only_through_a_players_table():
    people = ("Ada Soto", "", "M7"), ("A. Soto", "", "M7")
    write("p.csv", "Name,Member no.\nAdelaida Soto,M7")
    assert appearances(*people)[0] == [1, 1]
    assert appearances(*people, options="--players p.csv") == ([2], set())


def test_an_id_from_another_numbering_is_not_joined_silently():
    write("p.csv", "Name,Member no.,Aliases\nAda Soto,M7,Sotito")
    assert appearances(("Sotito", "", "M7"), options="--players p.csv") == ([1], set())
    assert appearances(("Bo Vidal", "", "M7"), options="--players p.csv") == ([1], {"id-with-two-names"})


def test_aliases():
    write("p.csv", "Name,Aliases\nAda Soto,Lady A | Sotito")
    assert appearances("lady a", "Sotito", "Ada Soto", options="--players p.csv") == ([3], set())


def test_two_rows_of_a_crosstable_are_two_players_whatever_they_say():
    answer = rate("Name,FideID,Rtg,R1\nAda,7,1800,2w1\nAda,7,1700,1b0")
    assert [each["change"] for each in answer.json["players"]] == [7, -7]
    assert answer.problem("duplicate-id")["cell"] == "A3"


def test_namesakes_in_a_players_table_matter_only_if_they_play():
    write("p.csv", "Name,K\nEd,10\nEd,40")
    assert rate(SWISS, "--players p.csv").errors == []
    assert rate(SWISS.replace("Bo", "Ed"), "--players p.csv").errors == [("ambiguous-name", "B3")]


@pytest.mark.parametrize(
    "written", ["WFM Ada Soto", "Dr. Ada Soto", "Ada Soto (2000)", "Ada Soto [ESP]", "GM Ada Soto (ESP)"]
)
def test_a_title_rating_or_federation_is_no_part_of_a_name(written):
    answer = rate(f"White,Black,Result\n{written},Bo,1-0\nAda Soto,Cy,1-0", "--system elo")
    assert (answer.codes, answer.fields("Ada Soto", "games")) == (set(), (2,))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Jo Bell (1970)", "Jo Bell (2004)"),
        ("Jo Bell (ESP)", "Jo Bell (ARG)"),
        ("Owls", "Owls (RES)"),
        ("IM Sung", "Sung"),
    ],
)
def test_what_tells_two_people_apart_stays_in_their_names(first, second):
    answer = rate(f"White,Black,Result\n{first},Bo,1-0\n{second},Cy,1-0\nDi,Ed,1-0", "--system elo")
    assert {first, second} <= set(answer.players)


def test_namesakes_in_a_players_table_keep_their_titles():
    write("p.csv", "Name,Rating\nFM Jo Bell,2300\nJo Bell,1500")
    assert rate("White,Black,Result\nFM Jo Bell,Bo,1-0", "--system elo --players p.csv").fields(
        "FM Jo Bell", "rating"
    ) == (2300,)


@pytest.mark.parametrize("other", ["Ada Soto Ruiz", "A. Soto", "Ada"])
def test_one_name_within_another_is_suggested(other):
    answer = rate(f"White,Black,Result\nAda Soto,Bo,1-0\n{other},Cy,1-0", "--system elo")
    assert (len(answer.players), other in answer.problem("similar-names")["message"]) == (4, True)


CLASH = "Round,White,Black,Result\n1,pawn-storm,Ana,1-0\n1,pawn_storm,Leo,0-1\n2,Leo,pawn-storm,0-1\n"


def test_two_spellings_in_one_round_are_two_people():
    answer = rate(CLASH, "--system elo")
    assert (answer.codes, answer.fields("pawn-storm", "games")) == ({"similar-names"}, (2,))
    write("p.csv", "Name,Rating\npawn-storm,1600\npawn_storm,1700")
    assert rate(CLASH, "--system elo --players p.csv").fields("pawn_storm", "rating", "games") == (1700, 1)


def test_two_spellings_in_one_round_may_yet_be_one_person():
    write("p.csv", "Name,Rating\nPawn Storm,1600")
    assert rate(CLASH, "--system elo --players p.csv").fields("pawn-storm", "games") == (3,)
    assert rate(CLASH + "1,Ana,Leo,1-0", "--system elo").fields("pawn-storm", "games") == (3,)


@pytest.mark.parametrize(
    ("one", "other", "are_close"),
    [
        ("Kristina Berg", "Cristina Berg", True),
        # Of their 20 letters and spaces each, these share 17, which is 85%. The next two share 16.
        ("Bartolomew Quincysen", "Bartalamew Quincyson", True),
        ("Bartolomew Quincysen", "Bartalamaw Quincyson", False),
        ("A. Soto", "Ada Maria Soto Ruiz", True),
        ("Ada Soto", "A. Soto Ruiz", True),
        ("Ada Soto", "Eva Soto", False),
        ("Athletic A", "Athletic B", False),
        ("Team 1", "Team 10", False),
        ("Millbrook Team 1", "Millbrook Team 2", False),
    ],
)
def test_rate_and_a_club_agree_on_which_names_are_close(one, other, are_close):
    write("c/club.toml", 'format = 1\nsystem = "elo"')
    write("c/members.csv", f"Name\n{one}\nDi Novak\nEd Marsh")
    write(
        "c/results/t.csv",
        f"Date,Home,Away,Score\n2026-01-10,{one},Di Novak,2-1\n2026-01-17,{other},Ed Marsh,2-1",
    )
    assert ("similar-names" in Answer("rate c/results --system elo").codes) == are_close
    assert ("name-close-to-member" in Answer("club update c --through 2026-01 --dry-run").codes) == are_close
