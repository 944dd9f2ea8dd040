"""Matches that stop short of the figure that wins all the others."""

from itertools import combinations

import pytest

from tests.support import rate, rate_as_answered

ELO = "--system elo --k 20"
TO_THREE = ["3-1", "2-3"] * 12


def matches(*scores, heading="Home,Away,Score"):
    return "\n".join([heading, *(f"Team {at},Club {at},{score}" for at, score in enumerate(scores))])


def rated_scores(answer, name):
    return [score for score, rated in answer.games(name, "score", "rated") if rated]


@pytest.mark.parametrize(("score", "points"), [("1-1", 0.5), ("2-1", 1), ("0-1", 0)])
@pytest.mark.parametrize("in_two_columns", [False, True])
def test_a_short_score_in_a_list_is_a_question(score, points, in_two_columns):
    text = matches(score, *TO_THREE)
    if in_two_columns:
        text = text.replace("Score", "Score 1,Score 2").replace("-", ",")
    assert rate(text, ELO).errors == [("result-columns", "C2")]
    assert [rated_scores(rate_as_answered(text, ELO, nth), "Team 0") for nth in (0, 1)] == [[], [points]]


def test_a_walkover_or_a_shorter_game_is_no_question():
    forfeited = matches("1-0,yes", *(f"{each}," for each in TO_THREE), heading="Home,Away,Score,Forfeit")
    assert rate(forfeited, ELO).codes == set()
    assert rate(matches("11-7", *["21-9", "15-21"] * 12), ELO).codes == set()


@pytest.mark.parametrize("heading", ["Winner,Loser,Score", "Home,Away,Score,Winner"])
def test_beside_a_winner_only_a_level_score_is_a_question(heading):
    def listed(first):
        scores = [first, *["3-1"] * 24]
        named = [f"{each},Team {at}" for at, each in enumerate(scores)]
        return matches(*named if heading.endswith("Winner") else scores, heading=heading)

    assert rate(listed("2-1"), ELO).codes == set()
    assert rate(listed("1-1"), ELO).errors == [("result-columns", "C2")]
    assert rated_scores(rate_as_answered(listed("1-1"), ELO, 0), "Team 0") == [1]


@pytest.mark.parametrize("cell", ["{0}", "{0}-{1}"])
@pytest.mark.parametrize(("short", "points"), [((1, 1), 0.5), ((5, 3), 1)])
def test_a_short_score_in_a_grid_is_a_question(cell, short, points):
    names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
    scores = {(a, b): (9, (a + b) % 8) for a, b in combinations(range(7), 2)} | {(0, 1): short}
    scores |= {pair[::-1]: score[::-1] for pair, score in scores.items()}
    rows = [
        ",".join([name, *(cell.format(*scores[a, b]) if a != b else "" for b in range(7))])
        for a, name in enumerate(names)
    ]
    text = "\n".join(["Name,1,2,3,4,5,6,7", *rows])
    assert rate(text, ELO).errors == [("result-columns", "C2")]
    answers = [rated_scores(rate_as_answered(text, ELO, nth), "Ana") for nth in (0, 1)]
    assert answers == [[1] * 5, [points, *[1] * 5]]


def test_an_answer_shows_the_match_in_question_however_far_down_it_is():
    answers = rate(matches(*TO_THREE * 10, "1-1"), ELO).problem("result-columns")["answers"]
    assert answers[1]["examples"][0] == "Team 240 – Club 240 ½-½"
