"""PGN files: the tags of each game. Moves are counted, not read."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from zlib import crc32

import numpy as np

from elobatch.model.events.details import EventDetails, Format
from elobatch.model.events.tournament import Tournament
from elobatch.model.frames import combinations_of
from elobatch.model.problems.findings import Place, Refusal
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import tidy
from elobatch.read import vocabulary
from elobatch.read.columns.records import Records
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader, round_of_caption
from elobatch.read.games.pairings import Pairings
from elobatch.read.values import cells, dates, personal, time_control
from elobatch.read.values.outcomes import UNREADABLE
from elobatch.read.values.remarks import Status, is_standard_chess, status_mentioned_in, status_of
from elobatch.read.vocabulary import Meaning

_GAME_TAGS = {
    Meaning.EVENT: "Event",
    Meaning.EVENT_DATE: "EventDate",
    Meaning.DATE: "Date",
    Meaning.ROUND: "Round",
    Meaning.TIME_CONTROL: "TimeControl",
    Meaning.RESULT: "Result",
}
_PLAYER_TAGS = {
    Meaning.NAME: "",
    Meaning.RATING: "Elo",
    Meaning.FIDE_ID: "FideId",
    Meaning.TITLE: "Title",
    Meaning.TEAM: "Team",
    Meaning.FEDERATION: "Fed",
}
_TOKEN = re.compile(
    r'\[\s*(?P<tag>\w+)\s*"(?P<value>.*?)"\s*\]\s*(?=\[|$|[0-9*{;])'
    r'|(?P<broken>\[\s*\w+\s*"|^\[\w*\s*$)'
    r"|\{[^{}]{0,80}%clk (?P<hours>[0-9]{1,2}):(?P<minutes>[0-9]{2}):(?P<seconds>[0-9]{2})[^}]*\}"
    r"|\{(?P<remark>[^}]*)\}|(?P<comment>\{.*)|;.*|(?P<moves>[^\[{;]+)"
)
_MOVE = re.compile("[a-h][1-8]")
_ENDINGS = ("1-0", "0-1", "1/2-1/2", "*")
_ONLINE = re.compile(r"lichess|chess\.com|chess24|playchess|freechess|\b(fics|icc)\b|chessarena|online", re.I)


@dataclass
class _Game:
    """One game of a PGN file: its first line, its tags, and a little about its moves."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: int = 0
    """The number of moves by either side. Only the first few are counted."""
    checksum: int = 0
    """A checksum of the moves, which tells a rematch from a second copy of the game."""
    last_word: str = ""
    is_marked_forfeit: bool = False
    """Whether a comment says so before its moves and its result."""
    clock: int | None = None
    """The seconds that the first clock in its comments shows."""

    def tag(self, name: str) -> str:
        """Return a tag's value, or "" if it is missing. `?` counts as missing, except as a player's name."""
        value = self.tags.get(name.lower(), "").strip()
        return "" if value == "?" and name not in ("White", "Black") else value

    @property
    def names(self) -> dict[str, str]:
        """Return White's and Black's names, as the `name` and `opponent` of a message."""
        return {"name": self.tag("White"), "opponent": self.tag("Black")}

    @property
    def identity(self) -> Hashable:
        """Return what two games share only if an ID, or their moves and a time or round, make them one."""
        marks = [self.tag(name) for name in ("GameId", "UTCTime", "Round")]
        if not (self.moves and any(mark.strip("?:0-") for mark in marks)):
            return id(self)
        others = ("White", "Black", "Result", "Event", "Date", "UTCDate", "Site")
        # An ID or a link holds however the moves were annotated.
        is_timed = marks[1].strip("?:0")
        has_an_id = marks[0] or (is_timed and re.search("://.+/.", self.tag("Site") + self.tag("Link")))
        return 0 if has_an_id else self.checksum, self.tag("Link"), *marks, *map(self.tag, others)


def is_pgn(head: str) -> bool:
    return bool(re.search(r'\n\s*\[(Event|Site|White|Black|Date) +"', f"\n{head[:10_000]}", re.I))


