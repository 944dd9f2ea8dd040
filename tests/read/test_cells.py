from datetime import date

import pytest

from elobatch.model.choices import DateOrder
from elobatch.model.events.sport import CHESS, MATCHES
from elobatch.read.values import cells, dates, time_control
from elobatch.read.values.outcomes import read_outcome


@pytest.mark.parametrize(
    ("text", "rating"),
    [
        *(
            (text, 1850)
            for text in (
                "1850",
                "1,850",
                "1.850",
                "1 850",
                "1850.0",
                "1850,00",
                "1850 F",
                "1850N",
                "'1850",
                "１８５０",
                "1.85E+03",
            )
        ),
        *((text, 0) for text in ("", "0", "0000", "-", "–", "unr", "Unr.")),
        *((text, None) for text in ("18OO", "1850/12", "-1850", "1e3", "nan")),
    ],
)
def test_ratings(text, rating):
    assert cells.rating(text) == rating


@pytest.mark.parametrize(
    ("text", "fide_id"),
    [
        ("0012345", "12345"),
        ("'12345", "12345"),
        ('"12345"', "12345"),
        ("12345.0", "12345"),
        ("0", ""),
        ("n/a", None),
        ("1.2E+7", None),
    ],
)
def test_fide_ids(text, fide_id):
    assert cells.fide_id(text) == fide_id


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("2.5", 2.5),
        ("2,5", 2.5),
        ("2½", 2.5),
        ("2x", 2.5),
        ("2 1/2", 2.5),
        ("½", 0.5),
        ("", None),
        ("21/2", None),
    ],
)
def test_numbers(text, number):
    assert cells.number(text) == number


def outcome(text, sport):
    found = read_outcome(text, sport)
    return found and (found.kind.label, *(score for score in found[1:] if score >= 0))


@pytest.mark.parametrize("sport", [CHESS, MATCHES])
@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        ("1-0|1 - 0|1:0|1|1.0|1–0|1−0|'1-0|1.0-0.0", ("played", 1, 0)),
        ("½-½|1/2-1/2|0,5-0,5|0.5:0.5|.5|=|draw|Tablas|remis|1/2|½", ("played", 0.5, 0.5)),
        ("0-1|0", ("played", 0, 1)),
        ("½-0", ("played", 0.5, 0)),
        ("+-|+:-|+ - -|+/-|1-0 w.o.|1F-0F|1-0 (ff)|w.o. 1-0", ("forfeit", 1, 0)),
        ("-+|- - +|0-1 kampflos", ("forfeit", 0, 1)),
        ("-:-|- - -|0F-0F|0-0 w.o.", ("forfeit", 0, 0)),
        ("*|", ("not-played",)),
        ("maybe|w.o.|+:+|1-½|2|1-0 x|2026-01-02|1:00", None),
    ],
)
def test_chess_results(texts, meaning, sport):
    assert {text: outcome(text, sport) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), meaning
    )


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("3-1", 1),
        ("10:12", 0),
        ("1-1", 0.5),
        ("2-2 (1-0)", 0.5),
        ("6-4 3-6 7-6(5)", 1),
        ("6-0, 6-7(5-7), 5-7", 0),
        ("6/4 6/3", 1),
        ("6-4 3-6 (8-10)", 0),
        ("6-4 4-6", 0.5),
    ],
)
def test_match_scores_are_results_under_elo_only(text, score):
    assert outcome(text, MATCHES) == ("played", score, 1 - score)
    assert outcome(text, CHESS) is None


