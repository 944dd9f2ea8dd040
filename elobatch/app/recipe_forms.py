"""Reading the forms that change a recipe, for Rate and for a club alike."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from flask import abort, request, url_for

from elobatch.app import table_forms
from elobatch.app.visit import words
from elobatch.model.inputs.recipe import PLAYER, Layout, Recipe
from elobatch.model.inputs.table_report import TableReport, report_at
from elobatch.model.problems.findings import Findings
from elobatch.model.problems.messages import stopped_by
from elobatch.model.text import tidy
from elobatch.read.recipes.anchors import anchored
from elobatch.read.recipes.editing import Part, PartKind, recipes_in, with_entry, without_entry, without_part
from elobatch.read.recipes.parsing import read_recipes
from elobatch.read.recipes.roles import NAME_ROLES, ROLES

FILE = "recipe.toml"


def with_posted_change(text: str, reports: Sequence[TableReport]) -> str:
    """Return a recipe file with what the form adds: an answer, a skip, a rematch or a meaning.

    Raise InputError if the file has mistakes, or would have.
    """
    form = request.form
    if "forget" in form:
        part = Part(form.get("kind", PartKind.READING, PartKind), form.get("part", ""))
        return _without_part(_checked(text, only_syntax=True), _posted_entry("forget"), part)
    if "answer" in form:
        entry = _posted_entry("answer")
        entry = replace(entry, owner=tidy(form.get("owner", "")) or entry.owner)
    elif "skip-sheet" in form:
        entry = skipping_sheet(form["file"], form["sheet"])
    else:
        row, _ = table_forms.asked_position() or abort(400)
        report = _report_at_the_cell(reports)
        said = report.said
        if "word" in form:
            entries = _with_meaning(report, reports, form["word"], form["meant"])
            return _checked(reduce(with_entry, entries, _checked(text)))
        if "reports" in form:
            entry = replace(said, reports=form["reports"] == "reports")
        elif "rematch" in form:
            entry = anchored(replace(said, rematches=tuple(sorted({*said.rematches, row + 1}))), report.grid)
        else:
            entry = _with_row_toggled(report, row)
    return _checked(with_entry(_checked(text), entry))


def with_posted_role(text: str, reports: Sequence[TableReport]) -> str:
    """Return a recipe file in which the posted column of one table has the posted role, or none."""
    form, letter = request.form, request.form["letter"]
    said = _report_at_the_cell(reports).said
    columns = [each for each in said.columns if each[1] != letter]
    columns += [(form["role"], letter)] if form["role"] in ROLES else []
    return _checked(with_entry(without_entry(_checked(text), said), replace(said, columns=tuple(columns))))


def _report_at_the_cell(reports: Sequence[TableReport]) -> TableReport:
    """Return the report of the table that the form's cell is in, or abort."""
    if table_forms.asked_position() is None:
        abort(400)
    form = request.form
    return report_at(reports, form["file"], form.get("sheet") or None, request.values["at"]) or abort(404)


def _with_meaning(asked: TableReport, reports: Sequence[TableReport], word: str, meant: str) -> list[Recipe]:
    """Return entries that give a word its meaning in one table, and in those of its file that are alike."""

    def headings_of(report: TableReport) -> list[str]:
        return [] if report.heading_row is None else list(filter(None, report.grid.row(report.heading_row)))

    def is_alike(report: TableReport) -> bool:
        is_open = report.said.layout is not Layout.SKIP and word not in dict(report.said.words)
        is_of_its_kind = (
            report.place.file == asked.place.file and headings_of(report) == headings_of(asked) != []
        )
        return is_open and is_of_its_kind and word in report.grid.texts

    return [each.said.with_meaning(word, meant) for each in reports if each is asked or is_alike(each)]


def _with_row_toggled(report: TableReport, row: int) -> Recipe:
    """Return a table's entry with a row skipped if it is read, and read if it is not."""
    said, names = report.said, [column for column, role in report.roles.items() if role in NAME_ROLES]
    was_left_out = row + 1 in report.skipped and row + 1 not in said.skip_rows
    labels = [text for column in names if was_left_out and (text := report.grid.text(row, column))]
    if labels and report.layout == Layout.PLAYERS:  # It was taken for a total or a note.
        return reduce(lambda entry, label: entry.with_meaning(label, PLAYER), labels, said)
    return anchored(replace(said, skip_rows=tuple(sorted({*said.skip_rows} ^ {row + 1}))), report.grid)


def _without_part(text: str, entry: Recipe, part: Part) -> str:
    """Return a recipe file without one of an entry's removable parts."""
    if entry not in recipes_in(text):  # Another tab has changed it, and the page will show how.
        return text
    rest = without_part(entry, part)
    is_empty = rest == Recipe(entry.file, entry.sheet, entry.rows)
    return without_entry(text, entry) if is_empty else with_entry(without_entry(text, entry), rest)


def address_of_the_row(endpoint: str) -> str | None:
    """Return where a row that was just skipped stays chosen, so that a second press reads it again."""
    form = request.form
    if "skip-row" not in form:
        return None
    return url_for(endpoint, file=form["file"], sheet=form.get("sheet"), at=form["at"])


def merged(text: str, added: str) -> str:
    """Return a recipe file with the entries of another, which win. Raise InputError for its mistakes."""
    return reduce(with_entry, reversed(recipes_in(_checked(added))), text) if text else _checked(added)


def skipping_sheet(file: str, sheet: str) -> Recipe:
    """Return the entry that leaves a whole sheet unread."""
    return Recipe(tidy(file), tidy(sheet), layout=Layout.SKIP)


def _posted_entry(field: str) -> Recipe:
    """Return the one entry that a field of the form holds, or abort with 400."""
    entries = recipes_in(request.form[field])
    return entries[0] if len(entries) == 1 else abort(400)


def _checked(text: str, *, only_syntax: bool = False) -> str:
    """Return a recipe file as it is, or raise InputError for its mistakes."""
    findings = Findings()
    entries = read_recipes(FILE, text, findings)
    if findings.error_count and not (only_syntax and entries):
        raise stopped_by(findings.gathered(), words.language)
    return text
