"""Who sits where in each game of a list: two players or four, of whom some may be nobody."""

import re
from collections.abc import Callable
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from elobatch.model.frames import NOBODY, Array, are_in
from elobatch.model.text import squash_all
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.records import Column, Records
from elobatch.read.context import ReadContext
from elobatch.read.values import cells
from elobatch.read.vocabulary import Meaning

NO_NAME = 0
_SLASH, _ANY_SIGN = map(re.compile, (" ?/ ?", " ?[/&+] ?| (?:[-–y]|and|und|et) "))
_AND = re.compile(" ?[/&+] ?| (?:y|and|und|et) ")
"""A dash may as well part a team from its town or its age group."""


class Seating:
    """The seats of a list's games. Each seat that is taken becomes a row of the tournament's games."""

    def __init__(
        self, seats: list[Records], nobodies: set[str] | None, context: ReadContext, *, pairs: bool
    ) -> None:
        """Seat the players. `nobodies` are the names' cells that are no player, if they are known."""
        self.names, self.codes = _coded_names([seat[Meaning.NAME] for seat in seats], context, pairs=pairs)
        self.width = width = self.codes.shape[1]
        # Partners who are written in one cell share its columns.
        self.seats = [seat for seat in seats for _ in range(width // len(seats))]
        if nobodies is None or width != len(seats):
            nobodies = nobodies_among(self.names.tolist())
        is_nobody = are_in(self.names, nobodies)[self.codes]
        self.present = by_side(~is_nobody)
        if width == 4:  # Otherwise every partner called `?` would be one player.
            self.codes = np.where(is_nobody, NO_NAME, self.codes)
        taken = (self.codes != NO_NAME) & np.repeat(self.present, width // 2, axis=1)
        self._taken = slice(None) if taken.all() else taken.ravel()  # A slice needs no copy.
        self.game = np.repeat(np.arange(len(taken)), width)[self._taken]
        self.place = np.tile(np.arange(width, dtype=np.int8), len(taken))[self._taken]
        self.side = self.place // (width // 2)

    def has(self, meaning: Meaning) -> bool:
        return any(meaning in seat for seat in self.seats)

    def of_taken(self, by_game_and_seat: Array) -> Array:
        """Return, of a value for each game and seat, those of the seats that are taken."""
        return by_game_and_seat.ravel()[self._taken]

    def read(self, meaning: Meaning, reader: Callable[[Column], Array]) -> Any:
        """Return what `reader` makes of each player's cell of this meaning, or NaN if there are none."""
        if not self.has(meaning):
            return np.nan
        values = {seat: reader(seat[meaning]) for seat in dict.fromkeys(self.seats)}
        return self.of_taken(np.column_stack([values[seat] for seat in self.seats]))

    def company(self, entrant: Array) -> dict[str, Array]:
        """Return each player's opponents and partner, given the entrant in each seat that is taken."""
        at_the_table = np.full(self.codes.shape, NOBODY, np.int32)
        at_the_table.ravel()[self._taken] = entrant
        across = (1 - self.side) * (self.width // 2)
        places = {"opponent": across}
        if self.width == 4:
            places |= {"opponent_partner": across + 1, "partner": np.take([1, 0, 3, 2], self.place)}
        return {who: at_the_table[self.game, place] for who, place in places.items()}


def _coded_names(columns: list[Column], context: ReadContext, *, pairs: bool) -> tuple[Array, Array]:
    """Return the distinct names, and each game's two or four as codes into them.

    Partners who share a cell are split: at a slash, at `&` too if they change partners, and at any likely
    sign if they are headed as `pairs`.
    """
    written = [np.array([""], object), *(column.texts for column in columns)]
    shared, names = pd.factorize(np.concatenate(written))
    _, *recodings = np.split(shared.astype(np.int32), np.cumsum(list(map(len, written[:-1]))))
    codes = np.column_stack([new[column.codes] for new, column in zip(recodings, columns, strict=True)])
    for column in columns if cells.any_broken(names.tolist()) else ():
        context.texts(column)
    for column in columns if context.sport.pairs else ():
        for index in column.where(lambda text: text.endswith((" &", " /", " +"))):
            context.findings.error("uneven-sides", column.place(index))
    if len(columns) == 2 and context.sport.pairs:
        between = _ANY_SIGN if pairs else _AND if _change_partners(names) else _SLASH
        halves = np.array([_split_partners(name, between) for name in names], object)
        partner_codes, partners = pd.factorize(halves.ravel())
        split = partner_codes.astype(np.int32).reshape(-1, 2)[codes]
        if _are_doubles(split, plays_alone=not set(names[1:]).isdisjoint(halves[halves[:, 1] != ""].ravel())):
            names, codes = partners, split.reshape(-1, 4)
    if codes.shape[1] == 4:  # Where all four places must be filled, somebody who plays alone fills two.
        codes[:, 1::2][(codes[:, ::2] == codes[:, 1::2]).all(axis=1)] = NO_NAME
    return names, codes


def _are_doubles(split: Array, *, plays_alone: bool) -> bool:
    """True if pairs meet pairs. A team such as AC/DC mostly meets plain names, and AC never plays alone."""
    pairs = (split[..., 1] != NO_NAME).sum(axis=1)
    even, uneven = (pairs == 2).sum(), ((pairs == 1) & (split[..., 0] != NO_NAME).all(axis=1)).sum()
    return bool(even and (plays_alone or uneven <= max(even, thresholds.FEW)))


def _change_partners(names: Array) -> bool:
    """True if most sides are two names, and somebody is in several such pairs. Teams' names are not so."""
    pairs = [frozenset(halves) for name in names if all(halves := _split_partners(name, _AND))]
    distinct = set(pairs)
    return 2 * len(pairs) > len(names) and len(frozenset().union(*distinct)) < sum(map(len, distinct))


def _split_partners(name: str, between: re.Pattern[str]) -> list[str]:
    """Return the two doubles partners in a cell such as `Ana / Eva`, or else the name and ""."""
    parts = between.split(name)
    is_pair = len(parts) == 2 and all(parts) and not cells.is_nobody(name) and not cells.is_error_value(name)
    return parts if is_pair else [name, ""]


def nobodies_among(names: list[str], squashed: list[str] | None = None) -> set[str]:
    """Return the names that stand for no player, such as a blank or `bye`.

    A quick screen spares most names the full test. A caller that has `squash_all(names)` may pass it.
    """
    squashed = squash_all(names) if squashed is None else squashed
    suspects = {"", *compress(names, map({"", *vocabulary.known("words.nobody")}.__contains__, squashed))}
    together = " ".join(squashed)
    for word in filter(together.__contains__, vocabulary.known("words.bye")):
        suspects.update(name for name, text in zip(names, squashed, strict=True) if word in text)
    return set(filter(cells.is_nobody, suspects))


def by_side(seats: Array) -> Array:
    """Reduce a mask with two or four seats for each game to two sides, each true if either partner is."""
    return seats if seats.shape[1] == 2 else np.asarray(seats[:, ::2] | seats[:, 1::2])