def test_nil_nil_is_two_losses_in_chess_and_a_draw_in_futsal():
    assert [outcome("0-0", sport) for sport in (CHESS, MATCHES)] == [("played", 0, 0), ("played", 0.5, 0.5)]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-10-03", "2026/10/03", "2026.10.03", "03.10.2026", "3. 10. 2026", "20261003", "46298"),
        *(
            "3 Oct 2026",
            "October 3rd, 2026",
            "3 de octubre de 2026",
            "3. Oktober 2026",
            "03-Oct-26",
            "3 out 2026",
        ),
        *("2026-10-03 18:30:00", "2026-10-03T18:30:00Z", "Sat 3 Oct 2026", "Saturday, October 3, 2026"),
    ],
)
def test_dates(text):
    assert dates.settle([text], None) == dates.ParsedDates({text: date(2026, 10, 3)})


@pytest.mark.parametrize("day", ["2026-10-03", "03.10.2026", "03/10/26"])
@pytest.mark.parametrize("before", ["Open 2 ", "Round 12, ", "2nd leg "])
def test_a_word_and_a_number_do_not_hide_the_date_after_them(before, day):
    assert dates.find_dates(before + day) == [day]


@pytest.mark.parametrize(
    ("texts", "order", "first", "doubt"),
    [
        ("03/04/2026 25/04/2026", None, "2026-04-03", "NONE"),
        ("03/04/2026 03/25/2026", None, "2026-03-04", "NONE"),
        ("03/04/2026", None, "2026-04-03", "ORDER"),
        ("03/04/2026", "mdy", "2026-03-04", "NONE"),
        ("04/04/2026", None, "2026-04-04", "NONE"),
        ("25/04/2026", "mdy", "2026-04-25", "NONE"),
        ("03/04/2026 25/04/2026", "mdy", "2026-03-04", "NONE"),
        ("26/09/22", "ymd", "2026-09-22", "NONE"),
        ("26/09/22 26/09/29", None, "2026-09-22", "ORDER"),
        ("14/03/26 21/03/26", None, "2026-03-14", "ORDER"),
    ],
)
def test_day_and_month_are_settled_from_the_whole_column(texts, order, first, doubt):
    settled = dates.settle(texts.split(), order and DateOrder(order))
    assert (str(settled.days[texts.split()[0]]), settled.doubt.name) == (first, doubt)


@pytest.mark.parametrize(
    ("pool", "texts"),
    [
        ("blitz", ["3+2", "10", "5+5", "180+2", "600", "3 min + 2 sec", "G/5;d0", "180 sec + 2 sec"]),
        (
            "rapid",
            [
                "10+1",
                "15+10",
                "900+10",
                "49+10",
                "10 minutes + 3 secs per move",
                "15' + 10''",
                "25 min + 5",
                "G/25+5",
                "Rapid",
            ],
        ),
        (
            "standard",
            ["30+30", "90+30", "5400+30", "40/6000+30:900+30", "40/120, 60", "1h30 + 30s", "1:30", "2 horas"],
        ),
        (
            "standard",
            ["100'x40mm + 50'x20mm + 30\" from move 1", "90 minutes/40 moves + 15 min KO + 30 sec/move"],
        ),
        ("rapid", ["20 min for 40 moves + 10 sec from move 61"]),
        (None, ["", "-", "?", "moves/time, increment"]),
    ],
)
def test_time_controls(pool, texts):
    assert {text: time_control.pool_of(text) for text in texts} == dict.fromkeys(texts, pool)


@pytest.mark.parametrize("text", ["2168P (Provisional)", "2168 (prov.)", "2168?"])
def test_a_provisional_rating_is_a_rating(text):
    assert cells.rating(text) == 2168


@pytest.mark.parametrize(
    ("sets", "score"),
    [
        ("6-4 3-6 TB 5-7", 0),
        ("6-4 6-7 (STB 10-8)", 1),
        ("6-4 6-7 TB 5-7", None),
        ("6-7 TB 7-5", None),
        ("6-4 6-6 TB 5-7", None),
    ],
)
def test_a_tie_break_decides_only_a_level_match_and_only_if_it_is_no_sets_own(sets, score):
    outcome = read_outcome(sets, MATCHES)
    assert (outcome and outcome.first) == score
