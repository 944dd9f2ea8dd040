import pytest

from tests.support import Answer, rate, write


def test_400_points_ahead_expects_ten_in_eleven():
    assert Answer("calc 1900 1500:1 --system elo --k 5.5").fields(
        "Player", "expected", "change_exact", "change"
    ) == pytest.approx((10 / 11, 0.5, 1))


def test_there_is_no_clamp_cap_floor_or_performance():
    answer = Answer(f"calc 1400 {'600:0 ' * 20} --system elo --k 50")
    assert answer.fields("Player", "k", "change", "new_rating", "performance") == (50, -990, 410, None)


def test_the_unrated_start_at_the_start_rating_and_k_is_20_without_a_warning():
    answer = rate("Home,Away,Result\nOwls,Bats,4-2\nOwls,Bats,1-0 w.o.", "--system elo --start-rating 1000")
    assert answer.fields("Owls", "rating", "k", "k_source", "games", "points", "new_rating") == (
        1000,
        20,
        "assumed",
        1,
        2,
        1010,
    )
    assert answer.problems == []


def test_partners_share_an_expectation_but_keep_their_own_k():
    write("p.csv", "Name,Rating,K\nAda,2000,11\nBo,1800,22\nCy,1600,\nDi,1400,")
    answer = rate("Pair 1,Pair 2,Result\nAda / Bo,Cy / Di,6-0 6-0", "--system elo --players p.csv")
    assert answer.column("change_exact") == pytest.approx({"Ada": 1, "Bo": 2, "Cy": -20 / 11, "Di": -20 / 11})
    assert answer.games("Ada", "partner", "opponent", "opponent_key", "opponent_rating") == [
        ("Bo", "Cy / Di", None, 1500)
    ]
