"""The ways in which programs write a round of a Swiss crosstable, as data."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from elobatch.model.events.tournament import Colour
from elobatch.model.ratings.codes import GameKind
from elobatch.read import vocabulary
from elobatch.read.values import cells

Result = tuple[GameKind, float]

WIN, DRAW, LOSS = ((GameKind.PLAYED, score) for score in (1, 0.5, 0))
FORFEIT_WIN, FORFEIT_LOSS = (GameKind.FORFEIT, 1), (GameKind.FORFEIT, 0)
PENDING = (GameKind.NOT_PLAYED, math.nan)


class RoundCell(NamedTuple):
    """One player's round. A bye has opponent 0."""

    opponent: int
    kind: GameKind
    score: float
    colour: str = ""
    allocated: bool = False


@dataclass(frozen=True)
class Notation:
    """One program's way of writing a round in a crosstable.

    Its patterns see a cell in lower case, with `½` for any half.
    """

    example: str
    game: str
    """With the groups `opponent`, `result` and perhaps `colour`, where `f` marks a forfeit."""
    results: Mapping[str, Result]
    byes: Mapping[str, float] = field(default_factory=dict)
    """A pattern for the cell without spaces, and its score."""
    silent_bye: str | None = None
    """A bye that counts as 0 but shows no score, so that the event may have given it one."""

    def read(self, text: str) -> RoundCell | None:
        """Parse a round's cell as a game or a bye, or return None if it is neither in this notation."""
        text = cells.with_halves(text)
        found = re.fullmatch(self.game, text)
        if found and int(found["opponent"]):
            result = self.results.get(found["result"].replace(" ", ""))
            colour = found.groupdict().get("colour") or ""
            result = (
                (GameKind.FORFEIT, result[1])
                if result and result is not PENDING and colour == "f"
                else result
            )
            return RoundCell(int(found["opponent"]), *result, colour) if result else None
        compact = text.replace(" ", "")
        for pattern, score in self.byes.items():
            if re.fullmatch(pattern, compact):
                allocated = _ALLOCATED.search(compact) or (score == 1 and not _REQUESTED.search(compact))
                return RoundCell(0, GameKind.BYE, score, allocated=bool(allocated))
        is_absent = text and (cells.is_nobody(text) or vocabulary.is_word_for("words.no_game", text))
        return RoundCell(0, GameKind.BYE, math.nan) if is_absent else None


# A bye of a whole point is the pairing's, and any other was asked for, unless TRF or Vega says otherwise.
_ALLOCATED, _REQUESTED = re.compile("^0+[wb-]u$|pab"), re.compile("^0+[wb-]f$|fpb")

_OPPONENT = "(?P<opponent>[0-9]{1,5})"

_BY_SCORE = {"1": WIN, "½": DRAW, "0": LOSS}
_VEGA_BYES = {"1bye|bye1": 1, "½bye|bye½": 0.5, "0bye|bye0|-+": 0}

