"""Guessing which columns of a game list name its two sides: by the headings, or else by the cells."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations

import numpy as np

from elobatch.model.inputs.grid import BLANK
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.lay_out import with_sides_apart
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.owners import guess_owner
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.sides import Sides
from elobatch.read.recipes.roles import SIDES, Roles
from elobatch.read.table import Table, has_results
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result, sets_in
from elobatch.read.values.pairing_text import result_of_verb, split_pairing
from elobatch.read.vocabulary import NAMES, Heading, Meaning, SideLabel

_IDS = (Meaning.ID, Meaning.ID_OR_NUMBER)


def guess_sides(table: Table, *, pairs: bool) -> Iterator[list[Sides]]:
    """Yield groups of rival guesses at the sides. `pairs` allows doubles."""
    if (pairing := table.column(Meaning.PAIRING)) is not None:
        yield [_in_one_cell(table, pairing, Trust.SAID)]
    elif names := _headed_names(table):
        headed = Sides.in_columns(table, names, Trust.SAID)
        yield (
            (_or_their_players(headed) or _with_partners(headed, pairs=pairs))
            if len(names) == 2
            else [headed]
        )
    elif log := guess_owner(table):
        yield [*_own_teams(log), log]
    else:
        yield _by_cells(table, pairs=pairs)
        yield _by_abbreviations(table) if pairs else []
        columns = range(min(len(table.headings), 2 * thresholds.MOST_CANDIDATES))
        yield from filter(None, (_as_pairings(table, column) for column in columns))


def _as_pairings(table: Table, column: int) -> list[Sides]:
    """Return the guess that a column's cells each have both sides, if enough of them do."""
    texts = list(filter(None, table.cells(column, table.rows[: thresholds.SAMPLED_CELLS]).texts))
    results = [result for first, _, result in map(split_pairing, texts) if first]
    if 2 * len(results) <= len(texts):  # Standings may stand between rounds.
        are_many = len(results) >= max(thresholds.BEYOND_CHANCE, thresholds.SOME * len(texts))
        return [_in_one_cell(table, column, Trust.DOUBTFUL)] if are_many else []
    # `Ada - Bo 1-0` or `Ada - Bo 6-4 7-5` can be nothing else, nor `Owls 3-1 Bats` if the names recur.
    plain = sum(is_chess_result(each) or len(sets_in(each)) > 1 for each in results)
    sides = _in_one_cell(table, column, Trust.ASSUMED)
    are_scored = sum(map(bool, results)) >= max(thresholds.BEYOND_CHANCE, thresholds.NEARLY_ALL * len(texts))
    if plain >= max(thresholds.FEW, len(results) / 2) or (are_scored and sides.are_beyond_doubt):
        sides = _in_one_cell(table, column, Trust.PROVED)
    has_verbs = all(any(map(result_of_verb, text.split()[1:-1])) for text in texts)
    # With `beat` in every row, it is no sign of a mistake that the first side always wins.
    return [replace(sides, guess=sides.guess._replace(column=None)) if has_verbs else sides]


def _own_teams(log: Sides) -> list[Sides]:
    """Return a rival to a log whose owner is open: a Team left of the Opponent is one of the club's own."""
    table, [opponents] = log.table, log.second
    teams = [at for at in table.columns(Meaning.TEAM) if at < opponents and table.profile(at).people]
    if log.guess.trust is not Trust.DOUBTFUL or len(teams) != 1:
        return []
    sides = Sides.in_columns(table, [*teams, opponents], Trust.DOUBTFUL)
    return [replace(sides, guess=sides.guess.doubted(log.guess.doubt, opponents))]


def _in_one_cell(table: Table, column: int, trust: Trust) -> Sides:
    """Return the sides that share the cells of a column, as in `Ada - Bo`."""
    first, guess = len(table.headings), Guess({column: "pairing"}, trust, column=column)
    apart = with_sides_apart(table.with_headings({column: Heading(Meaning.PAIRING)}), column)
    return Sides(apart, [first], [first + 1], SideLabel.PLAIN, guess)


