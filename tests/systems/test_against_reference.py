import random
from datetime import date
from fractions import Fraction

import numpy as np
import pytest

from elobatch.systems.fide import conversion
from tests.support import Answer, write
from tests.systems import reference

RESULTS = {
    (1, True): "1-0",
    (Fraction(1, 2), True): "½-½",
    (0, True): "0-1",
    (1, False): "+:-",
    (0, False): "-:+",
}
DAYS = [
    date(2024, 3, 1),
    date(2024, 11, 30),
    date(2024, 12, 1),
    date(2025, 9, 30),
    date(2025, 10, 1),
    date(2026, 1, 2),
]
EARLIER_DAYS = [
    date(*each)
    for each in (
        *((2014, 6, 30), (2014, 7, 1), (2017, 6, 30), (2017, 7, 1), (2018, 9, 30), (2018, 10, 1)),
        *((2021, 12, 31), (2022, 1, 1), (2022, 9, 30), (2022, 10, 1), (2024, 2, 29), (2024, 3, 1)),
    )
]
EDGES = [0, 0, 999, 1000, 1004, 1399, 1400, 1405, 2000, 2299, 2300, 2399, 2400, 2600, 2601, 2649, 2650]
HEADING = "Event,Pool,Date,White,White rating,Black,Black rating,Result\n"


def random_period(seed, days=DAYS):
    chance = random.Random(seed)
    names = [f"Player {number}" for number in range(chance.randint(3, 9))]
    facts = {
        name: reference.Facts(
            *map(
                chance.choice,
                ([None, 1980, *(day.year - 18 for day in days)], [None, 0, 29, 30], [None, 2299, 2300, 2400]),
            )
        )
        for name in names
    }
    newcomers = chance.sample(names, 1)
    events = []
    for number, day in enumerate(chance.sample(days, chance.randint(1, min(4, len(days))))):
        ratings = {
            name: chance.choice([*EDGES, *chance.sample(range(1400, 2850), 14)]) * (name not in newcomers)
            for name in names
        }
        games = [
            (*chance.sample(names, 2), *chance.choices(list(RESULTS), [5, 5, 5, 1, 1])[0])
            for _ in range(chance.randint(1, 60))
        ]
        events.append(
            reference.Event(
                f"Open {number}",
                day,
                chance.choice(["standard", "standard", "rapid", "blitz"]),
                ratings,
                games,
            )
        )
    table = "".join(
        f"{name},{','.join('' if each is None else str(each) for each in own)}\n"
        for name, own in facts.items()
    )
    write("players.csv", "Name,Birth year,Previous games,Peak\n" + table)
    return events, facts


def lines_of(event):
    return [
        f"{event.name},{event.pool},{event.start},{white},{event.ratings[white]},{black},{event.ratings[black]},"
        f"{RESULTS[score, played]}\n"
        for white, black, score, played in event.games
    ]


def figures(files, options=""):
    answer = Answer(f"rate {files} --players players.csv {options}")
    assert answer.errors == []
    return {
        (each["name"], each["pool"]): (
            each["games"],
            each["change_exact"],
            each["new_rating"],
            each["performance"],
        )
        for each in answer.json["players"]
    }


def test_every_entry_of_table_8_1_2():
    differences = np.arange(-1000, 1001)
    assert conversion.expected_hundredths(differences).tolist() == [
        100 * reference.expected(each) for each in differences.tolist()
    ]


def test_every_entry_of_table_8_1_1():
    assert conversion.dp(np.arange(101), np.full(101, 50)).tolist() == reference.DP


@pytest.mark.parametrize("seed", range(80))
@pytest.mark.parametrize("earlier", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_core_agrees_with_one_game_at_a_time(seed, earlier):
    """In the earlier editions, the events are on the two sides of a change of rules."""
    events, facts = random_period(seed, EARLIER_DAYS[seed % 11 :][:2] if earlier else DAYS)
    write("t.csv", HEADING + "".join(line for event in events for line in lines_of(event)))
    entered = {(name, event.pool) for event in events for game in event.games for name in game[:2]}
    assert figures("t.csv", "--one-period") == {
        (name, pool): reference.rate_player(name, pool, events, facts[name]) for name, pool in entered
    }


@pytest.mark.parametrize("seed", range(100, 125))
def test_the_order_of_rows_and_files_changes_no_rating(seed):
    events, _ = random_period(seed)
    chance = random.Random(seed)
    write("t.csv", HEADING + "".join(line for event in events for line in lines_of(event)))
    files = [
        str(write(f"{number}.csv", HEADING + "".join(chance.sample(lines_of(event), len(event.games)))))
        for number, event in enumerate(events)
    ]
    chance.shuffle(files)
    assert figures(" ".join(files)) == figures("t.csv")
