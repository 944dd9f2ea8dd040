"""Each rule at its boundaries. The figures come from FIDE's tables, worked by hand."""

import pytest

from tests.support import Answer, rate, write

HEADING = "Event,Date,White,White rating,White K,Black,Black rating,Result\n"


def calc(arguments, *fields):
    return Answer(f"calc {arguments}").fields("Player", *fields)


def event(name, day, rating, k, *games):
    return "".join(f"{name},{day},Ada,{rating},{k},{name} rival {n},{game}\n" for n, game in enumerate(games))


@pytest.mark.parametrize(
    ("own", "opponent", "options", "expected"),
    [
        (1803, 1800, "", 0.50),
        (1804, 1800, "", 0.51),
        (2191, 1800, "", 0.91),
        (2192, 1800, "", 0.92),
        (2300, 1800, "", 0.92),
        (1800, 2300, "", 0.08),
        (2649, 2149, "--date 2025-10-01", 0.92),
        (2650, 2150, "--date 2025-10-01", 0.96),
        (2650, 2150, "--date 2025-09-30", 0.92),
        (2150, 2650, "--date 2025-10-01", 0.08),
        (2650, 3100, "--date 2025-10-01", 0.06),
        (2735, 2000, "--date 2025-10-01", 0.99),
        (2736, 2000, "--date 2025-10-01", 1.00),
        (2650, 2150, "--date 2025-10-01 --pool blitz", 0.92),
    ],
)
def test_expected_score(own, opponent, options, expected):
    assert calc(f"{own} {opponent}:1 {options}", "expected") == (expected,)


@pytest.mark.parametrize(
    ("own", "opponent", "options", "games"),
    [
        (2601, 2001, "--pool rapid --date 2024-12-01", 0),
        (2001, 2601, "--pool blitz --date 2024-12-01", 0),
        (2601, 2002, "--pool rapid --date 2024-12-01", 1),
        (2600, 2000, "--pool rapid --date 2024-12-01", 1),
        (2601, 2001, "--pool rapid --date 2024-11-30", 1),
        (2601, 2001, "--pool standard --date 2024-12-01", 1),
    ],
)
def test_a_gap_of_600(own, opponent, options, games):
    assert calc(f"{own} {opponent}:1 {options}", "games") == (games,)


@pytest.mark.parametrize(
    ("opponent", "exact", "change"),
    [(1835, 0.5, 1), (1830, 0.4, 0), (1770, -0.4, 0), (1765, -0.5, -1), (1610, -2.5, -3), (1990, 2.5, 3)],
)
def test_halves_round_away_from_zero(opponent, exact, change):
    assert calc(f"1800 {opponent}:0.5 --k 10", "change_exact", "change") == (exact, change)


@pytest.mark.parametrize(
    ("arguments", "k", "source"),
    [
        ("2400", 10, "derived"),
        ("2399 --games 30", 20, "derived"),
        ("2399", 20, "assumed"),
        ("2000 --peak 2400 --born 2012 --games 0", 10, "derived"),
        ("2299 --born 2008", 40, "derived"),
        ("2299 --born 2007 --games 30", 20, "derived"),
        ("2299 --born 2007", 20, "assumed"),
        ("2300 --born 2008 --games 30", 20, "derived"),
        ("2000 --born 2008 --games 30 --peak 2300", 20, "derived"),
        ("2000 --games 29", 40, "derived"),
        ("2000 --games 30", 20, "assumed"),
        ("2500 --k 15", 15, "option"),
    ],
)
def test_k(arguments, k, source):
    assert calc(f"{arguments} 2000:1 --date 2026-12-31", "k", "k_source") == (k, source)


@pytest.mark.parametrize(
    ("k", "games", "capped"), [(40, 17, 40), (40, 18, 38), (20, 35, 20), (20, 36, 19), (10, 71, 9)]
)
def test_the_cap_of_700(k, games, capped):
    assert calc(f"1800 {'1800:1 ' * games} 1800:+ unrated:1 --k {k}", "k", "change_exact") == (
        capped,
        capped * games / 2,
    )


def test_the_change_at_k_40_is_capped_too():
    assert calc(f"1800 {'1800:1 ' * 20}", "change", "change_if_k40") == (200, 350)


