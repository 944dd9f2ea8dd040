"""FIDE's tournament report file, in its edition of 2026. Its words are FIDE's, whatever the language."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from elobatch.engine.arbiter.trf_form import ID_WIDTH, NAME_WIDTH, TEAM_WIDTH
from elobatch.model.choices import Pool
from elobatch.model.events.details import Clock, Format
from elobatch.model.events.pairing_cards import EventCards, Pairing, PairingCard
from elobatch.model.events.scoring import CHESS_POINTS
from elobatch.model.events.teams import Team
from elobatch.model.events.tournament import Colour
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import tidy
from elobatch.render.own_files import signed_trf

_BEFORE_THE_ROUNDS = 89
_COLOURS = {Colour.NONE: "-", Colour.WHITE: "w", Colour.BLACK: "b"}
_RESULTS = {GameKind.PLAYED: "0=1", GameKind.NOT_RATED: "LDW", GameKind.FORFEIT: "--+", GameKind.BYE: "ZHF"}
"""The letters for a loss, a draw and a win."""
_FORMATS = {
    Format.SWISS: "Individual: Swiss-System",
    Format.ROUND_ROBIN: "Individual: Round Robin",
    Format.SCHEVENINGEN: "Scheveningen",
    Format.TEAM: "Team",
}


def write_trf(path: Path, event_cards: EventCards) -> None:
    """Write an event as a TRF file for FIDE. The cards must have been through `as_reported`."""
    cards = sorted(event_cards.cards, key=lambda card: card.number or 0)
    rounds = max((each.round or 0 for card in cards for each in card.pairings), default=1)
    teams = event_cards.event.details.teams.teams if event_cards.event.details.teams else ()
    lines = [
        *_header_records(event_cards, rounds, len(teams)),
        *(_player_record(card, event_cards, rounds) for card in cards),
        *_team_records(teams),
        *(line for line in event_cards.event.details.trf_records if not _is_of_the_header(line)),
    ]
    path.write_bytes(signed_trf("".join(f"{line}\r\n" for line in lines).encode()))


def _header_records(event_cards: EventCards, rounds: int, teams: int) -> Iterator[str]:
    """Yield the TRF's header records (name, venue, dates, counts and so on), in the order of their codes."""
    event, details, days = event_cards.event, event_cards.event.details, event_cards.round_days()
    records = {
        "012": event.name,
        "022": details.venue,
        "032": details.host,
        "042": _trf_date(event.start),
        "052": _trf_date(event.end),
        "062": str(len(event_cards.cards)),
        "072": str(sum(bool(card.rating) for card in event_cards.cards)),
        "082": str(teams),
        "092": _tournament_type(event_cards),
        "102": details.arbiter,
        "122": details.time_control,
        "142": ""
        if event_cards.stage.unfinished and not event_cards.stage.rounds
        else str(max(event_cards.stage.rounds or 0, rounds)),
        "222": _encoded_time_control(details.clock),
    }
    lines = [f"{code} {tidy(text)}" for code, text in records.items()]
    dated = (f"  {_trf_date(days.get(number))[2:]:8}" for number in range(1, max([rounds, *days]) + 1))
    lines.append("132".ljust(_BEFORE_THE_ROUNDS) + "".join(dated))
    kept = list(filter(_is_of_the_header, details.trf_records))
    codes = {line[:3] for line in kept}
    lines += _scoring_records(event_cards) if "162" not in codes else []
    lines += (
        [f"202 {details.tiebreaks.text}"] if details.tiebreaks and codes.isdisjoint(("202", "212")) else []
    )
    yield from sorted([*lines, *kept], key=lambda line: line[:3])


def _is_of_the_header(line: str) -> bool:
    """True for a record about the whole event, which stands before the players."""
    return line[:3] <= "222" or line[:3] in ("352", "362")


def _trf_date(day: date | None) -> str:
    """Return a date as YYYY/MM/DD, or "" for None."""
    return f"{day:%Y/%m/%d}" if day else ""


