"""Proposing patterns for cells that hold several things, by taking each part for a column of its own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.recipe import Layout
from elobatch.read import thresholds
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.lists.shapes import Part, Shape, parts_of, pattern_of, shape_of_column
from elobatch.read.propose.proposal import Guess, Proposal, Trust, proposal_of
from elobatch.read.recipes.patterns import MOST_WORDED_PARTS, split_by, worded_roles_in
from elobatch.read.recipes.roles import SIDE_ROLES, SIDES, Roles, locate
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.vocabulary import NAMES, Heading, Meaning, SideLabel


@dataclass(frozen=True, eq=False)
class Parts:
    """A table, with the shape of each column whose cells have several parts."""

    whole: Table
    shapes: dict[int, Shape]

    @classmethod
    def of(cls, table: Table) -> "Parts":
        has_figures = table.columns(Meaning.RESULT, Meaning.SCORE, Meaning.SET)
        columns = [] if has_figures else free_columns(table, *NAMES)[: thresholds.MOST_CANDIDATES]
        shapes = {at: shape_of_column(table, at) for at in columns if not table.is_harmless(at)}
        return cls(table, {column: shape for column, shape in shapes.items() if shape})

    @cached_property
    def _sources(self) -> list[int]:
        """Return the file's column for each column of the table in parts."""
        columns = range(self.whole.grid.width)
        return [at for at in columns for _ in parts_of(self.shapes.get(at, (Part.WORDS,)))]

    @cached_property
    def apart(self) -> Table:
        """Return the table with a column for each part. A lone name keeps the heading of its cell."""
        table, grid = self.whole, self.whole.grid
        order, headings = [], []
        for column in range(table.grid.width):
            if column not in self.shapes:
                order.append(column)
                headings.append(table.headings[column])
                continue
            parts = parts_of(self.shapes[column])
            texts = np.full((len(parts), grid.height), "", object)
            texts[:, table.rows] = self._split(column, [each.value for each in parts]).T
            named = parts.index(Part.WORDS) if parts.count(Part.WORDS) == 1 else None
            if named is not None and table.heading_row is not None:
                texts[named, table.heading_row] = table.title(column)
            order += range(grid.codes.shape[1], grid.codes.shape[1] + len(parts))
            headings += [table.headings[column] if at == named else Heading() for at in range(len(parts))]
            grid = grid.with_derived(*((column, each) for each in texts))
        grid = replace(grid, codes=grid.codes[:, order], derived_from=(), bold=(), struck=(), repeated=())
        return replace(
            table, grid=grid, headings=headings, profiles={}, recipe=replace(table.recipe, columns=())
        )

    def _split(self, column: int, roles: list[str]) -> Array:
        """Return a row of texts for each of a column's cells, as a pattern with these roles cuts it."""
        pattern = pattern_of(self.shapes[column], roles)
        return self.whole.cells(column).parse(partial(split_by, pattern)).reshape(-1, len(roles))

    def as_patterns(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        """Return each proposal for the parts as one for the table, if patterns can say the same."""
        return list(filter(None, map(self._as_patterns, proposals)))

    def _as_patterns(self, proposal: Proposal) -> Proposal | None:
        roles = locate(proposal.recipe.columns, self.apart.titles)
        patterns = {
            column: self._pattern_for(column, roles) for column in self.shapes if self._is_read(column, roles)
        }
        if not patterns or not all(patterns.values()) or not self._is_plausible(proposal, roles):
            return None
        guesses = [
            guess._replace(
                roles={
                    self._sources[at]: role for at, role in guess.roles.items() if at < len(self._sources)
                },
                column=None if guess.column is None else self._sources[guess.column],
            )
            for guess in proposal.guesses
        ]
        if (trust := self._trust_in(roles)) is None:
            return None
        return proposal_of(self.whole, Layout.GAMES, [*guesses, Guess(patterns, trust)])

    def _trust_in(self, roles: Roles) -> Trust | None:
        """Return DOUBTFUL if the figures beside the names may number teams, and None if they likely do."""
        columns = [
            at for at, role in roles.items() if role.endswith("-score") and self._sources[at] in self.shapes
        ]
        if len(columns) != 2:
            return Trust.ASSUMED
        scores = self.apart.grid.parse(self.apart.grid.block(self.apart.rows, columns), cells.number, float)
        lower, higher = np.sort(scores[~np.isnan(scores).any(axis=1)]).T
        is_a_race = len(set(higher)) == 1 and higher[0] >= thresholds.FEW and bool((lower < higher).all())
        are_bare = {"(", "["}.isdisjoint(self.shapes[self._sources[columns[0]]])
        if is_a_race or (are_bare and 0 in lower):
            return Trust.ASSUMED
        are_in_two_cells = self._sources[columns[0]] != self._sources[columns[1]]
        are_numbers_of_teams = are_in_two_cells and 0 not in lower and bool((higher < 10).all())
        return None if are_numbers_of_teams else Trust.DOUBTFUL

    def _is_plausible(self, proposal: Proposal, roles: Roles) -> bool:
        """True if the two sides come from one cell, or from two of one shape, and something says who won."""
        outcomes = SIDES[SideLabel.OUTCOME]
        sides = [
            self._sources[at] for at, role in roles.items() if role in SIDE_ROLES and role not in outcomes
        ]
        are_alike = len({self.shapes.get(column) for column in sides}) == 1 and sides[0] in self.shapes
        if not are_alike or proposal.trust is Trust.FAR_FETCHED:
            return False
        # Two bare names may as well be partners, or a surname and a first name.
        from_their_cell = {roles.get(at, "") for at in self._columns_from(sides[0])}
        has_figures = any(role.endswith(("result", "score", "set")) for role in from_their_cell)
        return has_figures or (len(set(sides)) == 1 and "winner" in roles.values())

    def _columns_from(self, column: int) -> list[int]:
        return [at for at, source in enumerate(self._sources) if source == column]

    def _is_read(self, column: int, roles: Roles) -> bool:
        return any(roles.get(at, "ignore") != "ignore" for at in self._columns_from(column))

    def _pattern_for(self, column: int, roles: Roles) -> str:
        """Return the pattern that gives a column's parts these roles, or "" if it would not be sound."""
        shape, columns = self.shapes[column], self._columns_from(column)
        unread = [each.value for each in parts_of(shape)]
        given = [roles.get(at, "ignore") for at in columns]
        for at, (role, part) in enumerate(zip(given, parts_of(shape), strict=True)):
            # A figure after a name that is nothing else belongs to it, as in `Owls 2`.
            follows_a_name = at > 0 and given[at - 1] in SIDE_ROLES
            if role == "ignore" and (part not in (Part.FIGURE, Part.WORDS) or follows_a_name):
                return ""
        given = [usual if role == "ignore" else role for role, usual in zip(given, unread, strict=True)]
        pattern = pattern_of(shape, given)
        if len(worded_roles_in(pattern)) > MOST_WORDED_PARTS or "pairing" in given:
            return ""
        return pattern if (self._split(column, given) == self._split(column, unread)).all() else ""