def _headed_names(table: Table) -> list[int]:
    """Return the columns that the user or the headings call the sides, or none if they leave it open."""
    names, says_who_won = _called_names(table), has_results(table.headings)
    is_said = any(map(table.is_said, names))
    if len(names) > 2 and not is_said:
        # `Home` and `Away` may head the scores, and a third name may be that of whoever typed the row.
        people = [at for at in names if table.filled(at) and table.profile(at).kind not in FIGURES]
        numbered = [column for column in names if table.headings[column].number]
        names = next((each for each in (people, numbered) if len(each) in (2, 4)), names)
        if len(names) == 3 and any(len(each) == 4 for each in _groups_of_people(table)):
            return []  # The fourth has an odd heading.
    is_sided = any(table.headings[column].number for column in names)
    if len(names) < 2 or not (is_sided or says_who_won or table.columns(Meaning.BOARD)):
        return []
    if is_said or says_who_won:
        return names
    are_scores = all(table.profile(column).kind in FIGURES for column in names)
    return [] if are_scores and (_groups_of_people(table) or _by_abbreviations(table)) else names


def _called_names(table: Table) -> list[int]:
    """Return the columns that are headed as players, or failing that as teams, or as each side's ID."""
    players = table.columns(Meaning.NAME, Meaning.PAIR)
    if len(players) > 1:
        return players
    names = [at for at in table.columns(*NAMES) if table.headings[at].number or not players] or players
    if len(names) == 1 and players:  # A Team may play an Opponent.
        teams = [at for at in table.columns(Meaning.TEAM) if table.have_the_same_people(at, players[0])]
        names = sorted({*names, *teams[:1]})
    return names if len(names) > 1 else [at for at in table.columns(*_IDS) if table.headings[at].number]


def _or_their_players(teams: Sides) -> list[Sides]:
    """Return two rivals if the headed sides are teams, and other columns may name who played for them."""
    table = teams.table
    if any(table.is_said(at) or table.headings[at].meaning is not Meaning.TEAM for at in teams.names):
        return []
    called = (at for at in free_columns(table) if vocabulary.has_word("headings.name", table.title(at)))
    others = (at for at in called if not vocabulary.has_word("words.official", table.title(at)))
    columns = [at for at in others if not table.is_harmless(at) and table.profile(at).people]
    if len(columns) not in (2, 4) or any(_repeats_a_name(table, at, teams.names) for at in columns):
        return []
    if not all(any(map(str.isdigit, table.title(at))) or table.side_of(at).number for at in columns):
        return []  # Such as the umpire and the player of the match.
    return [_perhaps(table, each, columns[0]) for each in (columns, teams.names)]


def _with_partners(headed: Sides, *, pairs: bool) -> list[Sides]:
    """Return the two headed sides, or rivals if two more columns may hold partners or first names."""
    table, names = headed.table, sorted(headed.names)
    others = [at for at in free_columns(table) if table.profile(at).people and not table.is_harmless(at)]
    others = [at for at in others if not _is_beyond_the_table(table, at)]
    playing = (at for at in others if any(table.have_the_same_people(at, each) for each in names))
    players = [column for column in playing if not _repeats_a_name(table, column, names)]
    beside = [column + 1 for column in names]
    are_unheaded = set(beside) <= set(others) and all(map(table.is_unheaded, beside))
    if not ((len(players) == 2 and pairs) or (are_unheaded and table.heading_row is not None)):
        return [headed]
    partners = players if len(players) == 2 else beside
    ours, theirs = partners if headed.names == names else partners[::-1]
    first, second = SIDES[headed.label]

    def rival(our_role: str, their_role: str) -> Sides:
        guess = headed.guess.beside({ours: our_role, theirs: their_role})
        return replace(headed, guess=guess.doubted("unused-names", partners[0]))

    in_parts = [] if players else [rival(f"{first}-given-name", f"{second}-given-name")]
    doubles = replace(rival(first, second), first=[*headed.first, ours], second=[*headed.second, theirs])
    return [*in_parts, *[doubles] * pairs, rival("ignore", "ignore")]


def _is_beyond_the_table(table: Table, column: int) -> bool:
    """True if a column stands to the right of all the headings, and an empty one parts it from them."""
    last = max((at for at, title in enumerate(table.titles) if title), default=column)
    return not all(map(table.filled, range(last + 1, column)))


def _repeats_a_name(table: Table, column: int, names: list[int]) -> bool:
    """True if most of a column's cells are in one of `names` in the same row, as a winner's is."""
    codes = table.grid.codes[table.rows[: thresholds.SAMPLED_CELLS]]
    codes = codes[codes[:, column] != BLANK]
    return bool(2 * (codes[:, [column]] == codes[:, names]).any(axis=1).sum() > len(codes))


