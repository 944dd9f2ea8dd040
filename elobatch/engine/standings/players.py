"""An event's players as a field to be ranked."""

from collections.abc import Sequence
from itertools import dropwhile
from statistics import median

from elobatch.engine.standings.competitors import Field, agree_with_points
from elobatch.model.events.pairing_cards import EventCards, Pairing, PairingCard
from elobatch.model.events.standings import Placing, RoundKind, RoundResult
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.model.events.tournament import Colour
from elobatch.model.frames import NOBODY
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Phrase
from elobatch.model.ratings.codes import GameKind
from elobatch.read.arbiter.tiebreaks import printed_columns
from elobatch.systems.tiebreaks.contest import Contest

_USUAL_IN_A_SWISS = (TieBreak("BH", low_cuts=1), TieBreak("BH"), TieBreak("SB"))
_USUAL_IN_A_ROUND_ROBIN = tuple(map(TieBreak, ("DE", "WIN", "SB", "KS")))


def field_of_players(event_cards: EventCards, *, is_prearranged: bool) -> Field:
    """Return the players with their points, their rounds, and the places and tie-breaks of their file."""
    cards, scoring = event_cards.cards, event_cards.scoring
    points = list(map(event_cards.points_of, cards))
    contest = Contest(
        [_record(event_cards, at, is_prearranged) for at in range(len(cards))],
        list(map(event_cards.bonus_of, cards)),
        scoring.draw,
        scoring.win,
        is_prearranged,
        [card.number or 0 for card in cards],
        [card.rating for card in cards],
    )
    games = [each for card in cards for each in card.pairings if each.on_the_board]
    known = {
        "rounds": event_cards.has_rounds,
        "colours": all(each.colour for each in games),
        "numbers": all(contest.numbers),
    }
    unscored = [
        card.name
        for card in cards
        if card.stated_points is None and any(map(_is_unscored_bye, card.pairings))
    ]
    official = [] if event_cards.event.partial else _official_places(event_cards, points)
    usual = _USUAL_IN_A_SWISS if event_cards.has_rounds else ()
    return Field(
        [Placing(at, card.name, card.number, 0, points[at]) for at, card in enumerate(cards)],
        contest,
        official_places=official,
        printed=_printed(event_cards),
        lacks=frozenset(name for name, is_known in known.items() if not is_known),
        usual=_USUAL_IN_A_ROUND_ROBIN if is_prearranged else usual,
        play_off_places={} if official else _play_off_places(cards, points),
        notes=[Phrase("standings.unscored-byes", {"names": unscored})]
        * bool(unscored and not is_prearranged),
    )


def _play_off_places(cards: Sequence[PairingCard], points: list[float]) -> dict[int, int]:
    """Return the places that only some players are given. Many that defy the points are a starting order."""
    placed = {at: card.final_place for at, card in enumerate(cards) if card.final_place}
    are_few = len(placed) <= max(len(cards) / 2, 2)
    return placed if are_few or agree_with_points([(placed[at], points[at]) for at in placed]) else {}


def _is_unscored_bye(pairing: Pairing) -> bool:
    return pairing.kind is GameKind.BYE and pairing.score is None


def _record(event_cards: EventCards, at: int, is_prearranged: bool) -> list[RoundResult]:
    """Return one player's results: for each round so far, or with no rounds, in the order of play."""
    card = event_cards.cards[at]
    if event_cards.has_rounds:
        by_round = {each.round: each for each in card.pairings}
        absences = (
            Pairing(number, None, GameKind.BYE, None, turn=NOBODY) for number in event_cards.rounds_begun
        )
        pairings = [by_round.get(each.round, each) for each in absences]
    else:
        pairings = [each._replace(round=number) for number, each in enumerate(card.pairings, 1)]
    if is_prearranged:
        free = (RoundResult(each.round or 0, RoundKind.FREE) for each in pairings)
        return [
            rest if each.opponent is None else _result(event_cards, at, each)
            for each, rest in zip(pairings, free, strict=True)
        ]
    return [_result(event_cards, at, each) for each in _with_byes_scored(event_cards, card, pairings)]


def _with_byes_scored(event_cards: EventCards, card: PairingCard, pairings: list[Pairing]) -> list[Pairing]:
    """Return the pairings with a score for each round that shows none, as far as the stated points need.

    Some programs leave a bye's cell blank, and count it in the total.
    """
    scoring, scored = event_cards.scoring, []
    unexplained = event_cards.points_of(card) - event_cards.earned_by(card)
    blanks = sum(map(_is_unscored_bye, pairings))
    for each in pairings:
        if _is_unscored_bye(each):
            is_written = each.turn in {own.turn for own in card.pairings}
            needs_a_win = unexplained > blanks * scoring.draw or (is_written and unexplained >= scoring.win)
            score = 1 if needs_a_win else 0.5 if unexplained >= scoring.draw else 0
            unexplained, blanks = unexplained - scoring.worth(GameKind.BYE, score, None, None), blanks - 1
            each = each._replace(score=score)
        scored.append(each)
    return scored


def _result(event_cards: EventCards, at: int, pairing: Pairing) -> RoundResult:
    """Return a pairing as a round's result in the event's own points."""
    points = event_cards.worth(event_cards.cards[at], pairing)
    if pairing.opponent is None:
        is_awarded = pairing.allocated or pairing.score == 1
        return RoundResult(
            pairing.round or 0, RoundKind.AWARDED_BYE if is_awarded else RoundKind.REQUESTED_BYE, None, points
        )
    if pairing.score is None:
        kind = RoundKind.PENDING
    elif pairing.kind is GameKind.FORFEIT:
        kind = RoundKind.FORFEIT_WIN if pairing.score else RoundKind.FORFEIT_LOSS
    else:
        kind = RoundKind.PLAYED
    conceded = event_cards.worth(event_cards.opponent_in(pairing), event_cards.other_side(at, pairing))
    return RoundResult(
        pairing.round or 0, kind, pairing.opponent, points, conceded, pairing.colour is Colour.BLACK
    )


def _official_places(event_cards: EventCards, points: list[float]) -> list[int]:
    """Return the file's places, or none unless they agree with the points.

    They may be the starting order, or a result may have been corrected after they were printed.
    """
    places, last = [], None
    for card in event_cards.cards:
        # A crosstable leaves a shared place blank after its first row.
        last = card.final_place or (last if event_cards.event.row_per_player else None)
        if last is None:
            return []
        places.append(last)
    from_the_last = sorted(range(len(places)), key=lambda at: (places[at], at), reverse=True)
    # Excluded players are put last, whatever their points.
    ranked = dropwhile(lambda at: _stopped_early(event_cards.cards[at], event_cards), from_the_last)
    return places if agree_with_points([(places[at], points[at]) for at in ranked]) else []


def _stopped_early(card: PairingCard, event_cards: EventCards) -> bool:
    """True if the player did not turn up for the last round, or with no rounds, for as many games as most."""
    attended = [each for each in card.pairings if each.on_the_board or each.score or each.allocated]
    if event_cards.last_round:
        return all((each.round or 0) < event_cards.last_round for each in attended)
    return len(attended) < median(len(each.opponents) for each in event_cards.cards)


def _printed(event_cards: EventCards) -> dict[str, list[float | None]]:
    """Return a crosstable's own tie-break columns, with a figure for each card."""
    event = event_cards.event
    if not (event.row_per_player and isinstance(event.origin, Grid)) or event.heading_row is None:
        return {}
    rows = [cell_position(card.place.cell or "A1")[0] for card in event_cards.cards]
    return printed_columns(event.origin, event.heading_row, rows)
