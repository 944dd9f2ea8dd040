"""A table of facts about players: a start list, a club's members."""

import numpy as np

from elobatch.model.columns import Array
from elobatch.model.grid import BLANK
from elobatch.model.tournament import ListedPlayer, PlayerFacts, PlayersTable
from elobatch.read import cells, vocabulary
from elobatch.read.layouts.people import name_column, rating_column, read_people
from elobatch.read.layouts.split_ratings import report_split_ratings
from elobatch.read.reading import Reading
from elobatch.read.tables import Table
from elobatch.read.vocabulary import Meaning

_RATINGS = (
    *(Meaning.STANDARD_RATING, Meaning.RAPID_RATING, Meaning.BLITZ_RATING),
    *(Meaning.CURRENT_RATING, Meaning.PEAK),
)
_POOLED = (Meaning.POOLED_GAMES, Meaning.POOLED_SCORE, Meaning.POOLED_AVERAGE)
FACTS = (Meaning.RATING, Meaning.FIDE_RATING, Meaning.K, Meaning.BIRTH_YEAR, *_RATINGS)


def read_players_table(table: Table, reading: Reading) -> PlayersTable:
    grid, rows = table.grid, _player_rows(table, reading)
    people = read_people(table, rows, reading)
    aliases = reading.texts(grid, rows, table.column(Meaning.ALIASES))
    players = [
        ListedPlayer(
            people.name[index],
            tuple(filter(None, map(str.strip, aliases[index].split("|")))),
            people.fide_id[index],
            people.id[index],
            people.federation[index],
            grid.place(row, people.name_column[index]),
        )
        for index, row in enumerate(rows.tolist())
    ]

    def given(column: int | None, values: Array) -> Array:
        return values if column is None else np.where(grid.codes[rows, column] == BLANK, np.nan, values)

    def numbers(meaning: Meaning) -> Array:
        parser = cells.whole_number if meaning.endswith("games") else cells.number
        if meaning is Meaning.POOLED_AVERAGE:
            parser = cells.rating
        column = table.column(meaning)
        return reading.column(grid, rows, column, lambda text: parser(text) if text else np.nan, "bad-number")

    rating_columns = {"rating": rating_column(table, reading)} | {
        str(each): table.column(each) for each in _RATINGS
    }
    facts = {
        name: given(column, reading.ratings(grid, rows, column)) for name, column in rating_columns.items()
    }
    facts |= {str(meaning): numbers(meaning) for meaning in (Meaning.PREVIOUS_GAMES, *_POOLED)}
    zero_is_unknown = {
        "k": reading.k_factors(grid, rows, table.column(Meaning.K)),
        "birth_year": people.birth_year,
    }
    if reading.for_club:
        zero_is_unknown |= {
            "joined": reading.days(grid, rows, table.column(Meaning.JOINED)),
            "left": reading.days(grid, rows, table.column(Meaning.LEFT)),
            "guest": reading.column(
                grid, rows, table.column(Meaning.GUEST), cells.yes_or_no, "bad-yes-no", 0
            ),
        }
    facts |= {name: np.where(values == 0, np.nan, values) for name, values in zero_is_unknown.items()}
    read = PlayerFacts.build(len(rows), **facts)

    _check_pooled(table, rows, read, reading)
    report_split_ratings(table, reading)
    if not any(map(table.filled, rating_columns.values())):
        _warn_of_unread_ratings(table, rows, reading)
    games = table.column(Meaning.GAMES)
    if table.filled(games) and table.column(Meaning.PREVIOUS_GAMES) is None:
        reading.findings.warning("games-column-ignored", grid.place(table.heading_row, games))
    return PlayersTable(players, read)


def _player_rows(table: Table, reading: Reading) -> Array:
    """Rows with a name or an ID, but not the footers."""
    grid, named = table.grid, name_column(table)
    identifying = [*([] if named is None else [named]), *table.columns(Meaning.FIDE_ID, Meaning.ID)]
    facts = table.columns(*FACTS)
    rows = []
    for row in table.rows.tolist():
        if grid.codes[row, identifying].any():
            if not vocabulary.says("words.total", grid.text(row, named)):
                rows.append(row)
        elif grid.codes[row, facts].any() and not any(
            vocabulary.says("words.total", text) for text in grid.row(row)
        ):
            reading.findings.error("missing-name", grid.place(row, named))
    return np.array(rows, np.intp)


def _warn_of_unread_ratings(table: Table, rows: Array, reading: Reading) -> None:
    """Under a heading such as `Strength`, a whole club's ratings would be lost without a word."""
    for column in table.columns(Meaning.UNKNOWN, Meaning.POINTS, Meaning.SCORE, Meaning.RANK):
        texts = [text for row in rows[:200] if (text := table.grid.text(row, column))]
        if 2 * sum(500 <= (cells.rating(text) or 0) <= 3000 for text in texts) > len(texts):
            reading.findings.warning("rating-columns.unknown", table.grid.place(table.heading_row, column))
            return


def _check_pooled(table: Table, rows: Array, facts: PlayerFacts, reading: Reading) -> None:
    games, score, average = facts.pooled_games, facts.pooled_score, facts.pooled_average
    sound = (games > 0) & (score <= games) & (score * 2 % 1 == 0) & (average >= 100) & (average <= 3500)
    for row in rows[~sound & ((games > 0) | (score > 0))].tolist():
        reading.findings.error("bad-pooled-games", table.grid.place(row, table.column(*_POOLED)))
    # The rules still run, to find the other problems.
    for values in (games, score, average):
        values[~sound] = np.nan
