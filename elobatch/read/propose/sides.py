"""Guessing which columns of a game list name its two sides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.lay_out import with_sides_apart
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.recipes.roles import SIDES, Roles
from elobatch.read.table import Table, has_results
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result
from elobatch.read.values.pairing_text import split_pairing
from elobatch.read.vocabulary import NAMES, Heading, Meaning, MeaningSource, SideLabel

UNNAMED_OWNER = "Me"
_IDS = (Meaning.ID, Meaning.ID_OR_NUMBER)


@dataclass(frozen=True, eq=False)
class Sides:
    """A guess at the columns that name each side of a game list."""

    table: Table
    """It has derived columns for the sides if they share a cell."""
    first: list[int]
    second: list[int]
    label: SideLabel
    guess: Guess

    @property
    def names(self) -> list[int]:
        return self.first + self.second

    @cached_property
    def are_beyond_doubt(self) -> bool:
        """True if they are said to be sides, or people change between them. Two other columns may not be."""
        profiles = [self.table.profile(column) for column in self.names]
        return self.guess.trust is Trust.SAID or any(
            one.shares_players_with(other) for one, other in combinations(profiles, 2)
        )

    def role(self, side: int, meaning: Meaning) -> str:
        """Return the role of the first (0) or the second (1) side's column, such as `white-rating`."""
        return f"{SIDES[self.label][side]}-{meaning.role}"

    @cached_property
    def games(self) -> Array:
        """Return the first rows that name somebody on each side, by which other columns are judged."""
        grid, rows = self.table.grid, self.table.rows[: 2 * thresholds.SAMPLED_CELLS]
        seated = grid.block(rows, [*self.first[:1], *self.second[:1]])
        found: Array = rows[~grid.parse(seated, cells.is_nobody, bool).any(axis=1)]
        return found

    @cached_property
    def in_every_game(self) -> str | None:
        """Return the one player who is in every game, on either side, as the keeper of a log is. Or None."""
        grid = self.table.grid
        seated = grid.block(self.games, self.names)
        if len(self.names) != 2 or len(grid.distinct(seated)) <= thresholds.FEW:
            return None
        commonest = int(np.bincount(seated.ravel()).argmax())
        has_them = seated == commonest
        is_keeper = has_them.any(axis=1).mean() >= thresholds.NEARLY_ALL and has_them.any(axis=0).all()
        return grid.texts[commonest] if is_keeper else None

    def side_called(self, text: str) -> int | None:
        """Return 0 or 1 if a text has a word that only that side's headings have, such as `red`, or None."""
        words = set(vocabulary.words_in(text))
        own = [
            _words_of_one_side(self.table, *each)
            for each in ((self.first, self.second), (self.second, self.first))
        ]
        fitting = [side for side, each in enumerate(own) if words & each]
        return fitting[0] if len(fitting) == 1 else None


def _words_of_one_side(table: Table, own: list[int], other: list[int]) -> set[str]:
    """Return the words that all the headings of one side have, and none of the other's."""
    words = [[set(vocabulary.words_in(table.title(column))) for column in side] for side in (own, other)]
    return set.intersection(*words[0]).difference(*words[1]) if own else set()


def guess_sides(table: Table, *, pairs: bool) -> Iterator[list[Sides]]:
    """Yield groups of rival guesses at the sides: by headings, then by cells. `pairs` allows doubles."""
    if (pairing := table.column(Meaning.PAIRING)) is not None:
        yield [_in_one_cell(table, pairing, Trust.SAID)]
    elif names := _headed_names(table):
        headed = _as_sides(table, names, Trust.SAID)
        yield _with_partners(headed, pairs=pairs) if len(names) == 2 else [headed]
    elif (opponents := _only_opponents(table)) is not None:
        trust = Trust.SAID if table.recipe.owner else Trust.DOUBTFUL
        keys = {"owner": table.recipe.owner or UNNAMED_OWNER}
        guess = Guess({opponents: "opponent"}, trust, "name-columns.owner", opponents, keys=keys)
        yield [Sides(table, [], [opponents], SideLabel.OPPONENT, guess)]
    else:
        yield _by_cells(table, pairs=pairs)
        for column in range(min(len(table.headings), 2 * thresholds.MOST_CANDIDATES)):
            texts = table.cells(column, table.rows[: thresholds.SAMPLED_CELLS]).texts
            if 2 * sum(any(split_pairing(text)) for text in texts) > sum(map(bool, texts)):
                yield [_in_one_cell(table, column, Trust.ASSUMED)]


