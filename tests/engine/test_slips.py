import pytest

from tests.engine.slips import CASES, is_noticed
from tests.support import Answer, rate, write


@pytest.mark.parametrize(("slip", "system", "place"), CASES)
@pytest.mark.slow
def test_a_slip_that_the_file_shows_is_noticed(slip, system, place):
    assert [seed for seed in range(4) if not is_noticed(slip, system, place, seed)] == []


def test_two_opponents_in_a_round_are_shown_at_both_rows():
    games = "1,Ada,Bo,1-0\n1,Cy,Di,0-1\n2,Ada,Cy,1-0\n2,Ada,Di,0-1\n"
    answer = rate(f"Round,White,Black,Result\n{games}", "--system elo")
    assert [each["cell"] for each in answer.problems if each["code"] == "two-opponents"] == ["B4", "B5"]


def test_a_match_day_with_several_games_each_is_no_slip():
    games = "1,Ada,Bo,3-1\n1,Cy,Di,0-2\n1,Ada,Cy,1-1\n1,Bo,Di,0-1\n1,Ada,Di,2-1\n1,Bo,Cy,4-0\n"
    assert rate(f"Round,Home,Away,Score\n{games}", "--system elo").codes == set()


@pytest.mark.parametrize(("rating", "cells"), [(1590, ["C5"]), (1895, [])])
def test_a_rating_out_of_place_in_a_crosstable(rating, cells):
    ratings = (2100, 2050, 2000, rating, 1900, 1850, 1800, 1750)
    rows = (
        f"{at + 1},{'ABCDEFGH'[at] * 4},{rating},{(at + 4) % 8 + 1}{'w1' if at < 4 else 'b0'}\n"
        for at, rating in enumerate(ratings)
    )
    problems = rate("No.,Name,Rtg,1.Rd\n" + "".join(rows)).problems
    assert [each["cell"] for each in problems if each["code"] == "odd-rating"] == cells


@pytest.mark.parametrize(
    ("k", "is_odd"), [(10, False), (38, False), (40, False), (30, False), (34, True), (4, True)]
)
def test_a_k_that_fide_cannot_give(k, is_odd):
    players = write("p.csv", f"Name,K\nAda,{k}\nBo,20")
    games = write("t.csv", "No.,Name,Rtg,1.Rd\n1,Ada,1800,2w1\n2,Bo,1700,1b0\n")
    assert ("bad-k" in Answer(f"rate {games} --players {players}").codes) == is_odd
