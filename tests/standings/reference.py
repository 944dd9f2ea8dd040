"""FIDE's tie-breaks, slowly and plainly, from the text of C.07. It shares nothing with the product."""

from fractions import Fraction
from functools import cache
from math import floor

from tests.standings.support import POINTS, rating_of
from tests.systems import reference as fide

OVER_THE_BOARD, HALF = "10=WDL", Fraction(1, 2)
expected = cache(fide.expected)


class Reference:
    def __init__(self, event, edition, is_round_robin):
        self.event, self.edition, self.is_round_robin = event, edition, is_round_robin
        self.rounds = len(event[1])
        self.perfect_performance = cache(self._perfect_performance)

    def points(self, player):
        return sum(Fraction(POINTS[letter]) for _, _, letter in self.event[player])

    def games(self, player):
        letters = OVER_THE_BOARD + "+-" * (self.is_round_robin and self.edition != "2026")
        return [each for each in self.event[player] if each[0] and each[2] in letters]

    def adjusted(self, player):
        letters, score = [letter for _, _, letter in self.event[player]], Fraction(0)
        for at, letter in enumerate(letters):
            if self.is_round_robin:
                is_a_draw = False
            elif self.edition == "virtual":
                is_a_draw = letter not in OVER_THE_BOARD
            else:
                is_a_draw = letter in "HZ" and set(letters[at:]) <= set("HZ-")
            score += HALF if is_a_draw else Fraction(POINTS[letter])
        return score

    def faced(self, player, with_forfeits=False):
        """Each round's opposing score, the points taken, and whether it was a voluntary absence."""
        rounds, before = [], 0
        for number, (opponent, _, letter) in enumerate(self.event[player], 1):
            points = Fraction(POINTS[letter])
            if opponent and (letter in OVER_THE_BOARD or with_forfeits or self.is_round_robin):
                rounds.append((self.adjusted(opponent), points, False))
            elif not self.is_round_robin:
                cap = self.adjusted(opponent) if opponent else HALF * self.rounds
                score = {
                    "virtual": before + 1 - points + HALF * (self.rounds - number),
                    "2024": self.points(player),
                    "2026": min(self.points(player), cap),
                }[self.edition]
                rounds.append((score, points, letter in "HZ-" and self.edition != "virtual"))
            before += points
        return rounds

    def buchholz(self, player, low=0, high=0, with_forfeits=False):
        rounds = sorted(self.faced(player, with_forfeits), key=lambda each: (not each[2], each[0]))
        scores = sorted(score for score, _, _ in rounds[low:])
        return sum(scores[: max(len(scores) - high, 0)])

    def sonneborn_berger(self, player, cut=False, with_forfeits=False):
        rounds = self.faced(player, with_forfeits)
        dropped = [score * points for score, points, _ in sorted(rounds)[:1]]
        dropped += sorted(score * points for score, points, is_absence in rounds if is_absence)[:1]
        return sum(score * points for score, points, _ in rounds) - max(dropped) * cut

    def fore_buchholz(self, player):
        drawn = {
            each: [*rounds[:-1], (*rounds[-1][:2], "=") if rounds[-1][0] else rounds[-1]]
            for each, rounds in self.event.items()
        }
        return Reference(drawn, self.edition, self.is_round_robin).buchholz(player)

    def mean(self, player, figure, cut=0, decimals=0):
        figures = sorted(figure(opponent) for opponent, _, _ in self.games(player))[cut:]
        if not figures:
            return None
        return Fraction(floor(Fraction(sum(figures), len(figures)) * 10**decimals + HALF), 10**decimals)

    def score(self, player):
        return sum(Fraction(POINTS[letter]) for _, _, letter in self.games(player))

    def performance(self, player):
        if not (games := len(self.games(player))):
            return None
        percent = floor(100 * self.score(player) / games + HALF)
        return self.mean(player, rating_of) + fide.DP[percent]

    def _perfect_performance(self, player):
        opponents = [rating_of(opponent) for opponent, _, _ in self.games(player)]
        if not opponents:
            return None
        rating, score = min(opponents) - 800, self.score(player)
        while sum(expected(rating - each) for each in opponents) < score:
            rating += 1
        return rating

    def koya(self, player, limit=0):
        possible = max(sum(bool(opponent) for opponent, _, _ in rounds) for rounds in self.event.values())
        strong = [each for each in self.event if self.points(each) >= HALF * (possible + limit)]
        return sum(POINTS[letter] for opponent, _, letter in self.event[player] if opponent in strong)

    def standard_points(self, player):
        total = 0
        for at, (opponent, _, letter) in enumerate(self.event[player]):
            rival = POINTS[self.event[opponent][at][2]] if letter in OVER_THE_BOARD else HALF
            total += 1 if POINTS[letter] > rival else HALF if POINTS[letter] == rival else 0
        return total

    def values(self, player):
        rounds, games = self.event[player], self.games(player)
        running = [sum(POINTS[letter] for _, _, letter in rounds[:end]) for end in range(1, self.rounds + 1)]
        values = {
            "WIN": sum(POINTS[letter] == 1 for _, _, letter in rounds),
            "WON": sum(POINTS[letter] == 1 for _, _, letter in games),
            "BPG": sum(colour == "b" for _, colour, _ in games),
            "BWG": sum(colour == "b" and POINTS[letter] == 1 for _, colour, letter in games),
            "PS": sum(running),
            "PS/C1": sum(running[1:]),
            "REP": sum(letter not in "HZ-" for _, _, letter in rounds),
            "STD": self.standard_points(player),
            "SB": self.sonneborn_berger(player),
            "SB/C1": self.sonneborn_berger(player, cut=True),
            "SB/P": self.sonneborn_berger(player, with_forfeits=True),
            "ARO": self.mean(player, rating_of),
            "ARO/C1": self.mean(player, rating_of, cut=1),
            "TPR": self.performance(player),
            "PTP": self.perfect_performance(player),
            "APRO": self.mean(player, self.performance),
            "APPO": self.mean(player, self.perfect_performance),
            "RTNG": rating_of(player),
            "TPN": player,
        }
        if self.is_round_robin:
            return values | {
                "KS": self.koya(player),
                "KS/L+1": self.koya(player, 1),
                "KS/L-1": self.koya(player, -1),
            }
        return values | {
            "BH": self.buchholz(player),
            "BH/C1": self.buchholz(player, 1),
            "BH/C2": self.buchholz(player, 2),
            "BH/M1": self.buchholz(player, 1, 1),
            "BH/M2": self.buchholz(player, 2, 2),
            "BH/C1/P": self.buchholz(player, 1, with_forfeits=True),
            "FB": self.fore_buchholz(player),
            "AOB": self.mean(player, self.buchholz, decimals=2),
            "AOB/F": self.mean(player, self.fore_buchholz, decimals=2),
        }

    def direct_encounter(self, tied):
        """The tied players in groups, from the first."""
        letters = OVER_THE_BOARD + "+-" * self.is_round_robin
        sums, unmet = dict.fromkeys(tied, 0), dict.fromkeys(tied, 0)
        for player in tied:
            for rival in set(tied) - {player}:
                scores = [
                    POINTS[letter]
                    for each, _, letter in self.event[player]
                    if each == rival and letter in letters
                ]
                sums[player] += Fraction(sum(scores)) / len(scores) if scores else 0
                unmet[player] += not scores
        if not any(unmet.values()):
            groups = grouped(tied, sums.get)
            return (
                groups
                if len(groups) == 1
                else [each for group in groups for each in self.direct_encounter(group)]
            )
        ahead, rest = [], list(tied)
        while self.edition != "virtual" and len(rest) > 1:
            best = max(rest, key=sums.get)
            if any(sums[each] + unmet[each] >= sums[best] for each in rest if each != best):
                break
            ahead.append([best])
            rest.remove(best)
        return ahead + self.direct_encounter(rest) if ahead else [tied]

    def places(self, order):
        values = {player: self.values(player) for player in self.event}
        groups = grouped(list(self.event), self.points)
        for code in order:
            merit = {
                player: -player if code == "TPN" else values[player].get(code) or 0 for player in self.event
            }
            groups = [
                each
                for tied in groups
                for each in (self.direct_encounter(tied) if code == "DE" else grouped(tied, merit.get))
            ]
        return [
            1 + sum(map(len, groups[: [player in each for each in groups].index(True)]))
            for player in self.event
        ]


def grouped(players, figure):
    return [
        [each for each in players if figure(each) == value]
        for value in sorted(set(map(figure, players)), reverse=True)
    ]