def _columns_of_people(table: Table) -> list[int]:
    """Return the columns that hold names, without any that only says who won or repeats another."""
    free = free_columns(table, *NAMES, *_IDS, Meaning.SURNAME)
    telling = (at for at in free if not table.is_harmless(at) or _speaks_of_a_team(table.title(at)))
    telling = (at for at in telling if not vocabulary.is_word_for("labels.remark", table.title(at)))
    said = filter(table.is_said, table.columns(Meaning.NAME))
    people = {*said, *(column for column in telling if table.profile(column).people)}
    by_heading = sorted(people, key=lambda at: (not table.side_of(at).number, at))
    tried = sorted(by_heading[: thresholds.MOST_CANDIDATES])
    columns = [at for at in tried if not any(_is_a_detail_of(table, at, team) for team in tried)]
    for column in columns[::-1]:
        pairs = combinations([each for each in columns if each != column], 2)
        sides = (pair for pair in pairs if not _repeats_a_name(table, pair[0], [pair[1]]))
        if any(table.names_the_winner(column, pair) for pair in sides):
            columns.remove(column)
    return [column for at, column in enumerate(columns) if not _repeats_a_name(table, column, columns[:at])]


def _is_a_detail_of(table: Table, column: int, team: int) -> bool:
    """True for a heading such as `Team 1 keeper` beside `Team 1`, but not `Team 1 player`."""
    ours, theirs = (set(vocabulary.words_in(table.title(at))) for at in (column, team))
    may_play = table.is_said(column) or vocabulary.has_word("headings.name", table.title(column))
    return ours > theirs and _speaks_of_a_team(table.title(team)) and not may_play


def _groups_of_people(table: Table) -> list[list[int]]:
    """Return each group of columns among which the same people recur, the one with most people first."""
    groups: list[list[int]] = []
    for column in _columns_of_people(table):
        joined = [group for group in groups if any(table.have_the_same_people(column, at) for at in group)]
        groups = [*(group for group in groups if group not in joined), sorted([column, *chain(*joined)])]
    sides = (group for group in groups if len(group) > 1)
    return sorted(sides, key=lambda each: -len(table.profile(each[0]).people | table.profile(each[1]).people))


def _by_cells(table: Table, *, pairs: bool) -> list[Sides]:
    """Return the likely sides of a table whose headings do not name them."""
    groups = _groups_of_people(table)
    if not groups:
        return _without_recurring_names(table)
    called = [each for each in groups if all(_speaks_of_a_player(table.title(column)) for column in each)]
    called = called or [each for each in groups if all(_speaks_of_a_team(table.title(at)) for at in each)]
    group, *others = called if len(called) == 1 else groups
    people = _columns_of_people(table)
    are_four_in_a_row = people == list(range(people[0], people[0] + 4)) != group
    if pairs and are_four_in_a_row and len(table.rows) < thresholds.BEYOND_CHANCE and not others:
        # In so few games, not every partner has yet changed places.
        return [Sides.in_columns(table, each, Trust.DOUBTFUL) for each in (people, group[:2])]
    if len(group) == 3 and len(within := [at for at in group if not _is_beyond_the_table(table, at)]) == 2:
        group = within  # The third belongs to standings beside the games.
    if len(group) == 3:  # The third may be a referee.
        numbered = [column for column in group if table.title(column)[-1:].isdigit()]
        if len(numbered) == 2 and len({table.title(column)[:-1] for column in numbered}) == 1:
            return [Sides.in_columns(table, numbered, Trust.PROVED)]
        two = sorted(combinations(group, 2), key=lambda each: (_meetings(table, *each), each[1] - each[0]))
        return [Sides.in_columns(table, list(pair), Trust.DOUBTFUL) for pair in two]
    if len(group) == 4 and pairs:
        return [Sides.in_columns(table, _in_teams(table, group), Trust.PROVED)]
    if others and table.profile(group[0]).has_single_words:
        return _one_group_or_both(table, group, others[0])
    if not called and (players := _players_beside(table, group, people)):
        return [_perhaps(table, each, players[0]) for each in (players, group)]
    return [Sides.in_columns(table, group, Trust.PROVED)]


def _meetings(table: Table, column: int, other: int) -> int:
    """Return how many of the first rows have one name in both columns, so that it would meet itself."""
    ours, theirs = table.grid.block(table.rows[: thresholds.SAMPLED_CELLS], [column, other]).T
    return int(np.count_nonzero((ours == theirs) & (ours != BLANK)))