def test_each_events_k_is_capped_by_the_periods_games():
    games = event("A", "2026-03-01", 1800, 40, *["1800,1-0"] * 10) + event(
        "B", "2026-03-08", 1800, 20, *["1800,1-0"] * 10
    )
    assert rate(HEADING + games, "").fields("Ada", "k", "change") == (20, 35 * 5 + 20 * 5)


def test_a_rating_of_2400_earlier_in_the_period_keeps_k_at_10():
    games = event("A", "2026-02-27", 2401, "", "2401,0-1") + event("B", "2026-03-08", 2396, "", "2396,0-1")
    assert rate(HEADING + games, "").fields("Ada", "k", "rating", "new_rating") == (10, 2396, 2386)


@pytest.mark.parametrize(
    ("rating", "new", "status"),
    [(1410, 1400, "rated"), (1409, None, "below-floor"), (1400, None, "below-floor"), (1399, 1389, "rated")],
)
def test_the_floor(rating, new, status):
    assert calc(f"{rating} {rating}:0 --k 20", "new_rating", "status") == (new, status)


@pytest.mark.parametrize(
    ("games", "new"),
    [
        ("1800:1 " * 4, None),
        ("1800:0.5 " * 5, 1800),
        ("2400:1 " * 5, 2200),
        ("1800:0 " * 5, None),
        # p is 1.5 / 7, worth -230; the average is 11410 / 7, or 11405 / 7.
        ("1562:0.5 " + "1562:0 " * 4, 1400),
        ("1561:0.5 " + "1561:0 " * 4, None),
        # p is 5 / 8, which rounds up to 0.63; the average of 1800.5 rounds up too.
        ("1804:1 " + "1800:1 " * 3 + "1800:0 " * 2, 1896),
    ],
)
def test_first_rating(games, new):
    assert calc(f"unrated {games}", "new_rating") == (new,)


def test_a_first_event_without_a_point_is_dropped_unless_games_are_pooled():
    games = (
        HEADING
        + event("A", "2026-03-01", "", "", "1800,0-1")
        + event("B", "2026-03-08", "", "", *["1800,½-½"] * 5)
    )
    assert rate(games).fields("Ada", "games", "new_rating") == (6, 1800)
    write("p.csv", "Name,Pooled games,Pooled score,Pooled average\nAda,2,1,1800")
    assert rate(games, "--players p.csv").fields("Ada", "games", "new_rating") == (6, 1764)


def test_games_before_a_first_rating_count_for_the_player_alone():
    answer = rate(
        HEADING
        + event("A", "2026-02-27", "", "", "1700,1-0")
        + event("B", "2026-03-08", 1700, 40, "1700,½-½"),
        "",
    )
    assert answer.fields("Ada", "games", "change") == (2, 20)
    assert answer.games("A rival 0", "reason") == [("unrated-opponent",)]


def test_the_change_joins_the_current_rating():
    write("p.csv", "Name,Current rating\nAda,1850")
    answer = rate(HEADING + event("A", "2026-03-01", 1800, 20, "1800,1-0"), "--players p.csv")
    assert answer.fields("Ada", "rating", "change", "new_rating") == (1850, 10, 1860)


def test_performance_has_no_clamp():
    assert calc("1500 2500:1 2501:1", "performance") == (3301,)


def test_an_event_before_march_2024_gets_a_warning():
    assert "earlier-rules" in rate(HEADING + event("A", "2014-06-30", 1800, 20, "1800,1-0")).codes
    assert "earlier-rules" not in rate(HEADING + event("A", "2014-07-01", 1800, 20, "1800,1-0")).codes


def test_the_pooled_average_is_turned_back_into_the_nearest_whole_sum():
    write("p.csv", "Name,Pooled games,Pooled score,Pooled average\nAda,3,1.5,1700.33")
    games = HEADING + event("A", "2026-03-07", "", "", *["1701,½-½"] * 3)
    # (5101 + 5103 + 3600) / 8 is 1725.5. With 5100 it would round down.
    assert rate(games, "--players p.csv").fields("Ada", "new_rating") == (1726,)
