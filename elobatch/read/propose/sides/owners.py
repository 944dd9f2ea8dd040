"""Guessing whose games a table has that names only opponents: a log, or a player's card."""

import re
from dataclasses import replace

from elobatch.read import vocabulary
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.propose.sides.people import ID_MEANINGS
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning, SideLabel

UNNAMED_OWNER = "Me"


def guess_owner(table: Table) -> Sides | None:
    """Return the sides of a log or a card, or None if the table is neither."""
    names = table.columns(Meaning.NAME, Meaning.PAIR) or table.columns(Meaning.TEAM)
    names = names or [
        at for at in table.columns(*ID_MEANINGS) if table.headings[at].side is SideLabel.OPPONENT
    ]
    if len(names) != 1:
        return None
    [opponents], said, titled = names, table.recipe.owner, _player_in_titles(table)
    is_a_card = bool(titled and table.columns(Meaning.ROUND) and table.columns(Meaning.RESULT))
    is_alone = not any(table.have_the_same_people(opponents, column) for column in free_columns(table))
    if not (said or (is_alone and (is_a_card or table.headings[opponents].side is SideLabel.OPPONENT))):
        return None
    # A card has the colour before each result: `w 1`.
    written = (text for column in table.columns(Meaning.RESULT) for text in table.cells(column).texts)
    words = tuple((text, text[2:]) for text in written if re.fullmatch("[wsb] [10½]", text))
    recipe = replace(table.recipe, words=tuple(dict(words + table.recipe.words).items()))
    trust = Trust.SAID if said else Trust.PROVED if titled else Trust.DOUBTFUL
    keys = {"owner": said or titled or UNNAMED_OWNER}
    guess = Guess({opponents: "opponent"}, trust, "name-columns.owner", opponents, keys=keys)
    return Sides(replace(table, recipe=recipe), [], [opponents], SideLabel.OPPONENT, guess)


def _player_in_titles(table: Table) -> str:
    """Return the name in a line such as `Player: Ada Soto` above the table, or ""."""
    lines = [":".join(filter(None, table.grid.row(row))).partition(":") for row in table.title_rows]
    # A bare Name may be the event's, unless a person's details go with it.
    labels = " ".join(label for label, _, _ in lines)
    is_personal = vocabulary.has_word(("headings.rating", "private.birth"), labels)
    named = (line for line in lines if vocabulary.is_word_for("headings.name", line[0]))
    sure = (line[-1] for line in named if is_personal or not vocabulary.is_word_for("labels.name", line[0]))
    return next(sure, "").strip(": ")
