"""Accounting for the marks and remarks that single out some games, and were not understood."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.recipe import Recipe
from elobatch.model.problems.findings import Finding
from elobatch.model.text import shorten, squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.columns.records import Column
from elobatch.read.ledger import Doubt
from elobatch.read.recipes.roles import with_roles
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.remarks import status_mentioned_in, status_of, tells_the_ending
from elobatch.read.vocabulary import Meaning, SideLabel


def singles_out_some(table: Table, column: int) -> bool:
    """True if a column says something of a few games only: it is mostly blank, no, or one status."""
    marks, profile = table.cells(column), table.profile(column)
    share = float(marks.parse(lambda text: cells.yes_or_no(text) is not False, bool).mean())
    are_numbers = all((cells.number(text) or 0) > thresholds.HIGHEST_SCORE for text in profile.distinct)
    is_one_of_a_series = table.title(column)[-1:].isdigit()  # Few matches have a fifth set.
    are_numbers |= profile.kind is ColumnKind.NUMBERS and is_one_of_a_series
    is_known = vocabulary.has_word("headings.colour", table.title(column))
    is_known |= vocabulary.is_word_for("labels.tallies", table.title(column))
    if profile.kind is ColumnKind.LINKS or are_numbers or is_known:
        return False
    if share in (0, 1):
        is_a_status = vocabulary.is_word_for("labels.status", table.title(column))
        are_codes = all(len(text) == 2 and text.isupper() for text in profile.distinct)
        is_a_status &= not (are_codes and squash(table.title(column)) == "state")  # It is NY or NJ.
        is_a_status |= any(vocabulary.is_word_for("words.void_status", text) for text in profile.distinct)
        return is_a_status and 0 < len(marked_rows(marks)) <= thresholds.SOME * len(marks.rows)
    return max(share, 1 - share) >= thresholds.MOST if profile.is_yes_or_no else marks.blank.mean() >= 1 / 2


def marked_rows(marks: Column) -> list[int]:
    """Return the index of each cell that stands out: from blanks and noes, or else from the usual word."""
    usual = marks.texts[np.bincount(marks.codes).argmax()]
    if marks.blank.any() or cells.yes_or_no(usual) is False:
        return marks.where(lambda text: cells.yes_or_no(text) is not False)
    return marks.where(usual.__ne__)


def doubt_of_marks(table: Table, alike: list[int], rows: list[int]) -> Doubt:
    """Return the one doubt about columns that single out some games: the `rows` that the first marks."""
    column, marks = alike[0], table.cells(alike[0])
    details = {"column": table.describe(column), "value": shorten(marks.text(rows[0])), "count": len(rows)}
    # As remarks, they still count if one ever says `forfeit`.
    recipes = [with_roles(table.recipe, dict.fromkeys(alike, "remark"), table.titles)]
    words = list(dict.fromkeys(text for text in map(marks.text, rows) if not cells.yes_or_no(text)))
    only_wins = any(each.side is SideLabel.OUTCOME for each in table.headings)
    for meant in ("forfeit", "cancelled", *["draw"] * only_wins) if len(words) <= thresholds.FEW else ():
        # Where the other rows have a word too, only the marked ones may count.
        has_others = not marks.blank.any() or column in table.columns(Meaning.REMARK)
        role = "remark" if words and has_others else meant
        recipe = with_roles(table.recipe, {column: role}, table.titles)
        recipes.append(replace(recipe, words=(*recipe.words, *((word, meant) for word in words))))
    return Doubt(Finding("warning", "remark-ignored.column", marks.place(rows[0]), details), recipes)


def doubts_of_remarks(table: Table, columns: list[int], rows: Array) -> Iterator[Doubt]:
    """Yield a doubt for the unknown words in each of these columns, whose other words were obeyed."""
    for column in columns:
        table = replace(table, rows=np.unique(rows))
        remarks = table.cells(column)
        unknown = remarks.where(partial(_is_unknown, table.recipe))
        if column >= table.grid.width:
            unknown = [at for at in unknown if not tells_the_ending(remarks.text(at))]
            if unknown:
                yield _doubt_of_words_in_lines(table, remarks, unknown)
        elif odd := _odd_remarks(table, remarks, unknown):
            yield doubt_of_marks(table, [column], odd)


def _is_unknown(recipe: Recipe, text: str) -> bool:
    """True for words that were neither obeyed nor warned of. An opening needs more than a warning."""
    status = status_of(text) if _is_an_opening(text) else status_mentioned_in(text)
    return bool(squash(text)) and not status and recipe.meaning_of(text) == text


def _odd_remarks(table: Table, remarks: Column, unknown: list[int]) -> list[int]:
    """Return the `unknown` remarks that stand out: a rare status, or an abbreviation among blanks."""
    if vocabulary.is_word_for("labels.status", table.title(remarks.position or 0)):
        usual = Counter(map(remarks.text, unknown)).most_common(1)
        rare = [at for at in unknown if remarks.text(at) != usual[0][0]]
        return rare if len(rare) <= thresholds.SOME * len(remarks.rows) else []
    short = [at for at in unknown if len(squash(remarks.text(at))) <= thresholds.FEW]
    return short if 2 * remarks.blank.sum() >= len(remarks.rows) else []


def _doubt_of_words_in_lines(table: Table, remarks: Column, unknown: list[int]) -> Doubt:
    """Return a question about unknown words before games in their lines, or a warning of any after them."""
    words = list(dict.fromkeys(map(remarks.text, unknown)))
    column = table.describe(remarks.position or 0)
    details = {"column": column, "value": shorten(words[0]), "count": len(unknown)}
    if _is_an_opening(words[0]):  # Openings have a column to themselves.
        finding = Finding("error", "results-not-read.opening", remarks.place(unknown[0]), details)
    else:
        finding = Finding("warning", "remark-ignored.column", remarks.place(unknown[0]), details)
    meanings = ("cancelled", "") if all(map(_may_call_a_game_off, words)) else ("", "cancelled")
    said = ((*table.recipe.words, *((word, meant) for word in words)) for meant in meanings)
    return Doubt(finding, [replace(table.recipe, words=each) for each in said])


def _is_an_opening(text: str) -> bool:
    return text.endswith(":")


def _may_call_a_game_off(words: str) -> bool:
    """True for words such as `Friendly`, `Next week` or `Prediction`."""
    is_unreal = vocabulary.opens_with("words.to_come", words) or vocabulary.has_word("words.imagined", words)
    return is_unreal or status_mentioned_in(words) is not None