def _in_one_cell(table: Table, column: int, trust: Trust) -> Sides:
    """Return the sides that share the cells of a column, as in `Ada - Bo`."""
    first, guess = len(table.headings), Guess({column: "pairing"}, trust, column=column)
    headings = [Heading(Meaning.PAIRING) if at == column else each for at, each in enumerate(table.headings)]
    return Sides(
        with_sides_apart(replace(table, headings=headings), column),
        [first],
        [first + 1],
        SideLabel.PLAIN,
        guess,
    )


def _only_opponents(table: Table) -> int | None:
    """Return the one column of names in a log that does not name its owner, or None."""
    names = table.columns(Meaning.NAME, Meaning.PAIR) or table.columns(Meaning.TEAM)
    if len(names) != 1:
        return None
    others = (table.profile(each) for each in free_columns(table))
    is_alone = not any(table.profile(names[0]).shares_players_with(each) for each in others)
    is_opponent = table.headings[names[0]].side is SideLabel.OPPONENT and is_alone
    return names[0] if is_opponent or table.recipe.owner else None


def _headed_names(table: Table) -> list[int]:
    """Return the columns that the user or the headings call the sides, or none if they leave it open."""
    names = table.columns(Meaning.NAME, Meaning.PAIR)
    if len(names) < 2:
        sided = [at for at in table.columns(*NAMES) if table.headings[at].number or not names] or names
        # A Team may play an Opponent.
        teams = [
            at
            for at in table.columns(Meaning.TEAM)
            if names and table.profile(at).shares_players_with(table.profile(names[0]))
        ]
        names = sorted({*sided, *teams[:1]}) if len(sided) == 1 else sided
    if len(names) < 2:
        names = [column for column in table.columns(*_IDS) if table.headings[column].number]
    said = [column for column in names if table.headings[column].basis is MeaningSource.USER]
    if len(names) > 2 and not said:
        # `Home` and `Away` may head the scores, and a third name may be that of whoever typed the row.
        people = [at for at in names if table.filled(at) and table.profile(at).kind not in FIGURES]
        numbered = [column for column in names if table.headings[column].number]
        names = next((each for each in (people, numbered) if len(each) in (2, 4)), names)
        if len(names) == 3 and any(len(each) == 4 for each in _groups_of_people(table)):
            return []  # The fourth has an odd heading.
    is_sided = any(table.headings[column].number for column in names)
    if len(names) < 2 or not (is_sided or has_results(table.headings) or table.columns(Meaning.BOARD)):
        return []
    are_scores = (
        not said
        and len(table.columns(Meaning.UNKNOWN)) > 1
        and not has_results(table.headings)
        and all(table.profile(column).kind in FIGURES for column in names)
    )
    return [] if are_scores and _groups_of_people(table) else names


