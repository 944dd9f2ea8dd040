"""Details of an event and its players that the user has typed in, which win over what the files say."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np
import pandas as pd

from elobatch.identity.resolver import identify
from elobatch.identity.roster import Roster
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.events.details import Format
from elobatch.model.events.tournament import Event, Tournament
from elobatch.model.frames import DAY, Array, either, first_rows
from elobatch.model.problems.findings import Findings
from elobatch.read.values import time_control

TRF_RECORDS = {"program": "182", "type_code": "192"}
"""Details that only a TRF has, with the codes of their records."""
FIGURES = ("rating", "k")
"""A player's details that are numbers, and stand with their games."""
_ByPerson = Sequence[tuple[int, Mapping[str, str]]]


@dataclass(frozen=True, eq=False)
class TypedDetails:
    """Typed details, as texts that have been checked. An empty text says that there is none."""

    files: frozenset[str] = frozenset()
    """The files of the event that `event` describes."""
    event: Mapping[str, str] = field(default_factory=dict)
    """Any of `event_name`, `venue`, `arbiter`, `first_day`, `last_day`, `time_control`, `format` and
    TRF_RECORDS."""
    round_days: Mapping[int, str] = field(default_factory=dict)
    players: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By a label of `labels_of`, any of `fide_id`, `title`, `sex`, `federation`, `born`, `team`,
    `final_place` and FIGURES. The rating is the one that they begin with, or 0 for none."""

    def applied_to(
        self, tournament: Tournament, tables: list[pd.DataFrame], *, has_chosen_order: bool
    ) -> tuple[Tournament, list[pd.DataFrame], Roster | None]:
        """Return the tournament and the players tables with these details in place of their own.

        Also return the roster that the players' labels refer to, if any player has details.
        """
        events = [
            self._typed_over(each) if each.origin.file in self.files else each for each in tournament.events
        ]
        tournament = replace(tournament, events=events, games=self._with_round_days(tournament))
        if not self.players:
            return tournament, tables, None
        if has_chosen_order and any("final_place" in each for each in self.players.values()):
            # Chosen tie-breaks set a file's whole column of places aside, and would take the typed ones too.
            tournament = replace(tournament, entrants=tournament.entrants.assign(final_place=np.nan))
        roster = identify(tournament, tables, Findings())
        typed = [(person, self.players.get(label, {})) for person, label in enumerate(labels_of(roster))]
        people = roster.listed.groupby("table")["person"]
        pool = next((each.pool for each in events if each.pool), Pool.STANDARD)
        return (
            replace(
                tournament,
                entrants=_with_details(tournament.entrants, roster.of_entrant.tolist(), typed),
                games=_games_with_figures(tournament, roster.of_entrant, typed),
            ),
            [
                _table_with(table, people.get_group(number).tolist(), typed, pool) if len(table) else table
                for number, table in enumerate(tables)
            ],
            roster,
        )

    def _with_round_days(self, tournament: Tournament) -> pd.DataFrame:
        """Return the games, with a round's typed day in place of any that its games have."""
        games = tournament.games
        if not self.round_days:
            return games
        is_theirs = np.array([each.origin.file in self.files for each in tournament.events], bool)[
            games["event"]
        ]
        day = games["day"].to_numpy(copy=True)
        for number, text in self.round_days.items():
            if text:
                day[is_theirs & (games["round"] == number).to_numpy() & ~np.isnat(day)] = np.datetime64(text)
        return games.assign(day=day)

    def _typed_over(self, event: Event) -> Event:
        """Return an event with the typed details in place of its own."""
        typed, details = self.event, event.details
        if name := typed.get("event_name"):
            event = replace(event, name=name, titled=True)
        if "time_control" in typed:
            control = typed["time_control"]
            details = details._replace(time_control=control, clock=time_control.clock_of(control))
            event = replace(event, pool=time_control.pool_of(control) or event.pool, unread_control="")
        if "format" in typed:
            details = details._replace(format=Format(typed["format"]) if typed["format"] else None)
        by_round = dict(enumerate(details.round_days, 1)) | {
            at: _day(text) for at, text in self.round_days.items()
        }
        records = {code: typed[name] for name, code in TRF_RECORDS.items() if name in typed}
        return replace(
            event,
            start=_day(typed["first_day"]) if "first_day" in typed else event.start,
            end=_day(typed["last_day"]) if "last_day" in typed else event.end,
            details=details._replace(
                venue=typed.get("venue", details.venue),
                arbiter=typed.get("arbiter", details.arbiter),
                round_days=tuple(map(by_round.get, range(1, max(by_round, default=0) + 1))),
                trf_records=(
                    *(line for line in details.trf_records if line[:3] not in records),
                    *(f"{code} {text}" for code, text in records.items() if text),
                ),
            ),
        )