def _players_beside(table: Table, group: list[int], people: list[int]) -> list[int]:
    """Return two columns in which nobody recurs, if they stand by a group's as players do by teams."""
    others = [at for at in people if at not in group and table.profile(at).is_all_different]
    if not len(others) == len(group) == 2 or abs(others[0] - group[0]) != abs(others[1] - group[1]):
        return []
    counts = [len(table.profile(each[0]).people | table.profile(each[1]).people) for each in (others, group)]
    return others if counts[0] > counts[1] else []


def _perhaps(table: Table, names: list[int], asked_about: int, more: Roles | None = None) -> Sides:
    """Return these columns as one answer to which are the sides, with any `more` roles that go with it."""
    sides = Sides.in_columns(table, names, Trust.DOUBTFUL)
    return replace(sides, guess=sides.guess.beside(more or {}).doubted("name-columns.which", asked_about))


def _by_abbreviations(table: Table) -> list[Sides]:
    """Return the sides if teams go by codes such as `BRA`, which elsewhere are players' federations."""
    texts = {column: table.profile(column).distinct for column in free_columns(table)}
    coded = [at for at, each in texts.items() if all(len(one) == 3 and one.isupper() for one in each)]
    pairs = [pair for pair in combinations(coded, 2) if len(texts[pair[0]] & texts[pair[1]]) > thresholds.FEW]
    if len(pairs) != 1:
        return []
    # Two players of one federation may meet.
    return [] if _meetings(table, *pairs[0]) else [Sides.in_columns(table, list(pairs[0]), Trust.ASSUMED)]


def _one_group_or_both(table: Table, group: list[int], other: list[int]) -> list[Sides]:
    """Return the rivals for two groups of columns, of which one may be first names, or clubs."""
    choices = [(group, {}), (other, dict[int, str]())]
    left, right = sorted((group, other))
    if len(left) == 2 and [column + 1 for column in left] == right:
        choices.insert(0, (right, {left[0]: "first-given-name", left[1]: "second-given-name"}))
    return [_perhaps(table, names, min(more or names), more) for names, more in choices]


def _speaks_of_a_team(title: str) -> bool:
    """True for a heading such as `team_i`. Over names, `Time` is the Portuguese for a team."""
    return vocabulary.has_word(("headings.team", "words.team"), title)


def _speaks_of_a_player(title: str) -> bool:
    """True for a heading such as `red_player` or `white_id`, but not `player1_country`."""
    last = [word for word in vocabulary.words_in(title) if len(word) > 1][-1:]
    keys = ("headings.name", "headings.id_or_number", "words.user")
    return any(vocabulary.is_word_for(keys, word) for word in last)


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
    most = max((len(table.profile(column).people) for column in columns), default=0)
    varied = [column for column in columns if len(table.profile(column).people) > most / 2]
    names = next((each for each in (columns, different, varied) if len(each) == 2), [])
    if not names or all(_is_in_a_ranking(table, column) for column in names):
        return []
    others = [table.profile(column) for column in range(len(table.headings)) if column not in names]
    has_scores = any(each.kind is ColumnKind.SCORES for each in others)
    has_scores |= any(is_chess_result(text) for each in others for text in each.distinct)
    # Beside a plain Name, the other may as well be a club. One with few values may be a group or a round.
    if len(set(known) & set(names)) == 1 or not (names == different or has_scores):
        return [Sides.in_columns(table, names, Trust.FAR_FETCHED)]
    are_many = all(len(table.profile(column).people) > thresholds.FEW for column in names)
    trust = Trust.PROVED if names == different else Trust.ASSUMED if are_many else Trust.DOUBTFUL
    return [Sides.in_columns(table, names, trust)]


def _is_in_a_ranking(table: Table, named: int) -> bool:
    """True if places count up before a column of names, and the figures after it only fall."""
    filled = [at for at in range(table.grid.width) if table.filled(at)]
    before, after = [at for at in filled if at < named][-1:], [at for at in filled if at > named][:1]
    if not (table.holding(ColumnKind.COUNTER, before) and after):
        return False
    figures = [cells.number(text) or 0 for text in table.profile(after[0]).texts]
    return len(set(figures)) >= thresholds.FEW and figures == sorted(figures, reverse=True)
