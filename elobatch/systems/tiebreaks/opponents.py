"""Articles 8, 9 and 16: tie-breaks from the opponents' scores."""

from elobatch.model.choices import TieBreakRules
from elobatch.model.events.standings import RoundKind, Term, Working
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.systems.tiebreaks.contest import FORFEITS, MET, Contest
from elobatch.systems.tiebreaks.terms import mean, total, with_cuts


def buchholz(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Sum the opponents' scores (8.1)."""
    return total(with_cuts(_scores_faced(contest, competitor, tiebreak), tiebreak))


def average_buchholz(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Return the mean Buchholz of those met over the board (8.2), to two decimals as FIDE's checker does."""
    of_opponent = fore_buchholz if tiebreak.is_fore else buchholz
    games = contest.games_of(competitor, tiebreak)
    return mean((Term(each, of_opponent(contest, each.rival, tiebreak).value or 0) for each in games), 2)


def fore_buchholz(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Return the Buchholz as if the last round's pairings had all been drawn (8.3)."""
    return buchholz(contest.with_last_round_drawn, competitor, tiebreak)


def sonneborn_berger(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Sum each opponent's score times the points taken from them (9.1)."""
    return sum_of_products(contest, contest, competitor, tiebreak)


def sum_of_products(scores: Contest, points: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Sum each opponent's total in `scores` times what was taken from them in `points` (9.1 and 13.2)."""
    own_rounds = [
        each for each in points.as_seen_by(tiebreak).records[competitor] if each.kind is not RoundKind.FREE
    ]
    faced = zip(own_rounds, _scores_faced(scores, competitor, tiebreak), strict=True)
    return total(with_cuts([Term(own, own.points * each.value, each.value) for own, each in faced], tiebreak))


def koya(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Sum the points taken from those with half the possible score (9.2). A limit moves that line (14.5)."""
    most_games = max(sum(each.kind is not RoundKind.FREE for each in record) for record in contest.records)
    line = (most_games * contest.win + tiebreak.limit) / 2
    met = (each for each in contest.records[competitor] if each.opponent is not None)
    return total(Term(each, each.points) for each in met if contest.scores[each.rival] >= line)


def _scores_faced(contest: Contest, competitor: int, tiebreak: TieBreak) -> list[Term]:
    """Return each round with its opponent's score as it counts, or a stand-in's if it was not played."""
    # As in FIDE's checker, /P does not change what an opponent's own absences count.
    adjusted = contest.scores if contest.is_prearranged else contest.adjusted_scores(tiebreak.edition)
    terms = []
    for at, each in enumerate(contest.as_seen_by(tiebreak).records[competitor]):
        if each.kind in MET:
            score = adjusted[each.rival]
        elif each.kind is RoundKind.FREE:
            continue
        elif tiebreak.edition is TieBreakRules.VIRTUAL:
            score = _virtual_opponents_score(contest, competitor, at)
        elif tiebreak.edition is TieBreakRules.OF_2024:
            score = contest.scores[competitor]
        else:
            score = min(contest.scores[competitor], _highest_dummy(contest, competitor, at))
        terms.append(Term(each, score, score))
    return terms


def _highest_dummy(contest: Contest, competitor: int, at: int) -> float:
    """Return the cap on a dummy's score: the scheduled opponent's, or a draw in every round (16.4)."""
    record = contest.records[competitor]
    if record[at].kind in FORFEITS and record[at].opponent is not None:
        return contest.adjusted_scores(TieBreakRules.OF_2026)[record[at].rival]
    return contest.draw * len(record)


def _virtual_opponents_score(contest: Contest, competitor: int, at: int) -> float:
    """Return the score of one who was level before the round, got the opposite result, and then drew."""
    record = contest.records[competitor]
    before = sum(each.points for each in record[:at])
    own = record[at].points
    opposite = contest.draw if own == contest.draw else contest.win - own
    return before + opposite + contest.draw * (len(record) - at - 1)