def labels_of(roster: Roster) -> list[str]:
    """Return a label for each person who plays: the name as first written, numbered for later namesakes.

    Unlike a key or a cell, it stays the same when an ID is typed or a row is added.
    """
    seen: Counter[str] = Counter()
    labels = []
    for name in roster.tournament.entrants["name"].to_numpy()[first_rows(roster.of_entrant)]:
        seen[name] += 1
        labels.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return labels


def _day(text: str) -> date | None:
    return date.fromisoformat(text) if text else None


def _games_with_figures(tournament: Tournament, of_entrant: Array, typed: _ByPerson) -> pd.DataFrame:
    """Return the games with each person's typed K, and with the typed rating in place of their first.

    A rating that a later event or month states differently is a newer one, and stays.
    """
    games = tournament.games
    owner, event = of_entrant[games["entrant"]], games["event"].to_numpy()
    day = either(games["day"].to_numpy(DAY), tournament.by_event("start", DAY)[event])
    month, stated = days.months_of(day).astype(np.int64), np.nan_to_num(games["rating"].to_numpy())
    rating, k = (games[name].to_numpy(copy=True) for name in FIGURES)
    for person, details in typed:
        if "k" in details:
            k[owner == person] = float(details["k"])
        if "rating" in details and len(own := np.flatnonzero(owner == person)):
            first = own[np.argsort(day[own], kind="stable")[0]]
            is_then, is_alike = month[own] == month[first], stated[own] == stated[first]
            is_first = (is_then & (event[own] == event[first])) | (is_alike & (is_then | (stated[own] > 0)))
            rating[own[is_first]] = float(details["rating"])
    return games.assign(rating=rating, k=k)


def _table_with(table: pd.DataFrame, people: Sequence[int], typed: _ByPerson, pool: Pool) -> pd.DataFrame:
    """Return a players table with the typed details, and with no rating that contradicts a typed one."""
    ratings = {person: float(details["rating"]) for person, details in typed if "rating" in details}
    rating = pd.Series(people, table.index).map(ratings)
    column = f"{pool}_rating"  # It comes ahead of the plain one, which other pools may need.
    return _with_details(table, people, typed).assign(**{column: rating.fillna(table[column])})


def _with_details(rows: pd.DataFrame, people: Sequence[int], typed: _ByPerson) -> pd.DataFrame:
    """Return entrants or a players table with each person's typed details. `people` has each row's person."""
    rows, owner = rows.copy(), pd.Series(people, rows.index)
    for person, details in typed:
        columns = {name: text for name, text in details.items() if name not in FIGURES}
        if (born := columns.pop("born", None)) is not None:
            rows.loc[owner == person, "birth_year"] = float(born[:4] or "nan")
            columns["birth_date"] = born if "-" in born else ""
        if place := columns.pop("final_place", None):
            rows.loc[owner == person, "final_place"] = float(place)
        if "title" in columns and "woman_title" in rows:
            columns["woman_title"] = ""
        for name, text in columns.items():
            rows[name] = (
                rows.get(name, pd.Series(index=rows.index)).astype(object).mask(owner == person, text)
            )
    return rows
