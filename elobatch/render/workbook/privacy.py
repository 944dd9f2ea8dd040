"""What the rated workbook leaves out, since it is handed round: contact details, birth dates and folders."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath

import numpy as np

from elobatch.engine.pipeline import Run
from elobatch.model import days
from elobatch.model.frames import Array
from elobatch.model.inputs.addresses import cell_name
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.problems.findings import Finding, Place
from elobatch.model.problems.messages import Problem, in_words
from elobatch.model.text import squash
from elobatch.read import vocabulary
from elobatch.read.values.dates import find_dates
from elobatch.render import private_text
from elobatch.render.workbook.annotated_table import AnnotatedTable

_FEWEST_DIGITS = 5
"""A date or a telephone number has at least so many."""
_YOUNGEST_PLAYER = 3
"""A date so many years before the event is taken for somebody's birth."""


class Privacy:
    """A filter that takes private details out of one run's tables, file names and problems."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._file_names = _without_folders(each.name for each in (*run.inputs, *run.options.fide_list))
        self._changed_cells: set[tuple[str | None, ...]] = set()
        starts = [event.start for event in run.events.values() if event.start]
        self._born_before = min(starts, default=days.today()).year - _YOUNGEST_PLAYER

    def censor(self, text: str) -> str:
        """Return any text without the private details that stand in a title, a name or an ID."""
        for secret, shown in self._replacements.items():
            text = text.replace(secret, shown)
        return text

    @cached_property
    def _replacements(self) -> dict[str, str]:
        """Map each contact detail or birth date in a title, name or ID to its replacement, longest first.

        A name that is an e-mail address keeps its first part.
        """
        assert self._run.period is not None
        entrants = self._run.period.period_games.participants.tournament.entrants
        replacements, names = {}, set(entrants["name"])
        for text in {*(each.name for each in self._run.events.values()), *names, *entrants["id"]}:
            if "@" in text or (len(re.findall("[0-9]", text)) >= _FEWEST_DIGITS and not text.isalnum()):
                for contact in private_text.contacts_in(text):
                    user, at, _ = text.partition("@")
                    replacements[contact] = (
                        user + at if at and contact == text else ""
                    ) + private_text.LEFT_OUT
                if text in names and (dated := find_dates(text)):
                    replacements[dated[0]] = private_text.birth_year_of(dated[0])
        return dict(sorted(replacements.items(), key=lambda each: -len(each[0])))

    def file_name(self, name: str) -> str:
        """Return a file's name without its folders, numbered if another input has the same name."""
        return self._file_names.get(name) or PurePath(name).name

    def place(self, place: Place) -> Place:
        """Return the place with the folders taken out of its file's name."""
        return place._replace(file=place.file and self.file_name(place.file))

    def table(self, copy: AnnotatedTable) -> AnnotatedTable:
        """Return the copy of a user's table without its private cells, and with a line that says so."""
        grid = copy.grid
        codes, values = grid.codes.copy(), list(grid.values)
        changes = dict(_Screening(copy, self._roles_in(grid), self._born_before).changes())
        for (row, column), text in changes.items():
            codes[row, column] = len(values) if text else BLANK
            values += [text] if text else []
            self._changed_cells.add((grid.file, grid.sheet, cell_name(row, column)))
        private = Grid(self.file_name(grid.file), grid.sheet, codes, values, lines=grid.lines)
        return replace(copy, grid=private, footnote=self._run.words("subtitle.private") if changes else "")

    def problems(self) -> list[Problem]:
        """Return the run's problems, quoting nothing private. Call `table` for every table first."""
        return in_words(map(self._censored_finding, self._run.findings), self._run.words)

    def _censored_finding(self, finding: Finding) -> Finding:
        """Return the finding without folders, e-mail addresses or the value of a private cell."""
        details = {name: self._censored_detail(each) for name, each in finding.details.items()}
        if "value" in details and (
            finding.code == "bad-birth-year" or finding.place[:3] in self._changed_cells
        ):
            details["value"] = private_text.LEFT_OUT
        return replace(finding, place=self.place(finding.place), details=details)

    def _censored_detail(self, detail: object) -> object:
        """Return one detail of a finding without folders or e-mail addresses, going through lists."""
        if isinstance(detail, Place):
            return self.place(detail)
        if isinstance(detail, list):
            return list(map(self._censored_detail, detail))
        if isinstance(detail, str):
            return self._file_names.get(detail) or private_text.without_e_mails(detail)
        return detail

    def _roles_in(self, grid: Grid) -> dict[int, str]:
        """Return the role that each column of this grid was read as, except in lists of players."""
        reports = (each for each in self._run.table_reports if each.place[:2] == (grid.file, grid.sheet))
        return {
            column: role
            for each in reports
            if each.layout != "players"
            for column, role in each.roles.items()
        }


