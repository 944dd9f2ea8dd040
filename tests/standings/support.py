"""Invented events in a TRF's letters: each player has an opponent, a colour and a result in each round."""

import random
from itertools import combinations

from elobatch.model.events.round_robins import berger
from tests.support import Answer, write

POINTS = dict.fromkeys("1+UFW", 1) | dict.fromkeys("=HD", 0.5) | dict.fromkeys("0-ZL?", 0)
RESULTS = ["10", "10", "10", "01", "01", "==", "==", "==", "+-", "-+", "--", "WL", "00"]
NAMES = [
    "Arden",
    "Brook",
    "Corin",
    "Dunn",
    "Eske",
    "Frey",
    "Gable",
    "Holt",
    "Ives",
    "Joss",
    "Kemp",
    "Lund",
    "Moor",
    "Nash",
    "Oake",
    "Pell",
]


def swiss(seed):
    """With every kind of unplayed round, late entries, withdrawals and second meetings."""
    chance = random.Random(seed)
    size, rounds = chance.randint(6, 13), chance.randint(3, 6)
    event = {player: [] for player in range(1, size + 1)}
    leaves_after = {
        player: chance.choice([rounds] * 6 + [1, 2]) if player > 2 else rounds for player in event
    }
    for number in range(1, rounds + 1):
        byes = {player: chance.choice("HZF") for player in event if player > 2 and chance.random() < 0.15}
        byes |= {player: "Z" for player in event if number > leaves_after[player]}
        present = [player for player in event if player not in byes]
        chance.shuffle(present)
        if len(present) % 2:
            byes[present.pop()] = "U"
        for player, letter in byes.items():
            event[player].append((0, "-", letter))
        for white, black in zip(present[::2], present[1::2], strict=True):
            play(event, white, black, chance.choice(RESULTS))
    return event


def round_robin(seed):
    chance = random.Random(seed)
    size, cycles = chance.randint(4, 8), chance.choice([1, 1, 2])
    rounds = size - 1 + size % 2
    event = {player: [(0, "-", "Z")] * rounds * cycles for player in range(1, size + 1)}
    for cycle in range(cycles):
        for one, other in combinations(event, 2):
            number, is_white = berger(one, other, size, cycle, cycles)
            (white, black), result = (one, other) if is_white else (other, one), chance.choice(RESULTS)
            event[white][number - 1], event[black][number - 1] = (
                (black, "w", result[0]),
                (white, "b", result[1]),
            )
    return event


def play(event, white, black, result):
    event[white].append((black, "w", result[0]))
    event[black].append((white, "b", result[1]))


def from_text(*rows):
    """From rows such as `2w1 3b= H`."""
    return {
        player: [(int(cell[:-2] or 0), cell[-2:-1] or "-", cell[-1]) for cell in row.split()]
        for player, row in enumerate(rows, 1)
    }


def rating_of(player):
    return 2400 - 37 * player - player**2


def trf(event, *records, points=None, places=None, ratings=None):
    lines = ["012 Pine Open", "042 2026/04/06", "052 2026/04/12"]
    for player, rounds in event.items():
        total = points[player - 1] if points else sum(POINTS[letter] for _, _, letter in rounds)
        rating, place = (
            ratings[player - 1] if ratings else rating_of(player),
            places[player - 1] if places else "",
        )
        cells = "".join(f"  {opponent:04} {colour} {letter}" for opponent, colour, letter in rounds)
        lines.append(
            f"001 {player:4}      {NAMES[player - 1]:33} {rating:4} {'':26} {total:4.1f} {place:>4}{cells}"
        )
    return "\n".join([*lines, *records]) + "\n"


def ranked(text, options="", name="t.trf"):
    return Answer(f"rate {write(name, text)} --k 20 {options}")


def by_number(answer, field, table="standings"):
    assert answer.errors == []
    return [row[field] for row in sorted(answer.json[table], key=lambda row: row["number"])]
