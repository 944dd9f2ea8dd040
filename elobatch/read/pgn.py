"""PGN files: the tags of each game. Moves are not read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from elobatch.model.findings import Place, Refusal
from elobatch.model.tournament import Tournament
from elobatch.read import dates
from elobatch.read.details import Details, round_of_caption
from elobatch.read.outcomes import UNREADABLE, read_outcomes
from elobatch.read.pairings import Pairings
from elobatch.read.reading import Reading
from elobatch.read.records import Records
from elobatch.read.vocabulary import Meaning

_OF_A_GAME = {
    Meaning.EVENT: "Event",
    Meaning.EVENT_DATE: "EventDate",
    Meaning.DATE: "Date",
    Meaning.ROUND: "Round",
    Meaning.TIME_CONTROL: "TimeControl",
    Meaning.RESULT: "Result",
}
_OF_A_PLAYER = {Meaning.NAME: "", Meaning.RATING: "Elo", Meaning.FIDE_ID: "FideId"}
_TAG = re.compile(r'\[\s*(\w+)\s*"(.*?)"\s*\]\s*(?=\[|$|[0-9*{;])')
_OPENS_A_TAG = re.compile(r'\[\s*\w+\s*"|\[\w*\s*$')
_ENDINGS = ("1-0", "0-1", "1/2-1/2", "½-½", "*")


@dataclass
class _Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    words: int = 0
    """How many words of moves there are, with the result."""
    last_word: str = ""

    def tag(self, name: str) -> str:
        value = self.tags.get(name.lower(), "").strip()
        return "" if value == "?" and name not in ("White", "Black") else value


def is_pgn(head: str) -> bool:
    return bool(re.search(r'^\s*\[(Event|Site|White|Black|Date) +"', head[:10_000], re.M | re.I))


def read_pgn(file: str, lines: Iterable[str], reading: Reading) -> Tournament:
    games = []
    for game in _split(lines):
        place = Place(file, line=game.line)
        if missing := [name for name in ("White", "Black") if name.lower() not in game.tags]:
            reading.findings.error("damaged-file.pgn-tag", place, tag=missing[0])
        else:
            game.tags |= {"result": _result(game, place, reading), "event": _event_name(game)}
            games.append(game)
    dated = {game.tag("Event") for game in games if not dates.is_unknown(game.tag("Date"))}
    for game in games:
        if game.tag("Event") not in dated:
            game.tags["date"] = game.tag("UTCDate")

    def records(tags: dict[Meaning, str], side: str = "") -> Records:
        texts = {meaning: [game.tag(side + tag) for game in games] for meaning, tag in tags.items()}
        return Records.on_lines(file, [game.line for game in games], texts)

    facts, seats = records(_OF_A_GAME), [records(_OF_A_PLAYER, side) for side in ("White", "Black")]
    results = facts[Meaning.RESULT]
    outcomes = read_outcomes(results, reading.sport)
    for index in np.flatnonzero(outcomes["kind"] == UNREADABLE.kind).tolist():
        reading.bad_cell(f"unknown-result.{reading.sport.name}", results.place(index), results.text(index))
    codes = [facts[each].codes for each in _OF_A_GAME] + [
        seat[each].codes for seat in seats for each in _OF_A_PLAYER
    ]
    return Pairings(facts, seats, outcomes, np.column_stack(codes), reading).tournament(Details())


def _split(lines: Iterable[str]) -> Iterator[_Game]:
    game, comment_from = None, 0
    for number, line in enumerate(lines, 1):
        line = line.strip().lstrip("\ufeff")
        if comment_from and re.match(r'\[(Event|White) "', line):
            break
        while not comment_from and (tag := _TAG.match(line)):
            if (
                game is None
                or game.words
                or tag[1].lower() in game.tags.keys() & {"event", "white", "black", "result"}
            ):
                if game:
                    yield game
                game = _Game(number)
            game.tags[tag[1].lower()] = re.sub(r'\\(["\\])', r"\1", tag[2])
            line = line[tag.end() :]
        if not comment_from and _OPENS_A_TAG.match(line):
            raise Refusal("damaged-file.pgn-line", Place(line=number))
        if line.startswith("%"):
            continue
        moves, inside = _without_comments(line, inside=bool(comment_from))
        comment_from = (comment_from or number) if inside else 0
        if game and (words := moves.split()):
            game.words, game.last_word = game.words + len(words), words[-1]
    if comment_from:
        raise Refusal("damaged-file.pgn-comment", Place(line=comment_from))
    if game:
        yield game


def _without_comments(line: str, *, inside: bool) -> tuple[str, bool]:
    """The line's moves, and whether a comment is still open at its end."""
    moves = re.sub(
        r"\{[^}]*(\}|$)|;.*", lambda found: " {" if found[1] == "" else " ", "{" + line if inside else line
    )
    return moves.removesuffix("{"), moves.endswith("{")


def _result(game: _Game, place: Place, reading: Reading) -> str:
    ending = game.last_word.replace("½", "1/2") if game.last_word in _ENDINGS else "*"
    result = game.tag("Result").replace("½", "1/2") or "*"
    names = {"name": game.tag("White"), "opponent": game.tag("Black")}
    if "result" not in game.tags and game.last_word not in _ENDINGS:
        reading.findings.error("damaged-file.pgn-tag", place, tag="Result")
    elif result == "*":
        result = ending
    elif result in _ENDINGS and ending not in ("*", result):
        reading.findings.error("rows-disagree.pgn", place, value=result, other=ending, **names)
    if game.tag("Termination").lower() == "unplayed" and result != "*":
        return f"{result} w.o."
    if result == "0-0" and game.words <= 1:
        reading.findings.warning("double-forfeit-assumed", place, **names)
        return "-:-"
    return result


def _event_name(game: _Game) -> str:
    """Broadcasts call each game's event `Round 1: A - B`."""
    name = game.tag("Event")
    names_both = all(game.tag(side) and game.tag(side) in name for side in ("White", "Black"))
    per_game = round_of_caption(name) or (names_both and re.search(r" (-|–|vs?\.?) ", name))
    return game.tag("BroadcastName") if per_game else name
