"""A recipe that has been proposed for a table, and how far it may be trusted."""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum, auto
from typing import Any, NamedTuple

from elobatch.model.inputs.recipe import Layout, Recipe
from elobatch.read.recipes.roles import SIDE_ROLES, Roles, with_roles
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning


class Trust(IntEnum):
    """What a guess rests on, from the weakest up."""

    FAR_FETCHED = auto()
    """It is worth a question only if the file has nothing else."""
    DOUBTFUL = auto()
    """It may be offered as an answer, but not taken unasked."""
    ASSUMED = auto()
    """If it has no rival, it is taken, with a warning."""
    PROVED = auto()
    """The cells leave no doubt."""
    SAID = auto()
    """The user or a known heading says so."""


class Guess(NamedTuple):
    """One decision towards a recipe, such as which columns are the sides, or which is the result."""

    roles: Roles
    trust: Trust = Trust.SAID
    doubt: str = ""
    """The key of the question to ask about it, if it has one of its own."""
    column: int | None = None
    """The column that such a question is about."""
    words: tuple[tuple[str, str], ...] = ()
    keys: dict[str, Any] = {}  # noqa: RUF012
    """Other keys of the recipe."""

    def beside(self, roles: Roles) -> "Guess":
        """Return the guess with these roles for the columns to which it gives none."""
        return self._replace(roles=roles | self.roles)

    def at_most(self, trust: Trust) -> "Guess":
        return self._replace(trust=min(self.trust, trust))

    def doubted(self, doubt: str, column: int) -> "Guess":
        """Return the guess as an answer to the question `doubt`, which is about a column."""
        return self.at_most(Trust.DOUBTFUL)._replace(doubt=doubt, column=column)

    @property
    def names_sides(self) -> bool:
        return not SIDE_ROLES.keys().isdisjoint(self.roles.values())


class Proposal(NamedTuple):
    """A whole recipe, with the guesses that it was made of."""

    recipe: Recipe
    guesses: tuple[Guess, ...] = ()

    @property
    def trust(self) -> Trust:
        return min((each.trust for each in self.guesses), default=Trust.SAID)


def proposal_of(table: Table, layout: Layout, guesses: Iterable[Guess]) -> Proposal:
    """Return the table's own recipe, completed by the guesses. Where they differ, a later one wins."""
    # A question points at the file's own column, though the guess may be about a part of it.
    guesses = tuple(each._replace(column=each.column and table.grid.in_file(each.column)) for each in guesses)
    recipe, titles = table.recipe, table.titles
    roles = dict.fromkeys(table.columns(Meaning.IGNORED), "ignore")
    for guess in guesses:
        roles |= guess.roles
        recipe = replace(recipe, words=tuple((dict(guess.words) | dict(recipe.words)).items()), **guess.keys)
    return Proposal(with_roles(replace(recipe, layout=layout, columns=()), roles, titles), guesses)
