"""A random tournament, written in every layout and notation, reads back as the same games."""

import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from tests.support import Answer, write

OUTCOMES = [("played", 2), ("played", 1), ("played", 0)] * 3 + [("forfeit", 2), ("forfeit", 0)]


def mark(kind, score, played, forfeit):
    return played[score] if kind == "played" else forfeit[score // 2]


# For each program: a game from the opponent's number, colour (0 is White), kind and score; and a full bye.
NOTATIONS = {
    "chess-results": (lambda n, c, *r: f"{n:3}{'wb'[c]}{mark(*r, '0½1', '-+')}", "-1"),
    "german": (lambda n, c, *r: f"{n}{'ws'[c]}{mark(*r, '0½1', '-+')}", "-1"),
    "spanish": (lambda n, c, *r: f"{n}{'bn'[c]}{mark(*r, '0½1', '-+')}", "-1"),
    "swiss-manager": (
        lambda n, c, k, s: f"{n};{'wb'[c]};{'0x1'[s]}" if k == "played" else f"{n};-;{'- +'[s]}",
        "-;-;1",
    ),
    "vega": (lambda n, c, k, s: f"{'-=+'[s]}{'WB'[c] if k == 'played' else 'F'}{n}", "+PAB"),
    "us": (lambda n, c, *r: f"{mark(*r, 'LDW', 'FX')}{n:2}", "B---"),
    "french": (lambda n, c, *r: f"{mark(*r, '-=+', '<>')} {n}{'BN'[c]}", "EXE"),
    "swiss-perfect": (lambda n, c, *r: f"{n}:{mark(*r, 'LDW', '-+')}", "0:W"),
}


class Tournament:
    def __init__(self, seed, legs=0):
        """A Swiss of five rounds; or with `legs`, a round robin."""
        self.chance = chance = random.Random(seed)
        self.size = chance.randint(5, 14)
        self.names = [f"Núñez{number}, Zoë" for number in range(self.size)]
        self.ratings = [
            chance.choice([0, *range(1500, 2500, 100)]) if number else 2000 for number in range(self.size)
        ]
        pairs = list((combinations if legs == 1 else permutations)(range(self.size), 2))
        rounds = [pairs] if legs else [self._pairing() for _ in range(5)]
        self.games = [
            (number, *pair, *chance.choice(OUTCOMES))
            for number, each in enumerate(rounds, 1)
            for pair in each
        ]

    def _pairing(self):
        order = self.chance.sample(range(self.size), self.size)
        return list(zip(order[::2], order[1::2], strict=False))

    def sides(self):
        for number, white, black, kind, score in self.games:
            yield number, white, black, 0, kind, score
            yield number, black, white, 1, kind, 2 - score

    def cells(self, player, game, bye, number_of):
        own = {
            number: game(number_of[rival], *rest) for number, me, rival, *rest in self.sides() if me == player
        }
        return [own.get(number, bye) for number in range(1, 6)]

    def assert_read_from(self, name, lines, options=""):
        write(name, "\n".join(lines) + "\n")
        answer = Answer(f"rate {name} --k 20 --date 2026-03-07 {options}")
        assert answer.codes == set()
        assert answer.column("rating") == {
            name: rating or None for name, rating in zip(self.names, self.ratings, strict=True)
        }
        read = [each for each in answer.json["games"] if each["opponent"]]
        assert Counter(
            (each["player"], each["opponent"], each["reason"] == "forfeit", each["score"]) for each in read
        ) == Counter(
            (self.names[me], self.names[rival], kind == "forfeit", score / 2)
            for _, me, rival, _, kind, score in self.sides()
        )


pytestmark = [pytest.mark.slow, pytest.mark.parametrize("seed", range(6))]


@pytest.mark.parametrize("by_rank", [False, True])
@pytest.mark.parametrize("notation", NOTATIONS)
def test_swiss(seed, notation, by_rank):
    event = Tournament(seed)
    order = event.chance.sample(range(event.size), event.size)
    number_of = {player: (position if by_rank else player) + 1 for position, player in enumerate(order)}
    spare = ";;" * (notation == "swiss-manager")
    rows = [
        ";".join(
            [
                str(position + 1) * (position % 3 < 2),
                str(player + 1),
                event.names[player],
                str(event.ratings[player]),
                *event.cells(player, *NOTATIONS[notation], number_of),
            ]
        )
        for position, player in enumerate(order)
    ]
    event.assert_read_from(
        "t.csv", ["Rk.;SNo;Name;Rtg;" + ";".join(f"{number}.Rd{spare}" for number in range(1, 6)), *rows]
    )


@pytest.mark.parametrize("by_name", [False, True])
@pytest.mark.parametrize("form", ["single", "two in a cell", "two columns"])
def test_round_robin(seed, form, by_name):
    event = Tournament(seed, legs=1 if form == "single" else 2)
    between, spare = (";", ";") if form == "two columns" else (" ", "")

    def cell(me, rival):
        results = [mark(*each[4:], "0½1", "-+") for each in event.sides() if each[1:3] == (me, rival)]
        return between.join(results) or "x" + spare

    players = range(event.size)
    heading = ";".join((event.names[each] if by_name else str(each + 1)) + spare for each in players)
    rows = [
        ";".join([event.names[me], str(event.ratings[me]), *(cell(me, rival) for rival in players)])
        for me in players
    ]
    event.assert_read_from("t.csv", [f"Name;Elo;{heading}", *rows])


@pytest.mark.parametrize(
    "headings",
    [
        "White;White rating;Black;Black rating;Result",
        "Blancas;Elo blancas;Negras;Elo negras;Resultado",
        "Weiß;Elo Weiß;Schwarz;Elo Schwarz;Ergebnis",
        "Blancs;Elo des blancs;Noirs;Elo des noirs;Résultat",
        "Brancas;Elo brancas;Pretas;Elo pretas;Resultado",
        "homePlayer;homeRating;awayPlayer;awayRating;result",
        "PLAYER 1;RATING 1;PLAYER 2;RATING 2;SCORE",
    ],
)
def test_game_list_in_any_column_order(seed, headings):
    event = Tournament(seed)
    order = event.chance.sample(range(5), 5)
    rows = [headings.split(";")] + [
        [
            event.names[white],
            event.ratings[white],
            event.names[black],
            event.ratings[black],
            mark(*result, ["0-1", "½-½", "1-0"], ["-:+", "+:-"]),
        ]
        for _, white, black, *result in event.games
    ]
    away_first = "home" in headings and order.index(2) < order.index(0)
    lines = [";".join(str(row[column]) for column in order) for row in rows]
    # With Away first, only the user can say whose score comes first.
    event.assert_read_from("t.csv", lines, "--column result=result" * away_first)


def test_trf(seed):
    event = Tournament(seed)
    game = lambda n, c, *r: f"{n:4} {'wb'[c]} {mark(*r, '0=1', '-+')}"  # noqa: E731
    lines = [
        f"001 {player + 1:4}      {event.names[player]:33} {event.ratings[player]:4}".ljust(91)
        + "  ".join(event.cells(player, game, "0000 - U", range(1, 99)))
        for player in range(event.size)
    ]
    event.assert_read_from("t.trf", ["012 Open", *lines])


def test_pgn(seed):
    event = Tournament(seed)
    lines = []
    for number, white, black, kind, score in event.games:
        tags = {"Event": "Open", "Round": number, "Result": ["0-1", "1/2-1/2", "1-0"][score]}
        tags |= {
            "White": event.names[white],
            "WhiteElo": event.ratings[white],
            "Black": event.names[black],
            "BlackElo": event.ratings[black],
        }
        tags |= {"Termination": "Unplayed"} if kind == "forfeit" else {}
        lines += [
            *(f'[{name} "{value}"]' for name, value in tags.items()),
            "",
            f"1. e4 {{\n[%clk 0:01:00] }} {tags['Result']}",
            "",
        ]
    event.assert_read_from("t.pgn", lines)