US_STYLE = Notation(
    "W12, D7, L4, X12, F3, B, H, U",
    rf"(?P<result>[wdlxf]) ?{_OPPONENT}(?: ?\(?(?P<colour>[wb])\)?)?",
    {"w": WIN, "d": DRAW, "l": LOSS, "x": FORFEIT_WIN, "f": FORFEIT_LOSS},
    {"-*[bx](-*|0)": 1, "-*h(-*|0)": 0.5, "-*[ufz](-*|0)|-+|0": 0},
)
NOTATIONS = (
    # chess-results and Swiss-Manager, whose three fields a round arrive joined by spaces
    Notation(
        "12w1, 7b½, 8w0, 12w+, 12b-, -1, -½, 0",
        rf"{_OPPONENT} ?(?P<colour>[wbsnp]|-(?= ?[+-])|(?<! )(?=[+-]$)) ?(?P<result>.?)",
        {"1": WIN, "½": DRAW, "x": DRAW, "=": DRAW, "0": LOSS, "+": FORFEIT_WIN, "-": FORFEIT_LOSS}
        | dict.fromkeys(("", "*", "."), PENDING),
        {"(0?-+)?[1+]": 1, "(0?-+)?[½x=]|abs½": 0.5, "(0?-+)?0|-+": 0},
    ),
    # Vega
    Notation(
        "+W5, =B2, -B4, +F8, -F4, +PAB, =HPB",
        rf"(?P<result>[+=-](?: ?f)?|\??) ?(?P<colour>[wbn]|(?<=f)) ?{_OPPONENT}",
        {"+": WIN, "=": DRAW, "-": LOSS, "+f": FORFEIT_WIN, "-f": FORFEIT_LOSS, "?": PENDING},
        {r"\+(pab|fpb|bye)": 1, "=(hpb|pab|bye)": 0.5, "-(zpb|bye|pab)|-+|0": 0},
    ),
    # Vega's pages, whose two blocks come in either order
    *(
        Notation("1 12w, ½ 7b, 0 8w, 1 12f, 1 BYE", game, _BY_SCORE | {"": PENDING}, _VEGA_BYES)
        for game in (
            rf"(?P<result>[1½0]?) ?(?<![^ ]){_OPPONENT}(?P<colour>[wbf])",
            rf"{_OPPONENT}(?P<colour>[wbf])(?P<result> .|)",
        )
    ),
    US_STYLE,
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

ALLOCATED_BYE = "0*[wb-]u"
TRF = Notation(
    "12 w 1, 7 b =, 8 w +, 0000 - U",
    rf"{_OPPONENT} (?P<colour>[wb-]) ?(?P<result>.?)",
    {"1": WIN, "=": DRAW, "0": LOSS, "+": FORFEIT_WIN, "-": FORFEIT_LOSS}
    | dict.fromkeys(("", "*", "?"), PENDING)
    | {"w": (GameKind.NOT_RATED, 1), "d": (GameKind.NOT_RATED, 0.5), "l": (GameKind.NOT_RATED, 0)},
    {ALLOCATED_BYE: 1, "0*[wb-][f+1w]": 1, "0*[wb-][h=d]": 0.5, "0*[wb-][z0l-]": 0, "0*[wb-]": math.nan},
    silent_bye="0000 -",
)


def choose_notation(texts: Counter[str]) -> Notation | None:
    """Return the notation in which the most cells are games, or None if there are no games in any."""
    return _best_notation(tuple(texts.most_common(400)))


@lru_cache(maxsize=8)
def _best_notation(commonest: tuple[tuple[str, int], ...]) -> Notation | None:
    """Try each notation on texts with their counts. Proposing and building both ask, of the same table."""

    def merit(notation: Notation) -> tuple[int, int]:
        rounds = [(cell, count) for text, count in commonest if (cell := notation.read(text))]
        scored = (count for cell, count in rounds if not math.isnan(cell.score))
        # A forfeit with no colour proves nothing: `1+` may be two games in a round robin.
        paired = ((cell, count) for cell, count in rounds if cell.opponent)
        games = (count for cell, count in paired if cell.colour or cell.kind is not GameKind.FORFEIT)
        return sum(games), sum(scored)

    best = max(NOTATIONS, key=merit)
    return best if merit(best)[0] else None


def colour_key(letters: set[str]) -> dict[str, Colour]:
    """Return the colour that each letter stands for, given the `letters` that a table uses.

    `b` is Black beside `w`, but blancas or blancs beside `n`, and brancas beside `p`.
    """
    key = {"w": Colour.WHITE, "s": Colour.BLACK, "n": Colour.BLACK, "p": Colour.BLACK}
    return key | {"b": Colour.WHITE if letters & {"n", "p"} else Colour.BLACK}


def round_in_words(meant: str, opponent: int) -> RoundCell | None:
    """Parse what a recipe says that a round's cell means, or return None.

    That is chess-results' notation with `#` for the opponent, where the colour may be left out: `#w1`, `#½`.
    """
    found = re.fullmatch("# ?([wb]?) ?(.?)", cells.with_halves(meant.replace("#", "# ")))
    if not found:
        return NOTATIONS[0].read(meant)
    result = NOTATIONS[0].results.get(found[2])
    return RoundCell(opponent, *result, found[1]) if result else None


def from_running_totals(rounds: list[list[str]]) -> list[list[str]]:
    """Return each round's cells in the US style, from an opponent and the points so far: `B8 2.5`.

    A cell stays as it is if its total is no result more than the one before.
    """
    so_far: dict[int, float] = {}

    def result_in(player: int, text: str) -> str:
        pairing, _, written = text.lower().rpartition(" ")
        if (total := cells.number(written)) is None:
            return text
        score, so_far[player] = total - so_far.get(player, 0), total
        opponent, letters = re.sub(r"\D", "", pairing), re.sub(r"[\W\d]", "", pairing)
        if score not in (0, 0.5, 1):
            return text
        if not opponent.strip("0"):
            return "UHB"[int(2 * score)]
        result = letters if letters in ("x", "f") else "LDW"[int(2 * score)]
        return f"{result}{opponent} {letters if has_colours and letters in 'wb' else ''}".strip()

    initials = {text[:1].lower() for texts in rounds for text in texts}
    has_colours = initials.isdisjoint("ln")  # Beside L, a W is a win. Beside N, a B is White.
    return [[result_in(player, text) for player, text in enumerate(texts)] for texts in rounds]
