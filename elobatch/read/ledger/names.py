"""Accounting for names that may be none: a word for a bye, a piece of prose, or a name with a figure."""

import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import mode

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import decided
from elobatch.model.frames import Array, positions
from elobatch.model.inputs.recipe import BYE, PLAYER
from elobatch.model.problems.findings import Finding
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.ledger import Doubt
from elobatch.read.recipes.roles import SIDE_ROLES, locate, with_roles
from elobatch.read.table import Table
from elobatch.read.values.outcomes import sets_in
from elobatch.read.values.pairing_text import may_be_a_title
from elobatch.read.vocabulary import Meaning

_WITH_A_RATING = re.compile(r"(\D+) ([5-9][0-9]{2}|[12][0-9]{3})")
_YEARS_OF_FOUNDING = range(1840, 2030)
"""In which a team that has its year in its name may have been founded."""
_YEARS_OF_BIRTH = range(2000, 2030)
"""By which one club tells its youth teams apart."""
_LOWER_CASE_WORD = re.compile(r"(?<!\S)[a-z]{4,}\b")
"""Particles such as `de` and `van` are shorter."""
_WITH_BRACKETS = re.compile(r"(\D+?)( ?[(\[])([0-9]{1,2})([)\]])")


def doubts_of_names(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield the doubts about a list's names."""
    yield from _of_a_bye(table, parsed)
    yield from _of_figures(table, parsed)
    yield from _of_unknown_players(table, parsed)
    yield from _of_sentences(table, parsed)


def _of_unknown_players(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a warning for a name such as `unknown`, under which several people may be rated as one."""
    words, entrants = vocabulary.known("words.unknown"), parsed.tournament.entrants
    if words.isdisjoint(table.grid.squashed):
        return
    for name, row, column in entrants[["name", "row", "column"]].drop_duplicates("name").to_numpy():
        if squash(name) in words and table.recipe.meaning_of(name) == name:
            place = table.grid.place(row, column)
            finding = Finding("warning", "missing-name.figures", place, {"value": name})
            yield Doubt(finding, [table.recipe.with_meaning(name, each) for each in (BYE, PLAYER)])


def _of_sentences(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a question about lines that may be prose or a title, and whose sides play no other game.

    To say that one of their names is a player's settles them all.
    """
    if (column := table.column(Meaning.PAIRING)) is None:
        return
    games = parsed.tournament.games[decided(parsed.tournament.games)]
    names = parsed.tournament.entrants["name"].to_numpy()
    rows, sides = games["row"].to_numpy(), np.array([games["entrant"], positions(games["opponent"])])
    is_lone = (np.bincount(sides[0])[sides] == 1).all(axis=0)
    is_odd = (is_lone & _read_like_prose(names, sides)) | _may_be_titles(table, rows, sides, is_lone)
    doubted = names[sides[0, is_odd]]
    if not len(doubted) or not set(dict(table.recipe.words)).isdisjoint(doubted):
        return
    skipping = table.recipe_skipping(rows[is_odd].tolist())
    confirming = table.recipe.with_meaning(doubted[0], PLAYER)
    usual_spaces = mode(name.count(" ") for name in names)
    are_like_names = all(
        name.count(" ") == usual_spaces and not vocabulary.is_a_heading(name) for name in doubted
    )
    place = table.grid.place(int(rows[is_odd][0]), column)
    finding = Finding("error", "missing-name.sentence", place, {"name": doubted[0]})
    yield Doubt(finding, [confirming, skipping] if are_like_names else [skipping, confirming])


def _read_like_prose(names: Array, sides: Array) -> Array:
    """Return a mask of the games whose two `sides` have several words in lower case, among capitals."""
    words = np.array([len(_LOWER_CASE_WORD.findall(name)) for name in names])
    return np.asarray((words[sides].sum(axis=0) > 1) & (not all(map(str.islower, names))))


def _may_be_titles(table: Table, rows: Array, sides: Array, is_lone: Array) -> Array:
    """Return a mask of the few games in a form that titles have too, whose `sides` have no plainer one."""
    is_loose = table.cells(table.columns(Meaning.PAIRING)[0], rows).parse(may_be_a_title, bool)
    have_no_other = ~np.isin(sides, sides[0, ~is_loose]).any(axis=0) & (2 * is_loose.sum() < len(rows))
    # Where everybody plays once, only its place at the top tells a title from a game.
    is_one_round = 2 * is_lone.sum() >= len(rows)
    return np.asarray(have_no_other & (rows == table.top) if is_one_round else have_no_other)


def _of_figures(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a question if names end in what may be a rating, or in a figure that changes, as points do."""
    entrants = parsed.tournament.entrants.iloc[: thresholds.MOST_PLAYERS]
    names = set(entrants["name"])
    rated, bracketed = (
        list(filter(None, map(each.fullmatch, names))) for each in (_WITH_A_RATING, _WITH_BRACKETS)
    )
    if _may_be_ratings(rated, len(names)):
        found, ending = rated, " {SIDE-rating}"
    elif _may_be_points(bracketed, names):
        found, ending = bracketed, f"{bracketed[0][2]}{{number}}{bracketed[0][4]}"
    else:
        return
    bare = {each[0]: each[1] for each in found}
    if any(word in bare for word, _ in table.recipe.words) or _meet_their_namesakes(parsed, bare):
        return
    sides = {
        at: role for at, role in locate(table.recipe.columns, table.titles).items() if role in SIDE_ROLES
    }
    patterns = {at: f"{{{role}}}" + ending.replace("SIDE", role) for at, role in sides.items()}
    name, row, column = next(
        each for each in entrants[["name", "row", "column"]].to_numpy() if each[0] in bare
    )
    apart = [with_roles(table.recipe, patterns, table.titles)] if patterns else []
    finding = Finding("error", "name-columns.figure", table.grid.place(row, column), {"name": name})
    yield Doubt(finding, [*apart, table.recipe.with_meaning(name, PLAYER)])


def _may_be_ratings(found: list[re.Match[str]], name_count: int) -> bool:
    """True if many different names end in a number, unless each may be a team with its year."""
    bare = {each[1] for each in found}
    years = _YEARS_OF_FOUNDING if len(bare) == len(found) else _YEARS_OF_BIRTH
    are_years = all(int(each[2]) in years for each in found)
    return len(bare) >= max(thresholds.FEW, thresholds.SOME * name_count / 2) and not are_years


def _may_be_points(found: list[re.Match[str]], names: set[str]) -> bool:
    """True if several names stand with different figures in brackets, which do not count a club's teams."""
    figures = defaultdict[str, list[int]](list)
    for each in found:
        figures[each[1]].append(int(each[3]))
    varying = [
        sorted(each + [1] * (name in names)) for name, each in figures.items() if each[1:] or name in names
    ]
    return len(varying) > 1 and any(each != list(range(1, len(each) + 1)) for each in varying)


def _meet_their_namesakes(parsed: ParsedTable, bare: dict[str, str]) -> bool:
    """True if two who differ only in their figures have a game, which shows them to be two."""
    games = parsed.tournament.games[decided(parsed.tournament.games)]
    names = np.array([bare.get(name, name) for name in parsed.tournament.entrants["name"]], object)
    return bool((names[games["entrant"]] == names[positions(games["opponent"])]).any())


def _of_a_bye(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a question if all of a list's names are full ones but one, which never wins."""
    entrants, games, recipe = parsed.tournament.entrants, parsed.tournament.games, table.recipe
    names = entrants["name"].to_numpy()[: thresholds.MOST_PLAYERS]
    words = [at for at, name in enumerate(names) if name.isalpha() or name[:1] in "(["]
    if len(words) != 1 or len(names) <= thresholds.FEW or names[words[0]] in dict(recipe.words):
        return
    name, own = names[words[0]], games[decided(games) & (games["entrant"].to_numpy() == words[0])]
    columns = table.columns(Meaning.NAME)
    row = int(own["row"].to_numpy().min(initial=table.grid.height - 1))
    seats = [at for at in columns if table.grid.text(row, at) == name]
    only_loses = len(own) >= thresholds.FEW and own["score"].max() < 1 and own["score"].min() == 0
    # A bye has no rating, scores no goals, and is not in every game.
    has_scored = any(ours for text in own.get("result", ()) if pd.notna(text) for ours, _ in sets_in(text))
    is_somebody = (own["rating"] > 0).any() or has_scored or 2 * len(own) == decided(games).sum()
    if only_loses and seats and not is_somebody:
        finding = Finding("error", "missing-name.bye", table.grid.place(row, seats[0]), {"name": name})
        yield Doubt(finding, [recipe.with_meaning(name, each) for each in (BYE, PLAYER)])


def doubts_of_nobodies(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a doubt for each name that was taken for no opponent, though a game seems to have been played."""
    games, grid = parsed.tournament.games, table.grid
    if not (is_a_bye := games["kind"].to_numpy() == GameKind.BYE.value).any():
        return
    byes = games[is_a_bye]
    scored = byes[(byes["score"] > 0) | byes["allocated"]].sort_values("score", kind="stable")
    seats = defaultdict[str, list[tuple[float, int, int]]](list)
    for row, score in zip(scored["row"], scored["score"], strict=True):
        for column in table.columns(Meaning.NAME):
            seats[grid.text(row, column)].append((score, row, column))
    for name in (each for each in seats if table.recipe.meaning_of(each) == each):
        worst, row, column = seats[name][0]  # The score is that of the player who has a name.
        place, details = grid.place(row, column), {"name": name}
        if vocabulary.is_word_for("words.bye_or_name", name) and not name.islower() and worst == 0:
            changes_sides = len({column for _, _, column in seats[name]}) > 1
            meanings = (PLAYER, BYE) if changes_sides else (BYE, PLAYER)
            recipes = [table.recipe.with_meaning(name, each) for each in meanings]
            yield Doubt(Finding("error", "missing-name.wins", place, details), recipes)
        # An N.N. who only loses is most often an empty chair.
        elif set(name) == {"?"} or (vocabulary.is_word_for("words.unnamed", name) and worst < 1):
            yield Doubt(Finding("warning", "missing-name.unknown", place, details))
