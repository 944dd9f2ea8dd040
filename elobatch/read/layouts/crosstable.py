"""What Swiss tables and round robins share: a row per player, and each game written twice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from elobatch.model.choices import Pool
from elobatch.model.codes import UNKNOWN, Kind
from elobatch.model.columns import NOBODY, Array
from elobatch.model.tournament import Colour, Entrants, Games, Layout, Results
from elobatch.read import cells, vocabulary
from elobatch.read.details import Details
from elobatch.read.layouts.mirror import Claim, Mirror, Numbering
from elobatch.read.layouts.people import name_column, rating_column, read_people
from elobatch.read.reading import Reading
from elobatch.read.tables import Table
from elobatch.read.vocabulary import Meaning

FOOTBALL_POINTS = (0.0, 1.0, 3.0)


@dataclass
class Crosstable:
    table: Table
    reading: Reading
    rows: Array
    people: Entrants
    claims: list[Claim] = field(default_factory=list)
    unreadable: set[tuple[int, int]] = field(default_factory=set)
    """Position and column of cells already reported, so that their opponents' cells are not."""
    unknown_points: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, table: Table, result_columns: Sequence[int], reading: Reading) -> "Crosstable":
        grid, named = table.grid, name_column(table)
        counters = table.columns(Meaning.NUMBER, Meaning.RANK)
        facts = table.columns(Meaning.RATING, Meaning.FIDE_RATING, Meaning.POINTS, Meaning.FIDE_ID)
        rows = []
        for row in table.rows.tolist():
            texts = grid.row(row)
            results = any(texts[column] for column in result_columns)
            numbered = any(cells.whole_number(texts[column]) for column in counters)
            if not numbered and vocabulary.says("words.total", next(filter(None, texts), "")):
                continue
            if not grid.text(row, named):
                if results and sum(map(bool, texts)) > 1:
                    reading.findings.error("missing-name", grid.place(row, named))
                    rows.append(row)
            elif results or numbered or any(texts[column] for column in facts):
                rows.append(row)
        found = np.array(rows, np.intp)
        return cls(table, reading, found, read_people(table, found, reading))

    def numberings(self) -> list[Numbering]:
        """What an opponent's number may be: a start number, the row's position, or a rank."""

        def by(column: int) -> Numbering:
            numbers = [cells.whole_number(self.table.grid.text(row, column)) or 0 for row in self.rows]
            numbering = {number: position for position, number in enumerate(numbers) if number}
            return numbering if len(numbering) == len(numbers) else {}

        by_position = {position + 1: position for position in range(len(self.rows))}
        columns = self.table.columns
        found = [*map(by, columns(Meaning.NUMBER)), by_position, *map(by, columns(Meaning.RANK))]
        return [each for index, each in enumerate(found) if each and each not in found[:index]] or [{}]

    def choose_numbering(self, candidates: list[Numbering]) -> Numbering:
        """The reading in which the most games mirror each other."""
        if len(candidates) == 1:
            return candidates[0]
        mirrored = [self._mirrored(numbering) for numbering in candidates]
        best = max(mirrored, key=len)
        if best and any(len(games) == len(best) and games != best for games in mirrored):
            self.reading.findings.warning("numbering-assumed", self.table.grid.place(self.table.heading_row))
        return candidates[mirrored.index(best)]

    def _mirrored(self, numbering: Numbering) -> set[tuple[int, int, int]]:
        scores = {
            (claim.player, numbering[claim.opponent], claim.slot): claim.score
            for claim in self.claims
            if numbering.get(claim.opponent, claim.player) != claim.player
        }
        return {
            game for game, score in scores.items() if score + scores.get((game[1], game[0], game[2]), 9) <= 2
        }

    def reject(self, key: str, position: int, column: int, /, **details: object) -> None:
        self.reading.bad_cell(key, self.table.grid, int(self.rows[position]), column, **details)
        self.unreadable.add((position, column))
        self.unknown_points.add(position)

    def results(
        self,
        numbering: Numbering,
        details: Details,
        *,
        rounds: Mapping[int, int] | None,
        points: Sequence[float] = FOOTBALL_POINTS,
    ) -> Results:
        """Check the rows against each other, and make the event.

        `rounds` has the days of those rounds that have one; it is None where slots are not rounds.
        `points` is another scoring that the points column may follow, for a loss, a draw and a win.
        """
        table, grid, reading = self.table, self.table.grid, self.reading
        ghosts = {
            position for position, name in enumerate(self.people.name) if name and cells.is_nobody(name)
        }
        claims = [
            claim._replace(opponent=0, kind=Kind.BYE) if numbering.get(claim.opponent) in ghosts else claim
            for claim in self.claims
            if claim.player not in ghosts
        ]
        mirror = Mirror(grid, self.people, numbering, self.unreadable, reading.findings, rounds is not None)
        claims = mirror.check(claims)
        self._check_points(points, ghosts)
        absent = set(range(len(self.rows))) - {claim.player for claim in claims} - ghosts
        named = name_column(table) or 0
        claims += [Claim(position, 0, 0, Kind.ABSENT, UNKNOWN, Colour.NONE, named, "") for position in absent]
        claims.sort(key=lambda claim: (claim.player, claim.column))

        rated_in = rating_column(table, reading)
        if rated_in is None:
            rated_in = table.column(
                Meaning(f"{reading.options.pool or details.pool or Pool.STANDARD}_rating")
            )
        player = np.array([claim.player for claim in claims], np.int32)
        games = Games.build(
            len(claims),
            entrant=player,
            opponent=[numbering.get(claim.opponent, NOBODY) for claim in claims],
            kind=[claim.kind for claim in claims],
            score=[claim.score for claim in claims],
            colour=[claim.colour for claim in claims],
            round=0 if rounds is None else [claim.slot for claim in claims],
            day=[rounds.get(claim.slot, 0) for claim in claims] if rounds else 0,
            rating=reading.ratings(grid, self.rows, rated_in)[player],
            k=reading.k_factors(grid, self.rows, table.column(Meaning.K))[player],
            row=self.rows[player],
            result_column=[claim.column for claim in claims],
            rating_column=NOBODY if rated_in is None else rated_in,
        )
        event = details.event(grid, Layout.CROSSTABLE, table.heading_row, has_ratings=rated_in is not None)
        return Results([event], self.people, games)

    def _check_points(self, other_scoring: Sequence[float], ghosts: set[int]) -> None:
        grid, column = self.table.grid, self.table.column(Meaning.POINTS, Meaning.SCORE)
        scores: dict[int, list[int]] = defaultdict(list)
        for claim in self.claims:
            if claim.score != UNKNOWN:
                scores[claim.player].append(claim.score)
            elif claim.kind is Kind.BYE:
                self.unknown_points.add(claim.player)
        stated = {
            position: points
            for position, row in enumerate(self.rows)
            if position not in self.unknown_points | ghosts
            and (points := cells.number(grid.text(row, column))) is not None
        }

        def differing(scoring: Sequence[float]) -> dict[int, float]:
            earned = {position: sum(scoring[score] for score in scores[position]) for position in stated}
            return {
                position: points
                for position, points in earned.items()
                if abs(points - stated[position]) > 0.01
            }

        for position, earned in min(differing((0, 0.5, 1)), differing(other_scoring), key=len).items():
            self.reading.findings.warning(
                "points-differ",
                grid.place(self.rows[position], column),
                name=self.people.name[position],
                stated=stated[position],
                earned=float(earned),
            )
