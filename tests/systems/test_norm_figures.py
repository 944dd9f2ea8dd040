"""Norms against FIDE's Annex, and against trying every set of games."""

import random

import pytest

from elobatch.model.choices import Pool
from elobatch.model.events.details import EventDetails, Format
from elobatch.model.events.pairing_cards import EventCards, Pairing, PairingCard, Stage
from elobatch.model.events.tournament import Event, LineOrigin
from elobatch.model.problems.findings import NOWHERE
from elobatch.model.ratings.codes import GameKind
from elobatch.systems.fide.norms import figures, find_norms, ignoring
from tests.systems import norm_reference

# fmt: off
# B.01, 1.7. For each number of games: the highest score, and the least average for a GM norm from there down.
ANNEX = {
    7: (5.5, 2380, 2442, 2498, 2550, 2600, 2650, 2702),
    9: (7, 2380, 2434, 2475, 2520, 2557, 2600, 2643, 2680),
    10: (8, 2380, 2407, 2451, 2490, 2528, 2564, 2600, 2636, 2672, 2710),
    11: (9, 2380, 2389, 2425, 2467, 2498, 2535, 2564, 2600, 2636, 2665, 2702),
    12: (9.5, 2380, 2407, 2442, 2475, 2505, 2543, 2571, 2600, 2629, 2657, 2687),
    13: (10.5, 2380, 2389, 2425, 2459, 2490, 2513, 2543, 2571, 2600, 2629, 2657, 2687),
    14: (11, 2380, 2407, 2442, 2467, 2498, 2520, 2550, 2571, 2600, 2629, 2650, 2680, 2702),
    15: (12, 2380, 2389, 2425, 2451, 2475, 2505, 2528, 2550, 2579, 2600, 2621, 2650, 2672, 2695),
    16: (12.5, 2380, 2407, 2434, 2459, 2483, 2505, 2535, 2557, 2579, 2600, 2621, 2643, 2665, 2687),
    17: (13.5, 2380, 2398, 2416, 2442, 2467, 2490, 2513, 2535, 2557, 2579, 2600, 2621, 2643, 2665, 2687),
    18: (14, 2380, 2407, 2434, 2459, 2475, 2498, 2520, 2543, 2557, 2579, 2600, 2621, 2643, 2657, 2680, 2702),
    19: (15, 2380, 2398, 2416, 2442, 2467, 2483, 2505, 2520, 2543, 2564, 2579, 2600, 2621, 2636, 2657, 2680,
         2695),
}
# fmt: on
BELOW_GM = {"GM": 0, "IM": 150, "WGM": 200, "WIM": 350}


@pytest.mark.parametrize("standard", figures.STANDARDS, ids=lambda each: each.title)
@pytest.mark.parametrize("games", ANNEX)
def test_each_band_of_the_annex_begins_and_ends_where_fide_says(standard, games):
    highest, *averages = ANNEX[games]
    for step, average in enumerate(each - BELOW_GM[standard.title] for each in averages):
        half_points = int(2 * highest) - step
        assert figures.required(standard, average, games) == half_points
        assert figures.required(standard, average - 1, games) == (half_points + 1 if step else None)
    # The Annex leaves out 6 of 17, which is 35.3%.
    assert figures.required(standard, 2900, games) == half_points - (games == 17)


def event_of(games, cycles=0):
    """Of a woman from Spain, and her games alone."""
    opponents = list(dict.fromkeys(opponent for opponent, _ in games))
    own = [
        Pairing(
            number, opponents.index(who) + 1, GameKind.NOT_PLAYED if score is None else GameKind.PLAYED, score
        )
        for number, (who, score) in enumerate(games, 1)
    ]
    cards = [PairingCard("p0", "Soto", NOWHERE, None, 2300, own, "", "", "w", "ESP")]
    for at, (name, rating, title, federation) in enumerate(opponents, 1):
        theirs = [each._replace(opponent=0, score=0.5) for each in own if each.opponent == at]
        cards.append(PairingCard(f"p{at}", name, NOWHERE, None, rating, theirs, title, "", "m", federation))
    details = EventDetails(host="ESP", format=Format.ROUND_ROBIN if cycles else Format.SWISS)
    unfinished = any(score is None for _, score in games)
    event = Event("Open", LineOrigin(""), pool=Pool.STANDARD, details=details)
    return EventCards(event, Stage(len(games), None, unfinished), cards)


def random_games(chance, cycles, most):
    level, homely = chance.randrange(2100, 2550), chance.random()
    opponents = [
        (
            f"n{number}",
            None if chance.random() < 0.04 else level + chance.randrange(-330, 250),
            chance.choice(["", "", "CM", "FM", "WIM", "WGM", "IM", "IM", "GM", "GM", "GM"]),
            chance.choice(["ESP", "GER"] if chance.random() < homely else ["FRA", "ITA", "FID", "GER"]),
        )
        for number in range(chance.randint(5, most // 2) if cycles == 2 else chance.randint(9, most))
    ]
    return [(opponent, chance.choice([0, 0.5, 0.5, 1, 1, 1, 1])) for opponent in opponents * max(cycles, 1)]


def found_for(games, cycles=0):
    return {each.norm: each for each in find_norms(event_of(games, cycles), None).found if each.card == 0}


@pytest.mark.parametrize("cycles", [0, 1, 2])
@pytest.mark.slow
def test_the_best_norm_is_the_one_that_trying_everything_finds(cycles):
    chance, made, shortened = random.Random(cycles), 0, 0
    for _ in range(120):
        games = random_games(chance, cycles, 13)
        found = found_for(games, cycles)
        for norm in norm_reference.NORMS:
            ours = found[norm] if norm in found and found[norm].status == "made" else None
            assert (ours and (ours.credited, ours.games, ours.performance)) == norm_reference.best(
                games, norm, "ESP", cycles
            )
            made, shortened = made + bool(ours), shortened + bool(ours and ours.games < len(games))
    assert 60 < made < 420
    assert shortened > 3


@pytest.mark.parametrize("cycles", [0, 1])
def test_what_is_needed_is_the_least_that_any_results_give(cycles):
    chance, asked = random.Random(cycles), set()
    for _ in range(50):
        games = random_games(chance, cycles, 11)
        for at in [*range(-chance.randint(1, 2), 0), *chance.choices(range(8), k=chance.randint(0, 1))]:
            games[at] = games[at][0], None
        found = found_for(games, cycles)
        for norm in norm_reference.NORMS:
            ours = found[norm] if norm in found and found[norm].status != "missed" else None
            assert (ours and (ours.needs or 0)) == norm_reference.needs(games, norm, "ESP", cycles)
            asked.add(ours and ours.needs)
    assert asked >= {None, 0, 0.5, 1, 1.5, 2}


@pytest.mark.parametrize("seed", range(8))
def test_nineteen_rounds_take_few_steps_of_the_half_million_subsets(seed, monkeypatch):
    chance, steps, choose = random.Random(seed), [], ignoring._Search.choose
    monkeypatch.setattr(ignoring._Search, "choose", lambda *given: (steps.append(1), choose(*given)))
    # Those with titles are weak and from home, so that the conditions pull against each other.
    titled = [(f"t{n}", 2300 + n, chance.choice(["GM", "IM", "FM"]), "ESP") for n in range(9 + seed)]
    others = [(f"o{n}", 2500 + n, "", f"A{chr(65 + n)}A") for n in range(10 - seed)]
    games = [(opponent, 1) for opponent in chance.sample(titled + others, 19)]
    assert found_for(games)
    assert len(steps) < 5_000
