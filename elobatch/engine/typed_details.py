"""Details of an event and its players that the user has typed in, which win over what the files say."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import pandas as pd

from elobatch.identity.resolver import identify
from elobatch.identity.roster import Roster
from elobatch.model.events.details import Format
from elobatch.model.events.tournament import Event, Tournament
from elobatch.model.frames import first_rows
from elobatch.model.problems.findings import Findings
from elobatch.read.values import time_control

TRF_RECORDS = {"program": "182", "type_code": "192"}
"""Details that only a TRF has, with the codes of their records."""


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
    """By a label of `labels_of`, any of `fide_id`, `title`, `sex`, `federation`, `born` and `team`."""

    def applied_to(
        self, tournament: Tournament, tables: list[pd.DataFrame]
    ) -> tuple[Tournament, list[pd.DataFrame]]:
        """Return the tournament and the players tables with these details in place of their own."""
        events = [
            self._typed_over(each) if each.origin.file in self.files else each for each in tournament.events
        ]
        if not self.players:
            return replace(tournament, events=events), tables
        roster = identify(tournament, tables, Findings())
        typed = [(person, self.players.get(label, {})) for person, label in enumerate(labels_of(roster))]
        people = roster.listed.groupby("table")["person"]
        return (
            replace(
                tournament,
                events=events,
                entrants=_with_details(tournament.entrants, roster.of_entrant.tolist(), typed),
            ),
            [
                _with_details(table, people.get_group(number).tolist(), typed) if len(table) else table
                for number, table in enumerate(tables)
            ],
        )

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
        days = dict(enumerate(details.round_days, 1)) | {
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
                round_days=tuple(map(days.get, range(1, max(days, default=0) + 1))),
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


def _with_details(
    rows: pd.DataFrame, people: Sequence[int], typed: Sequence[tuple[int, Mapping[str, str]]]
) -> pd.DataFrame:
    """Return entrants or a players table with each person's typed details. `people` has each row's person."""
    rows, owner = rows.copy(), pd.Series(people, rows.index)
    for person, details in typed:
        columns = dict(details)
        if (born := columns.pop("born", None)) is not None:
            rows.loc[owner == person, "birth_year"] = float(born[:4] or "nan")
            columns["birth_date"] = born if "-" in born else ""
        if "title" in columns and "woman_title" in rows:
            columns["woman_title"] = ""
        for name, text in columns.items():
            rows[name] = (
                rows.get(name, pd.Series(index=rows.index)).astype(object).mask(owner == person, text)
            )
    return rows
