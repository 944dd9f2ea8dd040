"""How a sheet is printed: how large, and where its pages end so that no block of rows is split."""

from enum import Enum, auto
from typing import NamedTuple

_A4_POINTS = (595, 842)
_MARGIN_POINTS = (58, 87)
"""The left and right margins together, and the top and bottom ones together."""
_CHARACTER_POINTS = 5.25
_USABLE_SHARE = 0.95
"""Programs differ a little in how much they fit on a page."""
_MOST_BREAKS = 1023
"""Excel allows no more."""
_SMALLEST_ON_A_WALL, _LARGEST_ON_A_WALL = 0.68, 2.5
"""Scales, of letters of 11 points."""
_WIDEST_SPACING = 2


class Printing(Enum):
    IN_PAGES = auto()
    FOR_A_WALL = auto()
    """On one page if it can be read there, and then as large as it fits."""
    LEFT_OUT = auto()


class OnePage(NamedTuple):
    """How a table fills one page."""

    scale: float
    spacing: float
    """How much taller its rows can be made."""
    landscape: bool


def on_one_page(characters: float, points: float) -> OnePage | None:
    """Return how a table of this width and height is largest on one page, or None if that is too small."""

    def fit(across: float, down: float) -> OnePage:
        by_width = (across - _MARGIN_POINTS[0]) / (characters * _CHARACTER_POINTS)
        by_height = (down - _MARGIN_POINTS[1]) / points
        scale = min(by_width, by_height, _LARGEST_ON_A_WALL)
        return OnePage(scale, min(by_height / scale, _WIDEST_SPACING), across > down)

    best = max(fit(*_A4_POINTS), fit(*reversed(_A4_POINTS)))
    return best if best.scale >= _SMALLEST_ON_A_WALL else None


class Pages:
    """A tally of a sheet's row heights, which chooses page breaks that split no block of rows."""

    def __init__(self, characters: float = 1, *, landscape: bool = False, repeated: float = 0) -> None:
        """Work out a page's room when the sheet is shrunk until so many `characters` fit across.

        The heading, which is `repeated` on every page, takes so many points.
        """
        across, down = reversed(_A4_POINTS) if landscape else _A4_POINTS
        scale = min((across - _MARGIN_POINTS[0]) / (characters * _CHARACTER_POINTS), 1)
        self._room = _USABLE_SHARE * (down - _MARGIN_POINTS[1]) / scale - repeated
        self._breaks: list[int] = []
        self._used, self._block = -repeated, 0.0  # The first page has its heading among its rows.
        self._block_after = 0

    def add(self, points: float) -> None:
        """Count a row so many points tall into the current block."""
        self._block += points

    def begin_block(self, after_row: int) -> None:
        """Close the current block, moving it to a new page if it overflows, and begin the next."""
        if self._block_after and self._used + self._block > self._room:
            self._break(self._block_after)
        # A block that is longer than a page runs on, and the next begins a new one.
        self._used, self._block, self._block_after = self._used + self._block, 0, after_row

    @property
    def room_left(self) -> float:
        """Return the height in points that is still free on the current page."""
        return self._room - (self._used + self._block) % self._room

    def begin_page(self, after_row: int) -> None:
        """Begin a new block, and force a page break before it unless it is the sheet's first row."""
        self.begin_block(after_row)
        if after_row:
            self._break(after_row)

    def _break(self, after_row: int) -> None:
        """Record a page break after this row, once, and start counting an empty page."""
        self._used = 0
        if after_row not in self._breaks[-1:]:
            self._breaks.append(after_row)

    def breaks(self) -> list[int]:
        """Close the last block, and return the rows that end a page."""
        self.begin_block(0)
        return self._breaks[:_MOST_BREAKS]
