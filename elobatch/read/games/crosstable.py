"""From a record for each player to a tournament: what Swiss tables, round robins and TRF share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from math import isnan, nan

import numpy as np

from elobatch.model.events.scoring import CHESS_POINTS, FOOTBALL_POINTS, MATCH_POINTS, Scoring
from elobatch.model.events.tournament import ENTRANTS, GAMES, Colour, Tournament
from elobatch.model.frames import NOBODY, Array, frame_of
from elobatch.model.ratings.codes import GameKind
from elobatch.read.columns.player_details import read_profiles
from elobatch.read.columns.records import Records
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.games.mirror import Claim, MirrorCheck, Numbering
from elobatch.read.games.odd_values import warn_of_far_ratings, warn_of_unsorted_rating
from elobatch.read.values import cells, dates
from elobatch.read.values.notations import Notation, RoundCell, colour_key
from elobatch.read.vocabulary import Meaning

_AT_HOME = {Colour.WHITE: 1, Colour.BLACK: -1, Colour.NONE: 0}


class Crosstable:
    """A table with a row for each player, whose cells are collected and checked against the opponents'."""

    def __init__(
        self, players: Records, context: ReadContext, header: EventHeader, heading_row: int | None = None
    ) -> None:
        self.players, self.context, self.header, self.heading_row = players, context, header, heading_row
        self.people = context.people(players, header.start)
        self.names = self.people["name"]
        self.claims: list[Claim] = []
        self._unreadable: set[tuple[int, int]] = set()
        """Position and column of each cell already reported, so that the opponent's cell is not reported."""
        self._unknown_points: set[int] = set()
        for position in np.flatnonzero(players[Meaning.NAME].blank).tolist():
            context.findings.error("missing-name", players[Meaning.NAME].place(position))
        odd = players[Meaning.NAME].parse(
            lambda text: cells.is_figures(text) and not cells.is_nobody(text), bool
        )
        context.warn("missing-name.figures", players[Meaning.NAME], odd & (2 * odd.sum() < len(odd)))

    def add_rounds(
        self,
        rounds: Mapping[int, tuple[int, list[str]]],
        notation: Notation,
        read: Callable[[str], RoundCell | None] | None = None,
    ) -> None:
        """Parse each round's cells into claims, recording an error for any that is unreadable.

        `rounds` has each round's column, and its text for each player. `read` parses a text, if the
        notation alone does not.
        """
        read = cache(read or notation.read)
        letters = {cell.colour for _, texts in rounds.values() for cell in map(read, texts) if cell}
        colours = colour_key(letters)
        for number, (column, texts) in rounds.items():
            begun = any(texts)
            for position, text in enumerate(texts):
                # Some programs leave a half-point bye blank.
                if text == notation.silent_bye or (not text and begun and not notation.silent_bye):
                    self._unknown_points.add(position)
                if cell := read(text):
                    colour = colours.get(cell.colour, Colour.NONE)
                    self.claims.append(
                        Claim(position, number, *cell[:3], colour, column, text, cell.allocated)
                    )
                elif text:
                    key = "excel-date" if dates.made_by_excel(text) else "unknown-result.swiss"
                    self.reject(key, position, column, text, example=notation.example)

    def reject(self, key: str, position: int, column: int, text: str, /, **header: object) -> None:
        """Record the error `key` for an unreadable cell, and exempt it from the later checks."""
        place = self.players.origin.place(self.players.rows[position], column)
        self.context.bad_cell(key, place, text, **header)
        self._unreadable.add((position, column))
        self._unknown_points.add(position)

    def numbering(self) -> Numbering:
        """Return the map from opponents' numbers to positions in the table.

        The numbers are start numbers, positions or ranks: whichever makes most games agree in both rows.
        """
        size = len(self.names)
        numbers = self.players[Meaning.NUMBER].parse(cells.whole_number)
        ranks = self.players[Meaning.RANK].parse(cells.whole_number)
        candidates: list[Numbering] = []
        for column in (numbers, range(1, size + 1), ranks):
            numbering = {number: position for position, number in enumerate(column) if number}
            if len(numbering) == size and numbering not in candidates:
                candidates.append(numbering)
        if len(candidates) == 1:
            return candidates[0]
        mirrored = list(map(self._mirrored_games, candidates))
        best = max(mirrored, key=len)
        if best and any(len(games) == len(best) and games != best for games in mirrored):
            self.context.findings.warning("numbering-assumed", self.players.origin.place(self.heading_row))
        return candidates[mirrored.index(best)]

    def _mirrored_games(self, numbering: Numbering) -> set[tuple[int, int, int]]:
        """Return each player, opponent and round for which both rows name each other and do not both win.

        `numbering` gives the row that each opponent's number stands for.
        """
        scores = {
            (claim.player, numbering[claim.opponent], claim.slot): claim.score
            for claim in self.claims
            if numbering.get(claim.opponent, claim.player) != claim.player
        }
        return {
            (player, rival, slot)
            for (player, rival, slot), score in scores.items()
            if (rival, player, slot) in scores and not score + scores[rival, player, slot] > 1
        }

    def tournament(
        self,
        numbering: Numbering,
        *,
        rounds: Mapping[int, date] | None,
        scorings: Sequence[Scoring] = (CHESS_POINTS, FOOTBALL_POINTS, MATCH_POINTS),
    ) -> Tournament:
        """Check the rows against each other, and return the event as a tournament.

        `rounds` has the days of those rounds that have one; it is None where slots are not rounds.
        The event gets the first of the `scorings` that its points column follows best.
        """
        players, context, size = self.players, self.context, len(self.names)
        named_in = players[Meaning.NAME].position or 0
        bye_rows = {position for position, name in enumerate(self.names) if name and cells.is_nobody(name)}
        claims = [
            claim._replace(opponent=0, kind=GameKind.BYE, allocated=claim.score == 1)
            if numbering.get(claim.opponent) in bye_rows
            else claim
            for claim in self.claims
            if claim.player not in bye_rows
        ]
        by_round = rounds is not None
        mirror = MirrorCheck(players, self.names, numbering, self._unreadable, context.findings, by_round)
        claims = mirror.check(claims)
        scoring, points = self._checked_points(scorings, bye_rows)
        profiles = read_profiles(players, context) | {"points": points}
        absent = set(range(size)) - {claim.player for claim in claims} - bye_rows
        claims += [
            Claim(position, 0, 0, GameKind.ABSENT, nan, Colour.NONE, named_in, "") for position in absent
        ]
        claims.sort(key=lambda claim: (claim.player, claim.column))

        player = np.array([claim.player for claim in claims], np.int32)
        has_ratings = Meaning.RATING in players
        entrant_of = {position: at for at, position in enumerate(sorted(set(range(size)) - bye_rows))}
        games = frame_of(
            GAMES,
            len(claims),
            entrant=[entrant_of[claim.player] for claim in claims],
            opponent=[entrant_of.get(numbering.get(claim.opponent, NOBODY), NOBODY) for claim in claims],
            kind=[claim.kind for claim in claims],
            score=[claim.score for claim in claims],
            colour=[claim.colour for claim in claims],
            home=[_AT_HOME[claim.colour] for claim in claims],
            allocated=[claim.allocated for claim in claims],
            round=NOBODY if rounds is None else [claim.slot or NOBODY for claim in claims],
            day=[rounds.get(claim.slot) for claim in claims] if rounds else None,
            rating=self._checked_ratings(profiles["points"])[player],
            k=context.k_factors(players[Meaning.K])[player],
            row=players.rows[player],
            column=[claim.column for claim in claims],
            rating_column=players[Meaning.RATING].position if has_ratings else NOBODY,
        )
        event = self.header.event(
            players.origin, self.heading_row, has_ratings=has_ratings, row_per_player=True
        )
        event = replace(event, grid=rounds is None, details=event.details._replace(scoring=scoring))
        entrants = frame_of(ENTRANTS, size, **self.people, **profiles, row=players.rows, column=named_in)
        return Tournament([event], entrants.iloc[list(entrant_of)].reset_index(drop=True), games)

    def _checked_ratings(self, points: Array) -> Array:
        """Return the players' ratings, warning of any that is far from the rest or out of order."""
        column = self.players[Meaning.RATING]
        ratings = self.context.ratings(column)
        warn_of_far_ratings([(column, ratings)], self.context)
        # A final ranking is nearly sorted by rating whenever the favourites do well.
        if Meaning.RANK not in self.players and not (np.diff(points) <= 0).all():
            warn_of_unsorted_rating(column, ratings, self.context)
        return ratings

    def _checked_points(self, scorings: Sequence[Scoring], bye_rows: set[int]) -> tuple[Scoring, Array]:
        """Return the scoring, and each player's stated points or, with a warning, the results' sum."""
        column = self.players[Meaning.POINTS]
        stated = column.parse(cells.number, float)
        unscored = {
            claim.player for claim in self.claims if claim.kind is GameKind.BYE and isnan(claim.score)
        }
        is_checked = ~np.isnan(stated)
        is_checked[list(self._unknown_points | bye_rows | unscored)] = False
        if not is_checked.any():
            return scorings[0], stated

        def differing(scoring: Scoring) -> dict[int, float]:
            earned = self._earned(scoring)
            return {
                at: earned[at] for at in np.flatnonzero(is_checked & (abs(earned - stated) > 0.01)).tolist()
            }

        scoring, wrong = min(((each, differing(each)) for each in scorings), key=lambda each: len(each[1]))
        if 2 * len(wrong) > is_checked.sum():  # Another scoring fits a few totals only by chance.
            scoring, wrong = scorings[0], differing(scorings[0])
        for position, earned in wrong.items():
            header = {"name": self.names[position], "stated": stated[position], "earned": float(earned)}
            self.context.findings.warning("points-differ", column.place(position), **header)
            stated[position] = earned
        return scoring, stated

    def _earned(self, scoring: Scoring) -> Array:
        """Return each player's points by their results."""
        numbers = self.players[Meaning.NUMBER].parse(cells.whole_number)
        earned = [scoring.bonus(number) for number in numbers]
        for claim in self.claims:
            if not isnan(claim.score):
                earned[claim.player] += scoring.worth(
                    claim.kind, claim.score, claim.slot, numbers[claim.player]
                )
            elif claim.opponent:
                earned[claim.player] += scoring.pending
        return np.array(earned, float)
