"""The tie-breaks' values, and the order that they give."""

import random

import pytest

from tests.standings.reference import Reference
from tests.standings.support import by_number, from_text, ranked, round_robin, swiss, trf

EDITIONS = ["2026", "2024", "virtual"]
# Arden has a forfeit win and a half-point bye, Corin a bye from the pairing, and Dunn leaves after round 2.
UNPLAYED = from_text("4w+ 2b= H 3w1", "3w1 1w= 5b0 5w=", "2b0 5w1 U 1b0", "1b- U Z Z", "U 3b0 2w1 2b=")


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("kind", [swiss, round_robin])
def test_seeded_events_equal_the_reference(kind, seed, edition):
    event = kind(seed)
    reference = Reference(event, edition, kind is round_robin)
    values = [reference.values(player) for player in event]
    order = random.Random(seed).sample(list(values[0]), len(values[0]))
    text = trf(event, f"092 {'Swiss' if kind is swiss else 'Round robin'}")
    answer = ranked(text, f"--tiebreak-rules {edition} --tiebreaks {','.join(order)}")
    expected = [
        {code: value if value is None else float(value) for code, value in each.items()} for each in values
    ]
    assert by_number(answer, "tiebreaks") == expected
    assert by_number(answer, "place") == reference.places(order)
    short = ["DE", order[0], "DE"]
    answer = ranked(text, f"--tiebreak-rules {edition} --tiebreaks {','.join(short)}")
    assert by_number(answer, "place") == reference.places(short)


def test_the_seeded_events_have_every_kind_of_round():
    letters = {
        (bool(opponent), letter)
        for seed in range(25)
        for each in swiss(seed).values()
        for opponent, _, letter in each
    }
    assert letters == {(True, each) for each in "10=+-WL"} | {(False, each) for each in "UFHZ"}


@pytest.mark.parametrize(
    ("edition", "buchholz", "cut"),
    [
        # Arden has 3. Dunn's 1 counts as 2, with draws for the rounds after leaving. The others have 2.
        ("2026", 2 + 2 + 2 + 2, 6),
        ("2024", 3 + 2 + 3 + 2, 7),
        # The virtual opponents have 0 + 0 + 1½, and 1½ + ½ + ½. Corin's bye counts as a draw.
        ("virtual", 1.5 + 2 + 2.5 + 1.5, 6),
    ],
)
def test_unplayed_rounds_by_hand(edition, buchholz, cut):
    answer = ranked(trf(UNPLAYED), f"--tiebreak-rules {edition} --tiebreaks BH,BH/C1")
    assert by_number(answer, "tiebreaks")[0] == {"BH": buchholz, "BH/C1": cut}


@pytest.mark.parametrize(
    ("start", "buchholz"), [("2026-03-01", 8), ("2026-02-28", 10), ("2023-09-01", 10), ("2023-08-31", 7.5)]
)
def test_the_edition_goes_by_the_first_day(start, buchholz):
    assert by_number(ranked(trf(UNPLAYED), f"--date {start} --tiebreaks BH"), "tiebreaks")[0] == {
        "BH": buchholz
    }


def test_in_a_swiss_the_leader_of_a_direct_encounter_must_be_out_of_reach():
    # Arden, Brook and Corin have 2. Arden beat both, who did not meet, and so cannot be caught.
    event = from_text(
        "2w1 3w1 4w0", "1b0 5w1 6w1", "6w1 1b0 5w1", "5w= 6w0 1b1", "4b= 2b0 3b0", "3b0 4b1 2b0"
    )
    assert by_number(ranked(trf(event), "--tiebreaks DE"), "place")[:3] == [1, 2, 2]
    assert by_number(ranked(trf(event), "--tiebreaks DE --tiebreak-rules virtual"), "place")[:3] == [1, 1, 1]


def test_three_points_for_a_win_count_in_the_tiebreaks_too():
    event = from_text("2w1 3w=", "1b0 4w1", "4w= 1b=", "3b= 2b0")
    answer = ranked(
        trf(event, "162  W 3.0    D 1.0    L 0.0", points=[4, 3, 2, 1]), "--tiebreaks BH,SB,WIN,STD"
    )
    assert answer.problems == []
    assert by_number(answer, "tiebreaks")[0] == {"BH": 3 + 2, "SB": 3 * 3 + 2, "WIN": 1, "STD": 1.5}


def test_with_anybody_unrated_the_ratings_are_dropped_unless_the_event_rates_them():
    text = trf(from_text("3w1", "4w1", "1b0", "2b0"), ratings=[2000, 1900, "", 1500])
    answer = ranked(text, "--tiebreaks ARO")
    assert (by_number(answer, "place"), by_number(answer, "tiebreaks")[0]) == ([1, 1, 3, 3], {})
    assert "Corin" in answer.problem("tiebreak-dropped")["message"]
    assert by_number(ranked(text, "--tiebreaks ARO/U1400"), "place") == [2, 1, 3, 4]


def test_a_bye_that_only_the_total_shows_counts_as_what_it_gave():
    table = "No,Name,Rtg,1.Rd,2.Rd,Pts\n1,Ada,1900,2w1,3w0,1\n2,Bo,1800,1b0,-1,1\n3,Cy,1700,,1b1,1.5\n"
    assert by_number(ranked(table, "--tiebreaks PS", "t.csv"), "tiebreaks")[2] == {"PS": 0.5 + 1.5}


def test_a_bye_of_unknown_worth_is_named():
    games = "Round,White,Black,Result\n1,Ada,Bo,1-0\n1,Cy,bye,\n2,Cy,Ada,1-0\n2,Bo,bye,1-0\n"
    answer = ranked(games, "--system elo --tiebreaks BH", "t.csv")
    assert "Cy" in answer.problem("bye-unscored")["message"]


def test_a_bye_that_is_entered_for_a_later_round_adds_no_round():
    event = from_text("2w1 H", "1b0 4w?", "4w= H", "3b= 2b?")
    assert by_number(ranked(trf(event), "--tiebreaks BH,REP"), "tiebreaks")[1] == {"BH": 1, "REP": 1}
