"""A game list: a row per game. It may hold many events, and a million rows."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from elobatch.model.choices import POOLS
from elobatch.model.codes import Kind
from elobatch.model.columns import NOBODY, Array, extremes, group
from elobatch.model.grid import BLANK
from elobatch.model.tournament import Colour, Entrants, Event, Games, Layout, Results
from elobatch.read import cells, time_control, vocabulary
from elobatch.read.details import Details
from elobatch.read.layouts.list_columns import ResultColumns, Seat, date_column, find_seats
from elobatch.read.layouts.list_doubts import report_doubts
from elobatch.read.layouts.list_rows import Pairings, read_pairings
from elobatch.read.reading import Reading
from elobatch.read.tables import Table
from elobatch.read.vocabulary import Meaning


class _Seated:
    """A game has two places, or four whose first two are one side. A bye leaves some empty."""

    def __init__(self, seats: list[Seat], name_codes: Array, pairings: Pairings) -> None:
        self.width = name_codes.shape[1]
        self.seats = [seat for seat in seats for _ in range(self.width // len(seats))]
        """The columns of each place. Partners written in one cell share theirs."""
        present = np.column_stack([pairings.first_present, pairings.second_present])
        self.taken = (name_codes != BLANK) & np.repeat(present, self.width // 2, axis=1)
        self.pairing, self.place = (each.astype(np.int32) for each in np.nonzero(self.taken))
        self.side = self.place // (self.width // 2)

    def read(self, columns: list[int | None], reader: Callable[[int | None], Array]) -> Array:
        """A value for each taken place, from its own column. A shared column is read once."""
        values = {column: reader(column) for column in dict.fromkeys(columns)}
        return np.asarray(np.column_stack([values[column] for column in columns])[self.taken])

    def company(self, entrant: Array) -> dict[str, Array]:
        """The others at each entrant's table."""
        at_table = np.full(self.taken.shape, NOBODY, np.int32)
        at_table[self.taken] = entrant
        across = (1 - self.side) * (self.width // 2)
        places = {"opponent": across}
        if self.width == 4:
            places |= {"opponent_partner": across + 1, "partner": self.place ^ 1}
        return {name: at_table[self.pairing, place] for name, place in places.items()}


def read_game_list(table: Table, details: Details, reading: Reading) -> Results:
    grid, seats = table.grid, find_seats(table, reading)
    results = ResultColumns.of(table, seats)
    pairings = read_pairings(table, seats, results, reading)
    report_doubts(table, seats, results, pairings, reading)
    has_ratings = any(seat.rating is not None for seat in seats)
    events, event = _find_events(table, pairings, details, reading, has_ratings=has_ratings)
    names, name_codes = _read_names(table, seats, pairings, reading)
    seated = _Seated(seats, name_codes, pairings)
    rows, pairing, name = pairings.row, seated.pairing, name_codes[seated.taken]

    # An entrant is a name with its IDs in one event. They are numbered as they first appear.
    ids = [
        seated.read(
            columns, lambda column: np.zeros_like(rows) if column is None else grid.codes[rows, column]
        )
        for columns in ([each.fide_id for each in seated.seats], [each.id for each in seated.seats])
        if set(columns) != {None}
    ]
    entrant, first = group(event[pairing], name, *ids)
    order = np.argsort(first)
    entrant, first = np.argsort(order).astype(np.int32)[entrant], first[order]
    entrants = _read_entrants(table, seated.seats, rows[pairing[first]], seated.place[first], reading)
    entrants = replace(entrants, event=event[pairing[first]], name=names[name[first]])

    rating_columns = [seat.rating for seat in seated.seats]
    games = Games.build(
        len(pairing),
        entrant=entrant,
        **seated.company(entrant),
        kind=pairings.kind[pairing],
        score=np.where(seated.side, pairings.second_score[pairing], pairings.first_score[pairing]),
        colour=Colour.WHITE + seated.side if table.headings[seats[0].name].coloured else Colour.NONE,
        round=pairings.round[pairing],
        day=pairings.day[pairing],
        rating=seated.read(rating_columns, partial(reading.ratings, grid, rows)),
        k=seated.read([seat.k for seat in seated.seats], partial(reading.k_factors, grid, rows)),
        row=rows[pairing],
        result_column=results.all[0],
        rating_column=np.take([NOBODY if each is None else each for each in rating_columns], seated.place),
    )
    return Results(events, entrants, games)


def _read_names(table: Table, seats: list[Seat], pairings: Pairings, reading: Reading) -> tuple[Array, Array]:
    """The distinct names, and each game's two or four as codes into them."""
    grid, rows = table.grid, pairings.row
    codes = grid.codes[rows[:, None], [seat.name for seat in seats]]
    names, distinct = grid.text_array, grid.distinct(codes)
    broken = [code for code in distinct if cells.is_broken(grid.texts[code])]
    for index, seat in np.argwhere(np.isin(codes, broken)).tolist():
        reading.bad_cell("error-cell", grid, int(rows[index]), seats[seat].name)

    if len(seats) == 2 and not reading.options.fide:
        paired = table.headings[seats[0].name].meaning is Meaning.PAIR
        between = re.compile(r" ?[/&+] ?| [-–y] " if paired else " ?/ ?")
        partners = {code: between.split(names[code]) for code in distinct if code not in broken}
        split = np.column_stack([np.arange(len(names)), np.zeros(len(names), np.intp)]).astype(np.int32)
        added: dict[str, int] = {}
        for code, parts in partners.items():
            if len(parts) == 2 and all(parts) and not cells.is_nobody(names[code]):
                split[code] = [added.setdefault(part, len(names) + len(added)) for part in parts]
        # A lone team called AC/DC is no pair.
        if (split[codes, 1] != BLANK).all(axis=1).any():
            names, codes = np.append(names, np.array(list(added), object)), split[codes].reshape(-1, 4)
    if codes.shape[1] == 4:
        singles = (codes[:, 1::2] == BLANK).all(axis=1) & (codes[:, ::2] != BLANK).all(axis=1)
        uneven = (codes == BLANK).any(axis=1) & ~singles & (pairings.kind != Kind.BYE)
        for index in np.flatnonzero(uneven).tolist():
            seat = int(np.argmin(codes[index])) * len(seats) // 4
            reading.findings.error("uneven-sides", grid.place(rows[index], seats[seat].name))
    return names, codes


def _read_entrants(table: Table, seats: list[Seat], rows: Array, seat: Array, reading: Reading) -> Entrants:
    entrants = Entrants.build(len(rows), row=rows, name_column=np.take([each.name for each in seats], seat))
    for number, columns in enumerate(seats):
        here = seat == number
        entrants.fide_id[here] = reading.fide_ids(table.grid, rows[here], columns.fide_id)
        entrants.id[here] = reading.texts(table.grid, rows[here], columns.id, cells.own_id)
        entrants.federation[here] = reading.texts(table.grid, rows[here], columns.federation)
    return entrants


def _find_events(
    table: Table, pairings: Pairings, details: Details, reading: Reading, *, has_ratings: bool
) -> tuple[list[Event], Array]:
    """An event for each name and pool, and each game's event."""
    grid, rows = table.grid, pairings.row
    named_in = table.column(Meaning.EVENT)
    titles = reading.texts(grid, rows, named_in)
    title, first = group(np.zeros(len(rows), np.int32) if named_in is None else grid.codes[rows, named_in])
    pool = _read_pools(table, rows, reading)
    # A game that does not say its pool takes its event's, if the others agree on one.
    lowest, highest = extremes(title, len(first), pool)
    pool = np.where((pool == 0) & (lowest == highest)[title], highest[title], pool)
    event, first = group(title, pool)

    starts, ends = extremes(event, len(first), pairings.day)
    stated, _ = extremes(event, len(first), reading.days(grid, rows, table.column(Meaning.EVENT_DATE)))
    undated = np.flatnonzero(
        (pairings.day == 0) & (ends[event] > starts[event]) & (pairings.kind == Kind.PLAYED)
    )
    if len(undated):
        reading.findings.warning(
            "undated-games", grid.place(rows[undated[0]], date_column(table)), count=len(undated)
        )

    events = []
    for number, index in enumerate(first.tolist()):
        start, end = int(stated[number] or starts[number]), int(ends[number])
        if details.start and not titles[index]:
            start, end = min(details.start, start or details.start), max(details.end, end)
        own = Details(
            titles[index], start, end and max(start, end), POOLS[pool[index] - 1] if pool[index] else None
        )
        events.append(
            own.over(details).event(grid, Layout.GAME_LIST, table.heading_row, has_ratings=has_ratings)
        )
    return events, event.astype(np.int32)


def _read_pools(table: Table, rows: Array, reading: Reading) -> Array:
    """One more than each game's position in POOLS, or 0 where nothing says."""
    if not reading.options.fide:
        return np.zeros(len(rows), np.int32)

    def named(text: str) -> int | None:
        pool = vocabulary.pool_named_in(text)
        return POOLS.index(pool) + 1 if pool else None if text and not reading.options.pool else 0

    def timed(text: str) -> int:
        pool = time_control.pool_of(text)
        return POOLS.index(pool) + 1 if pool else 0

    stated = reading.column(table.grid, rows, table.column(Meaning.POOL), named, "bad-pool", 0, np.int32)
    implied = reading.column(
        table.grid, rows, table.column(Meaning.TIME_CONTROL), timed, "bad-pool", 0, np.int32
    )
    return np.where(stated, stated, implied)