def _without_folders(paths: Iterable[str]) -> dict[str, str]:
    """Return each file's own name, with a number where several have the same."""
    names: dict[str, str] = {}
    counts: dict[str, int] = {}
    for path in dict.fromkeys(paths):
        name = PurePath(path).name
        counts[name] = counts.get(name, 0) + 1
        names[path] = name if counts[name] == 1 else f"{name} [{counts[name]}]"
    return names


class _Screening:
    """A search for the private cells of one sheet, by their headings, their labels and their own text."""

    def __init__(self, copy: AnnotatedTable, roles: dict[int, str], born_before: int) -> None:
        self.grid, self.heading_rows, self.born_before = copy.grid, copy.heading_rows, born_before
        self.top = min([*copy.heading_rows, *copy.added], default=0)
        self.game_rows = np.isin(np.arange(self.grid.height), list(copy.added))
        self.births = self._cells_in(column for column, role in roles.items() if role == "birth-year")
        self.read = self._cells_in(roles) & ~self.births
        """The names, ratings and results, which the workbook shows anyway."""
        self.contacts = self._cells_in(())

    def changes(self) -> Iterator[tuple[tuple[int, int], str]]:
        """Yield the row and column of each private cell, and what may be shown of it."""
        unread = np.argwhere(~self.read & (self.grid.codes != BLANK)).tolist()
        self._follow_labels(unread)
        for row, column in unread:
            text = self.grid.text(row, column)
            if (shown := self._shown(text, row, column)) != text:
                yield (row, column), shown

    def _cells_in(self, columns: Iterable[int]) -> Array:
        """Return a mask of the grid that is true where these columns cross the rows of results."""
        return np.outer(self.game_rows, np.isin(np.arange(self.grid.codes.shape[1]), list(columns)))

    def _follow_labels(self, unread: list[list[int]]) -> None:
        """Mark the cells beside or under a birth or contact label as births or contacts."""
        texts = {self.grid.text(*cell) for cell in unread}
        marked = {text: self.births for text in texts if private_text.is_birth_label(text)}
        marked |= {text: self.contacts for text in texts if private_text.is_contact_label(text)}
        for row, column in unread:
            text = self.grid.text(row, column)
            # Under a heading, a label is only a remark, such as `by phone`.
            if text in marked and not (self.game_rows[row] and self._heading_of(row, column)):
                marked[text][self._labelled_by(row, column)] = True

    def _labelled_by(self, row: int, column: int) -> tuple[int | slice, int | slice]:
        """Return the cells beside a label such as `E-mail:`, or those under a heading."""
        is_in_a_title = row < self.top and np.count_nonzero(self.grid.codes[row]) <= 2
        if row not in self.heading_rows and (is_in_a_title or ":" in self.grid.text(row, column)):
            return row, slice(column + 1, None)
        return slice(row + 1, min((each for each in self.heading_rows if each > row), default=None)), column

    def _heading_of(self, row: int, column: int) -> str:
        """Return this column's text in the nearest heading row above, or "" if there is none."""
        above = [each for each in self.heading_rows if each < row]
        return self.grid.text(max(above), column) if above else ""

    def _is_address(self, text: str, row: int, column: int) -> bool:
        """True if the cell looks like a postal address.

        The test is looser under an unknown or `Home` heading.
        """
        heading = self._heading_of(row, column)
        is_known = vocabulary.has_word("labels.harmless", heading) or squash(heading) in vocabulary.headings()
        is_home = vocabulary.is_word_for("sides.home", heading)
        return private_text.is_postal_address(
            text, suspect=bool(self.game_rows[row]) and (is_home or not is_known)
        )

    def _shown(self, text: str, row: int, column: int) -> str:
        """Return what may be shown of a cell: no contact details, and only the year of a birth date."""
        # Above the table, an address is the venue's.
        in_table = row >= self.top and row not in self.heading_rows
        if self.contacts[row, column] or (in_table and self._is_address(text, row, column)):
            return ""
        if self.births[row, column]:
            text = private_text.birth_year_of(text)
        elif in_table:
            text = private_text.without_dates_before(self.born_before, text)
        shown = private_text.without_contacts(text)
        return "" if shown == private_text.LEFT_OUT else shown
