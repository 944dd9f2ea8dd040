"""The ways in which programs write a round of a Swiss crosstable, as data."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from elobatch.model.codes import Kind
from elobatch.model.tournament import Colour
from elobatch.read import cells

Result = tuple[Kind, float]

WIN, DRAW, LOSS = ((Kind.PLAYED, score) for score in (1, 0.5, 0))
FORFEIT_WIN, FORFEIT_LOSS = (Kind.FORFEIT, 1), (Kind.FORFEIT, 0)
PENDING = (Kind.NOT_PLAYED, math.nan)


class Round(NamedTuple):
    """One player's round. A bye has opponent 0."""

    opponent: int
    kind: Kind
    score: float
    colour: str = ""


@dataclass(frozen=True)
class Notation:
    """Patterns see a cell in lower case, with `½` for any half."""

    example: str
    game: str
    """With the groups `opponent`, `result` and perhaps `colour`."""
    results: Mapping[str, Result]
    byes: Mapping[str, float] = field(default_factory=dict)
    """A pattern for the cell without spaces, and its score."""
    silent_bye: str | None = None
    """A bye that counts as 0 but shows no score, so that the event may have given it one."""

    def read(self, text: str) -> Round | None:
        text = cells.with_halves(text)
        found = re.fullmatch(self.game, text)
        if found and int(found["opponent"]):
            result = self.results.get(found["result"].replace(" ", ""))
            colour = found.groupdict().get("colour") or ""
            return Round(int(found["opponent"]), *result, colour) if result else None
        compact = text.replace(" ", "")
        for pattern, score in self.byes.items():
            if re.fullmatch(pattern, compact):
                return Round(0, Kind.BYE, score)
        return Round(0, Kind.BYE, math.nan) if text and cells.is_nobody(text) else None


_OPPONENT = "(?P<opponent>[0-9]{1,5})"

NOTATIONS = (
    # chess-results and Swiss-Manager, whose three fields a round arrive joined by spaces
    Notation(
        "12w1, 7b½, 8w0, 12w+, 12b-, -1, -½, 0",
        rf"{_OPPONENT} ?(?P<colour>[wbsnp]|-(?= ?[+-])) ?(?P<result>.?)",
        {"1": WIN, "½": DRAW, "x": DRAW, "=": DRAW, "0": LOSS, "+": FORFEIT_WIN, "-": FORFEIT_LOSS}
        | {"": PENDING, "*": PENDING},
        {"(0?-+)?[1+]": 1, "(0?-+)?[½x=]": 0.5, "(0?-+)?0|-+": 0},
    ),
    # Vega
    Notation(
        "+W5, =B2, -B4, +F8, -F4, +PAB, =HPB",
        rf"(?P<result>[+=-](?: ?f)?|\??) ?(?P<colour>[wbn]|(?<=f)) ?{_OPPONENT}",
        {"+": WIN, "=": DRAW, "-": LOSS, "+f": FORFEIT_WIN, "-f": FORFEIT_LOSS, "?": PENDING},
        {r"\+(pab|fpb|bye)": 1, "=(hpb|pab|bye)": 0.5, "-(zpb|bye|pab)|-+|0": 0},
    ),
    # US style
    Notation(
        "W12, D7, L4, X12, F3, B, H, U",
        rf"(?P<result>[wdlxf]) ?{_OPPONENT}(?: ?\(?(?P<colour>[wb])\)?)?",
        {"w": WIN, "d": DRAW, "l": LOSS, "x": FORFEIT_WIN, "f": FORFEIT_LOSS},
        {"-*[bx](-*|0)": 1, "-*h(-*|0)": 0.5, "-*[uf](-*|0)|-+|0": 0},
    ),
    # French
    Notation(
        "+ 26N, = 5B, - 3N, > 8B, < 4N, EXE",
        rf"(?P<result>[+=<>-]) ?{_OPPONENT} ?(?P<colour>[bnw])",
        {"+": WIN, "=": DRAW, "-": LOSS, ">": FORFEIT_WIN, "<": FORFEIT_LOSS},
        {"[+>]?exe(mpt)?|>": 1, "=(exe)?": 0.5, "<|-+|0": 0},
    ),
    # Swiss Perfect
    Notation(
        "12:W, 7:D, 4:L, 7:+, 7:-, 0:W",
        rf"{_OPPONENT} ?: ?(?P<result>.?)",
        {"w": WIN, "d": DRAW, "l": LOSS, "+": FORFEIT_WIN, "-": FORFEIT_LOSS, "": PENDING},
        {"0?:[w+]": 1, "0?:[d=]": 0.5, "0?:[l-]": 0, "0?:": math.nan},
    ),
)

TRF = Notation(
    "12 w 1, 7 b =, 8 w +, 0000 - U",
    rf"{_OPPONENT} (?P<colour>[wb-]) ?(?P<result>.?)",
    {"1": WIN, "=": DRAW, "0": LOSS, "+": FORFEIT_WIN, "-": FORFEIT_LOSS, "": PENDING, "*": PENDING}
    | {"w": (Kind.NOT_RATED, 1), "d": (Kind.NOT_RATED, 0.5), "l": (Kind.NOT_RATED, 0)},
    {"0*[wb-][fu+1w]": 1, "0*[wb-][h=d]": 0.5, "0*[wb-][z0l-]?": 0},
    silent_bye="0000 -",
)


def choose_notation(texts: Counter[str]) -> Notation | None:
    """The one notation in which the most cells are games. None if there are no games in any."""

    def games(notation: Notation) -> int:
        rounds = ((notation.read(text), count) for text, count in texts.most_common(400))
        return sum(count for found, count in rounds if found and found.opponent)

    best = max(NOTATIONS, key=games)
    return best if games(best) else None


def colour_key(letters: set[str]) -> dict[str, Colour]:
    """`b` is Black beside `w`, but blancas or blancs beside `n`, and brancas beside `p`."""
    key = {"w": Colour.WHITE, "s": Colour.BLACK, "n": Colour.BLACK, "p": Colour.BLACK}
    return key | {"b": Colour.WHITE if letters & {"n", "p"} else Colour.BLACK}