def read_pgn(file: str, lines: Iterable[str], context: ReadContext) -> Tournament:
    """Read the games of a PGN file as a tournament, recording problems with their tags and results."""
    games = _each_once(_normalised_games(_split_games(lines), file, context), file, context)
    dated = {game.tag("Event") for game in games if not dates.is_unknown(game.tag("Date"))}
    for game in games:
        if game.tag("Event") not in dated:
            game.tags["date"] = game.tag("UTCDate")

    def records(tags: dict[Meaning, str], side: str = "") -> Records:
        texts = {meaning: [game.tag(side + tag) for game in games] for meaning, tag in tags.items()}
        return Records.on_lines(file, [game.line for game in games], texts)

    facts, seats = records(_GAME_TAGS), [records(_PLAYER_TAGS, side) for side in ("White", "Black")]
    results = facts[Meaning.RESULT]
    outcomes = context.outcomes(results)
    for index in np.flatnonzero(outcomes["kind"] <= UNREADABLE.kind).tolist():
        context.bad_cell(f"unknown-result.{context.sport.name}", results.place(index), results.text(index))
    variant = np.array([not is_standard_chess(game.tag("Variant")) for game in games], bool)
    is_unrated = variant & (outcomes["kind"] == GameKind.PLAYED) & context.scale.official
    outcomes["kind"][is_unrated] = GameKind.NOT_RATED
    if any(game.moves for game in games):
        for index in np.flatnonzero(outcomes["kind"] == GameKind.PLAYED).tolist():
            if not games[index].moves and not any(map(cells.is_nobody, games[index].names.values())):
                context.findings.warning("no-moves", results.place(index), **games[index].names)
    codes = [column.codes for each in (facts, *seats) for column in each.columns.values()] or [results.codes]
    rows = combinations_of(*codes)[0]
    all_differ = len({game.checksum for game in games}) == len(games) > 1 and all(
        game.moves for game in games
    )
    pairings = Pairings(
        facts,
        seats,
        outcomes,
        rows,
        context,
        may_repeat=all_differ,
        details_of=lambda at: _details(games[at]),
    )
    return pairings.tournament(EventHeader())


def _each_once(games: Iterable[_Game], file: str, context: ReadContext) -> list[_Game]:
    """Return the games without those that overlapping downloads have repeated, and warn of any."""
    kept: dict[Hashable, _Game] = {}
    copies = [game for game in games if kept.setdefault(game.identity, game) is not game]
    if copies:
        place, there = Place(file, line=copies[0].line), kept[copies[0].identity].line
        context.findings.warning("repeated-games.same-id", place, there=there, count=len(copies))
    return list(kept.values())


def _details(game: _Game) -> EventDetails:
    """Return the venue, host federation, number of rounds and format that a game's tags give."""
    site = "" if _ONLINE.search(game.tag("Site")) or "://" in game.tag("Site") else tidy(game.tag("Site"))
    host = personal.federation_in(game.tag("EventCountry")) or personal.federation_in(site)
    kind = game.tag("EventType").lower()
    rounds = cells.whole_number(game.tag("EventRounds")) or 0
    named = Format.ROUND_ROBIN if kind.startswith("tourn") else vocabulary.format_named_in(kind)
    return EventDetails(site.removesuffix(host).strip(", "), host, rounds=rounds, format=named)


def _normalised_games(games: Iterable[_Game], file: str, context: ReadContext) -> Iterator[_Game]:
    """Yield the games with their result, event and time control rewritten as a game list would have them.

    A game with no White or no Black tag is left out, with an error.
    """
    games = list(games)
    clocked = {game.tag("TimeControl"): game.clock for game in games if game.clock}
    in_seconds = time_control.those_in_seconds({game.tag("TimeControl") for game in games}, clocked)
    for game in games:
        place = Place(file, line=game.line)
        if missing := [name for name in ("White", "Black") if name.lower() not in game.tags]:
            context.findings.error("damaged-file.pgn-tag", place, tag=missing[0])
        else:
            result, control = _checked_result(game, place, context), _time_control(game, in_seconds)
            game.tags |= {"result": result, "event": _event_name(game), "timecontrol": control}
            yield game