def _as_sides(
    table: Table, names: list[int], trust: Trust, more: Roles | None = None, doubt: str = ""
) -> Sides:
    """Return the sides in these columns, in the order that their headings give, or else from the left."""
    titles = list(map(table.title, names))
    headings = [
        each if each.number else vocabulary.side_named_in(title) or Heading()
        for each, title in zip((table.headings[column] for column in names), titles, strict=True)
    ]
    numbers = [each.number for each in headings]
    # `Player 1, Player 2` twice over counts the partners, not the sides.
    counts_partners = len(titles) == 4 and titles[:2] == titles[2:] and titles[0][-1:].isdigit()
    is_numbered = all(numbers) and len(set(numbers)) > 1 and not counts_partners
    if is_numbered or (len(names) == 2 and any(numbers) and len(set(numbers)) == 2):
        order = [number or 3 - max(numbers) for number in numbers]
        names = [column for _, column in sorted(zip(order, names, strict=True))]
    labels = {each.side for each in headings}
    label = SideLabel.OPPONENT if SideLabel.OPPONENT in labels else SideLabel.PLAIN
    label = labels.pop() if len(labels) == 1 and is_numbered else label
    first, second = names[: len(names) // 2], names[len(names) // 2 :]
    roles = dict.fromkeys(first, SIDES[label][0]) | dict.fromkeys(second, SIDES[label][1]) | (more or {})
    return Sides(table, first, second, label, Guess(roles, trust, doubt, min(more or names)))


def _with_partners(headed: Sides, *, pairs: bool) -> list[Sides]:
    """Return the two headed sides, with rivals if two more columns may hold partners or first names."""
    table, names = headed.table, sorted(headed.names)
    others = [at for at in free_columns(table) if table.profile(at).people and not table.is_harmless(at)]
    beside = [column + 1 for column in names]
    are_unheaded = set(beside) <= set(others) and all(map(table.is_unheaded, beside))
    players = [
        column
        for column in others
        if any(table.profile(column).shares_players_with(table.profile(each)) for each in names)
        and not _repeats_a_name(table, column, names)
    ]
    partners = players if len(players) == 2 else beside
    has_partners = len(players) == 2 or (are_unheaded and table.heading_row is not None)
    if not has_partners or not (pairs or are_unheaded):
        return [headed]
    ordered = partners if headed.names == names else partners[::-1]
    roles = SIDES[headed.label]

    def rival(*of_partners: str) -> Guess:
        more = dict(zip(ordered, of_partners, strict=True))
        return Guess(headed.guess.roles | more, Trust.DOUBTFUL, "unused-names", partners[0])

    doubles = replace(
        headed, first=[*headed.first, ordered[0]], second=[*headed.second, ordered[1]], guess=rival(*roles)
    )
    in_parts = replace(headed, guess=rival(*(f"{role}-given-name" for role in roles)))
    alone = replace(headed, guess=rival("ignore", "ignore"))
    if players:
        return [doubles, alone] if pairs else [alone]
    return [in_parts, doubles, alone] if pairs else [in_parts, alone]


def _repeats_a_name(table: Table, column: int, names: list[int]) -> bool:
    """True if most of a column's cells are in one of `names` in the same row, as a winner's is."""
    codes = table.grid.codes[table.rows[: thresholds.SAMPLED_CELLS]]
    codes = codes[codes[:, column] != BLANK]
    return bool(2 * (codes[:, [column]] == codes[:, names]).any(axis=1).sum() > len(codes))


def _columns_of_people(table: Table) -> list[int]:
    """Return the columns that hold names, without any that only says who won or repeats another."""
    free = free_columns(table, *NAMES, *_IDS, Meaning.SURNAME)
    is_telling = (at for at in free if not table.is_harmless(at) or _speaks_of_a_team(table.title(at)))
    said = [at for at in table.columns(Meaning.NAME) if table.headings[at].basis is MeaningSource.USER]
    columns = sorted({*said, *(at for at in is_telling if table.profile(at).people)})[
        : thresholds.MOST_CANDIDATES
    ]
    for column in columns[::-1] if len(columns) > 2 else ():
        others = [each for each in columns if each != column]
        pairs = (pair for pair in combinations(others, 2) if not _repeats_a_name(table, pair[0], [pair[1]]))
        if any(table.names_the_winner(column, pair) for pair in pairs):
            columns.remove(column)
    return [column for at, column in enumerate(columns) if not _repeats_a_name(table, column, columns[:at])]


def _groups_of_people(table: Table) -> list[list[int]]:
    """Return each group of columns among which the same people recur, the one with most people first."""
    groups: list[list[int]] = []
    for column in _columns_of_people(table):
        profile = table.profile(column)
        joined = [
            each for each in groups if any(profile.shares_players_with(table.profile(at)) for at in each)
        ]
        groups = [each for each in groups if each not in joined] + [
            sorted([column, *(at for each in joined for at in each)])
        ]
    return sorted(
        (each for each in groups if len(each) > 1),
        key=lambda each: -len(table.profile(each[0]).people | table.profile(each[1]).people),
    )


def _by_cells(table: Table, *, pairs: bool) -> list[Sides]:
    """Return the likely sides of a table whose headings do not name them."""
    groups = _groups_of_people(table)
    if not groups:
        return _without_recurring_names(table)
    called = [each for each in groups if all(_speaks_of_a_player(table.title(column)) for column in each)]
    called = called or [each for each in groups if all(_speaks_of_a_team(table.title(at)) for at in each)]
    group, *others = called if len(called) == 1 else groups
    people = _columns_of_people(table)
    if (
        pairs
        and len(group) < 4 == len(people) == people[-1] - people[0] + 1
        and len(table.rows) < thresholds.BEYOND_CHANCE
        and not others
    ):
        # In so few games, not every partner has yet changed places.
        return [_as_sides(table, each, Trust.DOUBTFUL) for each in (people, group[:2])]
    if len(group) == 3:  # The third may be a referee.
        return [_as_sides(table, list(pair), Trust.DOUBTFUL) for pair in combinations(group, 2)]
    if len(group) == 4 and pairs:
        return [_as_sides(table, _in_teams(table, group), Trust.PROVED)]
    if not others or not table.profile(group[0]).has_single_words:
        return [_as_sides(table, group, Trust.PROVED)]
    # The others may be first names, clubs or anything else that both sides have.
    guesses = [
        _as_sides(table, each, Trust.DOUBTFUL, doubt="name-columns.which") for each in (group, others[0])
    ]
    steps = {there - here for here, there in zip(group, others[0], strict=False)}
    if len(group) == len(others[0]) == 2 and steps in ({1}, {-1}):
        given, surnames = sorted((group, others[0]))
        parts = dict(zip(given, ("first-given-name", "second-given-name"), strict=True))
        guesses.insert(0, _as_sides(table, surnames, Trust.DOUBTFUL, parts, "name-columns.which"))
    return guesses


def _speaks_of_a_team(title: str) -> bool:
    """True for a heading such as `team_i`. Over names, `Time` is the Portuguese for a team."""
    return any(vocabulary.has_word(key, title) for key in ("headings.team", "words.team"))


def _speaks_of_a_player(title: str) -> bool:
    """True for a heading such as `red_player` or `white_id`, but not `player1_country`."""
    words = [word for word in vocabulary.words_in(title) if len(word) > 1]
    keys = ("headings.name", "headings.id_or_number", "words.user")
    return bool(words) and any(vocabulary.is_word_for(key, words[-1]) for key in keys)


def _in_teams(table: Table, names: list[int]) -> list[int]:
    """Return four columns with each side's together. They are so already, unless other headings say not."""

    def is_borne_out(order: list[int]) -> bool:
        guess = Sides(table, order[:2], order[2:], SideLabel.PLAIN, Guess({}))
        others = (guess.side_called(table.title(at)) for at in range(len(table.headings)) if at not in names)
        return {0, 1} <= set(others)

    alternating = names[::2] + names[1::2]
    return alternating if is_borne_out(alternating) and not is_borne_out(names) else names


def _without_recurring_names(table: Table) -> list[Sides]:
    """Return the sides of a list in which nobody changes sides, such as one round's or one team's."""
    columns, known = _columns_of_people(table), table.columns(*NAMES, Meaning.SURNAME)
    different = [column for column in columns if table.profile(column).is_all_different]
    names = columns if len(columns) == 2 else different
    if len(names) != 2:
        return []
    others = (table.profile(column) for column in range(len(table.headings)) if column not in names)
    has_two_sided_results = any(
        any(map(is_chess_result, each.distinct)) or each.kind is ColumnKind.SCORES for each in others
    )
    # Beside a plain Name, the other may as well be a club. One with few values may be a group or a round.
    if len(set(known) & set(names)) == 1:
        trust = Trust.FAR_FETCHED
    elif names == different:
        trust = Trust.PROVED
    elif not has_two_sided_results:
        trust = Trust.FAR_FETCHED
    else:
        are_many = all(len(table.profile(column).people) > thresholds.FEW for column in names)
        trust = Trust.ASSUMED if are_many else Trust.DOUBTFUL
    return [_as_sides(table, names, trust)]
