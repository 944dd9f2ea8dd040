"""Articles 11 to 13: tie-breaks for teams."""

from itertools import zip_longest

from elobatch.model.events.standings import RoundKind, Term, Working
from elobatch.model.events.tiebreaks import GAME_UNIT, MATCH_UNIT, TieBreak
from elobatch.systems.tiebreaks import encounter, opponents
from elobatch.systems.tiebreaks.contest import Contest
from elobatch.systems.tiebreaks.encounter import Group
from elobatch.systems.tiebreaks.terms import total

_UNITS = {"M": MATCH_UNIT, "G": GAME_UNIT}


def points(contest: Contest, team: int, tiebreak: TieBreak) -> Working:
    """Return the match points or the game points (11.1). MPvGP is whichever does not come first (13.1)."""
    counted = contest.counted_in(tiebreak.name) if tiebreak.name in _UNITS.values() else _secondary(contest)
    return Working(counted.scores[team], [Term(each, each.points) for each in counted.records[team]])


def board_count(contest: Contest, team: int, tiebreak: TieBreak) -> Working:
    """Sum each board's number times the points on it, of which less is better (12.1)."""
    count = total(
        Term(each, sum(number * points for number, points in enumerate(each.boards, 1)))
        for each in contest.records[team]
    )
    return count._replace(merit=(-(count.value or 0),))


def top_boards(contest: Contest, team: int, tiebreak: TieBreak) -> Working:
    """Return the points on the first board. If they are equal, the next board decides, and so on (12.2)."""
    by_board = _points_by_board(contest, team)
    return total(Term(each, sum(each.boards[:1])) for each in contest.records[team])._replace(merit=by_board)


def without_bottom_boards(contest: Contest, team: int, tiebreak: TieBreak) -> Working:
    """Return the points without the last board. If they are equal, the next goes too, and so on (12.3)."""
    by_board = _points_by_board(contest, team)
    merit = tuple(sum(by_board[:kept]) for kept in reversed(range(1, len(by_board))))
    return total(Term(each, sum(each.boards[:-1])) for each in contest.records[team])._replace(merit=merit)


def extended_sonneborn_berger(contest: Contest, team: int, tiebreak: TieBreak) -> Working:
    """Sum each opponent's total times what was taken from it. EMGSB has its MP, and the GP taken (13.2)."""
    totals, taken = (contest.counted_in(_UNITS[letter]) for letter in tiebreak.name[1:3])
    return opponents.sum_of_products(totals, taken, team, tiebreak)


def score_and_schedule(contest: Contest, team: int, tiebreak: TieBreak) -> Working:
    """Return the secondary score plus the Buchholz, scaled to be comparable with it (13.4)."""
    buchholz = (opponents.fore_buchholz if tiebreak.is_fore else opponents.buchholz)(contest, team, tiebreak)
    matches = max(sum(each.kind is not RoundKind.FREE for each in record) for record in contest.records)
    divisor = max(matches * contest.win // _secondary(contest).win, 1)
    return buchholz._replace(
        value=round(_secondary(contest).scores[team] + (buchholz.value or 0) / divisor, 6)
    )


_AFTER_THE_ENCOUNTER = {
    "EDE": (),
    "EDEBT": (board_count, top_boards),
    "EDEBB": (board_count, without_bottom_boards),
    "EDET": (top_boards,),
    "EDEB": (without_bottom_boards,),
}


def extended_encounter(contest: Contest, group: Group, tiebreak: TieBreak) -> dict[int, Working]:
    """Rank by direct encounter on the primary score, else on the secondary, else by the boards (13.3)."""

    def split(level: Group) -> list[Group]:
        for counted in (contest, _secondary(contest)):
            if len(parts := encounter.split_once(counted, level, tiebreak)) > 1:
                return parts
        totals = {(contest.scores[team], _secondary(contest).scores[team]) for team in level}
        steps = _AFTER_THE_ENCOUNTER[tiebreak.name] if len(level) == 2 and len(totals) == 1 else ()
        merits = {
            team: sum((step(contest, team, tiebreak).merit or () for step in steps), ()) for team in level
        }
        return encounter.split_by(level, merits)

    return encounter.encounter_workings(contest, encounter.split_fully(group, split), tiebreak)


def have_equal_game_points(contest: Contest, group: Group) -> bool:
    return len({contest.counted_in(GAME_UNIT).scores[team] for team in group}) == 1


def _points_by_board(contest: Contest, team: int) -> tuple[float, ...]:
    return tuple(map(sum, zip_longest(*(each.boards for each in contest.records[team]), fillvalue=0.0)))


def _secondary(contest: Contest) -> Contest:
    assert contest.secondary is not None
    return contest.secondary