def _split_games(lines: Iterable[str]) -> Iterator[_Game]:
    """Yield each game in the lines, with its tags, a count of its first moves and its last word."""
    game = None
    for number, token in _tokens(lines):
        if name := (token["tag"] or "").lower():
            if not game or game.last_word or name in game.tags.keys() & {"event", "white", "black", "result"}:
                yield from filter(None, [game])
                game = _Game(number)
            game.tags[name] = re.sub(r'\\(["\\])', r"\1", token["value"])
        elif token["hours"]:
            if game and game.clock is None:
                game.clock = 3600 * int(token["hours"]) + 60 * int(token["minutes"]) + int(token["seconds"])
        elif token["remark"] is not None:
            if game and not game.last_word:
                game.is_marked_forfeit |= _is_a_mark_of_forfeit(token["remark"])
        elif game and (words := token["moves"].split()):
            game.moves += len(_MOVE.findall(token["moves"])) if game.moves < 2 else 0
            game.checksum = crc32("".join(words).encode(errors="replace"), game.checksum)
            game.last_word = words[-1].replace("½", "1/2")
    yield from filter(None, [game])


def _tokens(lines: Iterable[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield each tag and run of moves with its line number, and each comment that is on one line.

    Line ends matter only to a comment after `;`. A broken tag or an unclosed comment raises Refusal.
    """
    comment_from = 0
    for number, line in enumerate(lines, 1):
        line = line.strip().lstrip("\ufeff")
        if comment_from:
            if re.match(r'\[(Event|White) "', line):
                break
            _, closed, line = line.partition("}")
            comment_from = 0 if closed else comment_from
        for token in () if line.startswith("%") else _TOKEN.finditer(line):
            if token["broken"]:
                raise Refusal("damaged-file.pgn-line", Place(line=number))
            if token["comment"]:
                comment_from = number
            elif token.lastgroup:
                yield number, token
    if comment_from:
        raise Refusal("damaged-file.pgn-comment", Place(line=comment_from))


def _checked_result(game: _Game, place: Place, context: ReadContext) -> str:
    """Return a game's result from its tag or the end of its moves, marked as a forfeit if it was unplayed.

    Record an error if there is none, or if the two disagree.
    """
    ending = game.last_word if game.last_word in _ENDINGS else "*"
    result, termination = game.tag("Result").replace("½", "1/2") or "*", game.tag("Termination").lower()
    if "result" not in game.tags and game.last_word not in _ENDINGS:
        context.findings.error("damaged-file.pgn-tag", place, tag="Result")
    elif result == "*":
        result = ending
    elif result in _ENDINGS and ending not in ("*", result):
        context.findings.error("rows-disagree.pgn", place, value=result, other=ending, **game.names)
    is_unplayed = termination == "unplayed" or (_says_nobody_came(termination) and game.moves < 2)
    is_unplayed |= game.is_marked_forfeit and not game.moves
    if result != "*" and is_unplayed:
        return f"{result} w.o."
    if result == "0-0" and not game.moves:
        context.findings.warning("double-forfeit-assumed", place, **game.names)
        return "-:-"
    return result


def _is_a_mark_of_forfeit(remark: str) -> bool:
    """True for `forfeit` or `forfeit, unrated`, but not for prose that only mentions one."""
    statuses = [status_of(part.strip()) for part in remark.split(",")]
    return Status.FORFEIT in statuses and all(statuses)


def _says_nobody_came(termination: str) -> bool:
    """True for a Termination such as `abandoned` or `won by forfeit`, but not `time forfeit`."""
    return "abandoned" in termination or status_mentioned_in(termination) is Status.FORFEIT


def _time_control(game: _Game, in_seconds: set[str]) -> str:
    """Return a game's TimeControl tag, with its figures marked as seconds if it is `in_seconds`, or online.

    An online site keeps to the standard, so its `120+1` is seconds. Its broadcasts are typed by people.
    """
    site = " ".join(map(game.tag, ("Site", "Link", "GameURL")))
    relayed = re.search("broadcast|study|events", site) or game.tag("BroadcastName") or game.tag("StudyName")
    control = game.tag("TimeControl")
    is_online = _ONLINE.search(site) and not relayed
    return time_control.marked_as_seconds(control) if is_online or control in in_seconds else control


def _event_name(game: _Game) -> str:
    """Return the Event tag, or the broadcast's name if the tag names one game, like `Round 1: A - B`."""
    name = game.tag("Event")
    names_both = all(game.tag(side) and game.tag(side) in name for side in ("White", "Black"))
    per_game = round_of_caption(name) or (names_both and re.search(r" (-|–|vs?\.?) ", name))
    return game.tag("BroadcastName") if per_game else name
