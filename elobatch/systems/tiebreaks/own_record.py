"""Article 7: tie-breaks from a competitor's own record."""

from collections.abc import Iterable
from itertools import accumulate

from elobatch.model.events.standings import RoundKind, RoundResult, Term, Working
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.systems.tiebreaks.contest import Contest
from elobatch.systems.tiebreaks.terms import total


def wins(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Count the rounds that were worth a win, played or not (7.1)."""
    return _count(each for each in contest.records[competitor] if each.points >= contest.win)


def games_won(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Count the wins over the board (7.2)."""
    return _count(each for each in contest.games_of(competitor, tiebreak) if each.points >= contest.win)


def games_as_black(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Count the games over the board with Black (7.3)."""
    return _count(each for each in contest.games_of(competitor, tiebreak) if each.is_black)


def wins_as_black(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Count the wins over the board with Black (7.4)."""
    games = contest.games_of(competitor, tiebreak)
    return _count(each for each in games if each.is_black and each.points >= contest.win)


def progressive_scores(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Sum the score after each round (7.5). A cut leaves out the first round (14.1.1)."""
    record = contest.records[competitor]
    running = accumulate(each.points for each in record)
    return total(Term(record[at], score, is_cut=at < tiebreak.low_cuts) for at, score in enumerate(running))


def rounds_elected_to_play(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Count the rounds, less requested byes and forfeit losses (7.6)."""
    record = contest.records[competitor]
    return _count(each for each in record if not each.is_voluntary and each.kind is not RoundKind.FREE)


def standard_points(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Count 1 for outscoring the opponent and ½ for equalling them. Unplayed, it is against a draw (7.7)."""

    def term(each: RoundResult) -> Term:
        rival = each.conceded if each.kind is RoundKind.PLAYED else contest.draw
        return Term(each, 1 if each.points > rival else 0.5 if each.points == rival else 0)

    return total(map(term, contest.records[competitor]))


def pairing_number(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Return the start number, of which the lowest ranks first (7.8)."""
    number = contest.numbers[competitor]
    return Working(number, merit=(number if tiebreak.is_reversed else -number,))


def _count(rounds: Iterable[RoundResult]) -> Working:
    return total(Term(each, 1) for each in rounds)
