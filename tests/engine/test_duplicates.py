import pytest

from tests.read.test_trf_and_pgn import game
from tests.support import LIST_HEADING, SWISS, SWISS_CHANGES, Answer, rate, write

AS_A_LIST = """\
White,Rtg,Black,Rtg,Result
Di,1650,Bo,1950,0-1
Ada,2100,Cy,1800,1-0
Bo,1950,Ada,2100,½-½
Cy,1800,Di,1650,½-½
Ada,2100,Di,1650,1-0
Cy,1800,Bo,1950,-:+
"""


def both(first, second):
    write("a.csv", first)
    write("b.csv", second)
    answer, reverse = Answer("rate a.csv b.csv --k 20"), Answer("rate b.csv a.csv --k 20")
    assert (answer.codes, answer.errors, set(answer.events)) == (
        reverse.codes,
        reverse.errors,
        set(reverse.events),
    )
    return answer


def test_the_same_event_in_another_format_counts_once():
    answer = both("Date : 2026-03-07\n" + SWISS, AS_A_LIST)
    assert (answer.codes, answer.column("change_exact")) == ({"duplicate-event"}, SWISS_CHANGES)


def test_a_double_forfeit_is_the_same_from_either_side():
    assert "duplicate-event" in both(SWISS.replace("3b+", "3b-"), AS_A_LIST.replace("-:+", "-:-")).codes


def test_the_same_file_twice_counts_once():
    assert Answer(f"rate {write('a.csv', SWISS)} a.csv --k 20").column("change_exact") == SWISS_CHANGES


def test_the_same_results_on_another_day_or_in_another_pool_are_another_event():
    assert both("Date : 2026-03-07\n" + SWISS, "Date : 2026-03-14\n" + SWISS).fields("Bo", "change") == (14,)
    assert len(both("Pool : rapid\n" + SWISS, "Pool : blitz\n" + SWISS).events) == 2


def test_a_rounds_pgn_beside_the_crosstable_is_an_error():
    crosstable = "Date : 2026/03/07 to 2026/03/09\n" + SWISS
    assert both(crosstable, game(Black="Di", Date="2026.03.09")).errors == [("event-within-another", None)]
    assert both(crosstable, game(Black="Di", Date="2026.03.10")).errors == []


def test_a_corrected_copy_beside_the_original_is_not_silent():
    assert "shared-games" in both(SWISS, SWISS.replace("3w1", "3w½").replace("1b0", "1b½", 1)).codes


@pytest.mark.parametrize(("upsets", "is_warned"), [(1, True), (4, False)])
def test_regulars_who_meet_again_with_several_other_results_are_no_copy(upsets, is_warned):
    def grid(upsets):
        lost = [(0, rival) for rival in range(1, upsets + 1)]
        won = {(a, b): int((a, b) not in lost) for a in range(6) for b in range(a + 1, 6)}
        won |= {(b, a): 1 - score for (a, b), score in won.items()}
        names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
        rows = (
            ",".join([name, "1800", *(str(won.get((a, b), "*")) for b in range(6))])
            for a, name in enumerate(names)
        )
        return "\n".join([f"Blitz night {upsets}", "Name,Elo,1,2,3,4,5,6", *rows])

    assert ("shared-games" in both(grid(0), grid(upsets)).codes) is is_warned


def test_return_games_that_mostly_end_alike_are_no_copy():
    first = "White,Black,Result\nAda,Bo,1-0\nCy,Di,1-0\nEd,Flo,1-0\nGus,Hal,1-0"
    second = "White,Black,Result\nBo,Ada,0-1\nDi,Cy,0-1\nFlo,Ed,0-1\nHal,Gus,1-0"
    assert "shared-games" not in both(first, second).codes
    assert "shared-games" in both(first, second.replace("Bo,Ada,0-1", "Ada,Bo,1-0")).codes


def test_a_return_round_in_which_every_result_repeats_is_rated():
    heading = "White,White Elo,Black,Black Elo,Result\n"
    first = heading + "Ada,1800,Bo,1800,1-0\nCy,1800,Di,1800,½-½"
    answer = both(first, heading + "Bo,1800,Ada,1800,0-1\nDi,1800,Cy,1800,½-½")
    assert answer.fields("Ada", "games") == (2,)
    assert "shared-games" in answer.codes
    assert "duplicate-event" in both(first, first).codes


def test_two_lists_that_share_a_game_on_one_day():
    shared = LIST_HEADING + "2026-03-07,Ada,1800,Bo,1800,1-0\n"
    answer = both(shared + "2026-03-01,Ada,1800,Cy,1800,1-0", shared + "2026-03-09,Ada,1800,Di,1800,1-0")
    assert (answer.codes, answer.fields("Ada", "games")) == ({"shared-games"}, (4,))
    assert answer.problem("shared-games")["cell"] == "F2"


def test_two_tables_on_one_sheet_are_compared_too():
    answer = rate(f"Final ranking\n{SWISS}\nStarting rank\n{SWISS}")
    assert answer.column("change_exact") == SWISS_CHANGES
    assert answer.problem("duplicate-event")["cell"] == "A9"
    one_round = "\n".join(AS_A_LIST.splitlines()[:3])
    assert rate(f"{SWISS}\n{one_round}").errors == [("event-within-another", "A7")]