def _tournament_type(event_cards: EventCards) -> str:
    """Return the text of record 092, the type of tournament, such as `Individual: Swiss-System`.

    No record says the pool, so it is named here unless the time control shows it.
    """
    event, clock = event_cards.event, event_cards.event.details.clock
    kind = (
        Format.TEAM
        if event_cards.is_of_teams
        else Format.ROUND_ROBIN
        if event_cards.cycles
        else event.details.format
    )
    shown = clock.pool if clock else Pool.STANDARD
    named = (
        _FORMATS[kind].replace("Round", "Double Round" if event_cards.cycles == 2 else "Round")
        if kind
        else ""
    )
    return " ".join([named, "" if event.pool is shown else f"({event.pool})"])


def _encoded_time_control(clock: Clock | None) -> str:
    """Return a time control in the notation of record 222, such as `40/5400+30:1800+30`."""
    return ":".join(
        (f"{moves}/" if moves else "") + str(seconds) + (f"+{increment}" if increment else "")
        for moves, seconds, increment in (clock.periods if clock else ())
    )


def _scoring_records(event_cards: EventCards) -> list[str]:
    """Return record 162, unless the event has the points that a TRF takes for granted."""
    scoring, pairings = event_cards.scoring, [each for card in event_cards.cards for each in card.pairings]
    byes = (each.score for each in pairings if each.allocated and each.score is not None)
    bye = scoring.worth(GameKind.BYE, next(byes, 1), None, None)
    points = {"W": scoring.win, "D": scoring.draw, "L": scoring.loss} | (
        {"P": bye} if bye != scoring.win else {}
    )
    if any(each.opponent is not None and each.score is None for each in pairings):
        points["X"] = scoring.pending
    if points == {"W": CHESS_POINTS.win, "D": CHESS_POINTS.draw, "L": CHESS_POINTS.loss}:
        return []
    return ["162  " + "    ".join(f"{letter}{value:4.1f}" for letter, value in points.items())]


def _player_record(card: PairingCard, event_cards: EventCards, rounds: int) -> str:
    """Return a player's fixed-width 001 record: details, points, place and each round's result."""
    by_round = {each.round: each for each in card.pairings}
    unopposed = event_cards.event.details.teams.unopposed if event_cards.event.details.teams else {}
    fide_id = card.fide_id if card.fide_id and len(card.fide_id) <= ID_WIDTH else ""
    rating = round(card.rating) if card.rating and card.rating < 9999 else ""
    fields = (
        f"001 {card.number:4}",
        f"{card.sex or '':1}{''.join(card.titles[:1]):>3}",
        _fitted(card.name, NAME_WIDTH),
        f"{rating:4}",
        f"{card.federation_code or '':3}",
        f"{fide_id:>{ID_WIDTH}}",
        f"{(card.born or '').replace('-', '/'):10}",
        f"{max(min(card.stated_points or 0, 99.5), -9.5):4.1f}",
        f"{card.final_place:4}",
    )
    return " ".join(fields) + "".join(
        _round_entry(by_round.get(number), event_cards, unopposed.get((card.number or 0, number)))
        for number in range(1, rounds + 1)
    )


def _round_entry(pairing: Pairing | None, event_cards: EventCards, as_given: str | None) -> str:
    """Return one round's part of a player record: the opponent's number, colour and result, or a bye."""
    if pairing is None:
        return "  0000 - Z"
    if pairing.opponent is None:
        letter = "U" if pairing.allocated else _RESULTS[GameKind.BYE][int(2 * (pairing.score or 0))]
        return f"  0000 - {as_given or letter}"
    result = "?" if pairing.score is None else _RESULTS[pairing.kind][int(2 * pairing.score)]
    return f"  {event_cards.cards[pairing.opponent].number:4} {_COLOURS[pairing.colour]} {result}"


def _fitted(text: str, width: int) -> str:
    """Return the text tidied, and cut or padded to exactly `width` characters."""
    return tidy(text)[:width].ljust(width)


def _team_records(teams: Sequence[Team]) -> Iterator[str]:
    """Yield each team's record 013, which older programs read, and then each team's new record 310."""
    players = [" ".join(f"{number:4}" for number in team.players) for team in teams]
    for team, numbers in zip(teams, players, strict=True):
        yield f"013 {_fitted(team.name, TEAM_WIDTH)}{numbers}"
    for team, numbers in zip(teams, players, strict=True):
        figures = f"{team.match_points:6.1f} {team.game_points:6.1f} {team.final_place:3}"
        name = f"{_fitted(team.name, TEAM_WIDTH)} {team.nickname_and_strength:12}"
        yield f"310 {team.number:3} {name} {figures}  {numbers}"
