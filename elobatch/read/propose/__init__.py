"""All the guessing: where tables lie, and recipes that may read them. Nothing here builds a game."""

from collections.abc import Iterator

from elobatch.model.events.sport import Sport
from elobatch.model.inputs.recipe import Layout, Recipe
from elobatch.read.propose.crosstables import propose_crosstables
from elobatch.read.propose.headings import columns_of_named_rounds, heads_a_list, overruled
from elobatch.read.propose.lists import propose_by_patterns, propose_game_lists
from elobatch.read.propose.proposal import Proposal
from elobatch.read.recipes.patterns import roles_in
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning


def propose(block: Table, given: Recipe, sport: Sport) -> Iterator[list[Proposal]]:
    """Yield recipes that add to the `given` one all that it leaves unsaid, in groups of rivals.

    A later group is meant only for when no reading of the earlier ones stands.
    """
    table = overruled(block, given)
    if any(roles_in(role) for role, _ in given.columns):
        yield propose_by_patterns(table)
        return
    said = [each for each in table.headings if each.is_said]
    has_sides = any(each.names_a_side or each.meaning is Meaning.PAIRING for each in said)
    is_list = given.layout is Layout.GAMES or (not given.layout and (has_sides or heads_a_list(table)))
    if not is_list:
        yield from propose_crosstables(table, sport)
    if is_list or not (given.layout or columns_of_named_rounds(block)):
        yield from propose_game_lists(table, sport)
