"""How cells look."""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

from elobatch.model.events.prizes import Currency

INK = "1F3A5F"
GAIN = "1B7A3D"
LOSS = "B3261E"
MUTED = "6B7280"
HAIRLINE = "D9DEE5"


class Style(NamedTuple):
    """A cell's number format, font, fill, alignment and borders."""

    format: str = "General"
    align: Literal["left", "center", "right"] | None = None
    bold: bool = False
    size: int = 11
    colour: str = "000000"
    fill: str | None = None
    wrap: bool = False
    underline: bool = False
    ruled: bool = False
    """Whether the cell has a hairline below."""
    opening: bool = False
    """Whether a ruled cell has a firm line above too, as in the first row of a group."""
    indent: int = 0
    change: bool = False
    """Whether a table colours the value by its sign."""


Restyle = Callable[[Style], Style]
"""A function that changes the style of a cell, or of each cell in a row."""

PLAIN = Style()
NOTE = Style(colour=MUTED, size=10)
TITLE = Style(bold=True, size=16, colour=INK)
SUBTITLE = Style(colour=MUTED)
SECTION = Style(bold=True, size=13, colour=INK)
HEADING = Style(bold=True, colour="FFFFFF", fill=INK, wrap=True, align="center")
OUR_HEADING = HEADING._replace(fill="2F6F62")
"""This heads the columns that we add to the user's table."""

TEXT = Style(ruled=True, align="left", indent=1)
LINK = TEXT._replace(colour=INK, underline=True)
PROSE = TEXT._replace(wrap=True)
# `_W` leaves a letter's room on the right. LibreOffice applies an indent to numbers unevenly.
NUMBER = Style("General_W", ruled=True, align="right")
WHOLE = NUMBER._replace(format="0_W")
SCORE = NUMBER._replace(format="0.0_W")
HUNDREDTHS = NUMBER._replace(format="0.00_W")
DIFFERENCE = NUMBER._replace(format="+0_W;-0_W;0_W")
CHANGE = DIFFERENCE._replace(bold=True, change=True)
EXACT_CHANGE = NUMBER._replace(format="+0.00_W;-0.00_W;0.00_W", change=True)
DATE = NUMBER._replace(format="yyyy-mm-dd", align="center")

COLUMN_STYLES = {
    **dict.fromkeys(("rank", "round", "games", "rating", "opponent-rating", "performance"), WHOLE),
    **dict.fromkeys(("place", "deviation", "counted-games", "required", "average", "floored-rating"), WHOLE),
    **dict.fromkeys(("if-win", "if-draw", "if-loss"), EXACT_CHANGE),
    **{
        "points": SCORE._replace(bold=True),
        "counted-score": SCORE,
        "game-points": SCORE,
        "match-points": NUMBER._replace(bold=True),
        "number": WHOLE,
        "sum": EXACT_CHANGE,
        "rounded": CHANGE,
        "if-k40": DIFFERENCE._replace(colour=MUTED),
    },
    **dict.fromkeys(("new-rating", "first-rating"), WHOLE._replace(bold=True)),
    **dict.fromkeys(("difference", "used-difference"), DIFFERENCE),
    **{"k": NUMBER, "score": SCORE, "expected": HUNDREDTHS, "change": CHANGE, "date": DATE},
}
"""Each column's style, by its name. Any other column holds text."""

TO_TYPE_FILL = "FFF8DC"
NOT_COUNTED_FILL = "E5E7EB"
FIRST_RATING_FILL = "E6F2FB"
PROBLEM_FILLS = {"error": "F8B4B0", "warning": "FDE9A9"}


@cache
def assumed(k: float | None) -> Style:
    """Return the style of an assumed K. Its question mark goes when another K is typed."""
    return NUMBER._replace(format=f'[={k or 0:g}]0"?";General_W')


def money(currency: Currency, *, has_cents: bool) -> Style:
    """Return the style of a prize's amount. It stays a number, and its format shows the currency."""
    before, after = ("".join(f"\\{letter}" for letter in each) for each in currency)
    return NUMBER._replace(format=f"{before}#,##0{'.00' * has_cents}{after}_W", bold=True)


def greyed(style: Style) -> Style:
    """Return the style in grey, as for a game that does not count or an inactive member."""
    return style._replace(colour=MUTED, fill=NOT_COUNTED_FILL)


def tinted(style: Style) -> Style:
    """Return the style with the pale blue fill of a game that counts towards a first rating."""
    return style._replace(fill=FIRST_RATING_FILL)


def stressed(style: Style) -> Style:
    """Return the style in bold on a shaded fill, as for a row of totals."""
    return style._replace(bold=True, fill="DDE5F0")


@cache
def magnified(style: Style, zoom: float) -> Style:
    """Return the style with its font size multiplied by `zoom`."""
    return style._replace(size=int(style.size * zoom))


def by_sign(style: Style, change: float | None) -> Style:
    """Return the style in green for a gain, in red for a loss, and unchanged for neither."""
    return style._replace(colour=GAIN if change > 0 else LOSS) if change else style
