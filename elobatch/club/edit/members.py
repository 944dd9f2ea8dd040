"""The rows of the members table: adding, changing and removing one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from elobatch.club.edit import people
from elobatch.club.edit.editable_table import EditableTable, RowValues, blank_table
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.identity.decorations import bare_name
from elobatch.model import days
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.grid import Value
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Place
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import squash
from elobatch.read.builders.player_columns import given_name_column, name_column
from elobatch.read.context import OLDEST
from elobatch.read.players import as_players, find_players
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning

DETAILS = (
    *(Meaning.RATING, Meaning.BIRTH_YEAR, Meaning.ID, Meaning.FIDE_ID, Meaning.ALIASES, Meaning.GROUP),
    *(Meaning.HIDDEN, Meaning.GUEST, Meaning.JOINED, Meaning.LEFT, Meaning.K, Meaning.PREVIOUS_GAMES),
    *(Meaning.RAPID_RATING, Meaning.BLITZ_RATING, Meaning.PEAK, Meaning.DEVIATION, Meaning.VOLATILITY),
    *(Meaning.POOLED_GAMES, Meaning.POOLED_SCORE, Meaning.POOLED_AVERAGE),
)
"""The columns besides the name that can be written."""
_RATING_COLUMNS = (Meaning.RATING, Meaning.NATIONAL_RATING, Meaning.FIDE_RATING, Meaning.STANDARD_RATING)


class NameTaken(UsageError):
    """Another member has the name, and nothing tells the two, or their games, apart."""

    def __init__(self, message: str, owner: Member) -> None:
        super().__init__(message)
        self.owner = owner


def was_changed(editor: Editor) -> bool:
    """True if the editor has changed a members table."""
    return bool(_earlier_tables(editor))


def hides_somebody(editor: Editor) -> bool:
    """True if the editor's changes to the members tables hide somebody, or give a hidden member new names."""
    if not (earlier := _earlier_tables(editor)):
        return False
    before, after = (
        {
            (each.identity, each.aliases)
            for table in people.tables_in(editor, sources)
            for each in table
            if each.hidden
        }
        for sources in (earlier, editor.folder.tables("members"))
    )
    return bool(after - before)


def shown_again(editor: Editor) -> list[str]:
    """Return the names of the members who were hidden before the editor's changes, and are not now."""
    earlier = people.tables_in(editor, _earlier_tables(editor))
    hidden = {each.identity for table in earlier for each in table if each.hidden}
    now = people.all_members(editor) if hidden else []
    return [each.label for each in now if each.identity in hidden and not each.hidden]


def _earlier_tables(editor: Editor) -> list[Source]:
    """Return the members tables that the editor has changed, as they were."""
    return [
        Source(path.name, content or b"")
        for path, content in editor.before.items()
        if path.parent == editor.folder.root and path.stem.lower() == "members"
    ]


def add(editor: Editor, new: Member) -> None:
    """Append a new member to the members table. Raise UsageError for a bad value or a taken name or ID."""
    check_figures(editor, new)
    others = people.all_members(editor)
    _check_names_and_id_free(editor, [new.name], new, others)
    # Only the day of joining says which games under that name stay the namesake's.
    if (alike := people.members_matching([new.name], others)[0]) and new.joined is None:
        raise NameTaken(editor.words("edit.name-taken", name=new.name), min(alike, key=_position_of))
    table = register(editor)
    _save_if_reads_back(table, table.next_row, name_cells(table, new.name) | _all_cells(editor, new), new)


def remove(editor: Editor, member: Member) -> None:
    """Delete a member's row, if they have one."""
    if member.place:
        register(editor, member.place).remove(_row_of(member.place))


def change(editor: Editor, member: Member, wanted: Member) -> None:
    """Update a member's row to match `wanted`, or add a row if they have none.

    The old name becomes an alias, so that old results still fit. Only what differs is written.
    """
    if squash(wanted.name) != squash(member.name):
        # In a game, GM Ada Soto is read as Ada Soto.
        old = (each for each in (member.name, bare_name(member.name)) if each != wanted.name)
        wanted = wanted._replace(aliases=tuple(dict.fromkeys([*wanted.aliases, *old])))
    others = [each for each in people.all_members(editor) if each.place != member.place]
    _check_names_and_id_free(editor, set(wanted.names) - set(member.names), wanted, others)
    if member.mark and not wanted.mark:  # Only the ID tells their old games from a namesake's.
        for name, alike in zip(wanted.names, people.members_matching(wanted.names, others), strict=True):
            if alike:
                raise UsageError(editor.words("edit.namesake", name=name))
    check_figures(editor, wanted)
    table = register(editor, member.place)
    before, after = (_all_cells(editor, each) for each in (member, wanted))
    fields = {name: value for name, value in after.items() if value != before.get(name) or not member.place}
    if member.hidden and not wanted.hidden:  # A blank would leave them hidden.
        fields["hidden"] = editor.clubs_words("no")
    if wanted.name != member.name or not member.place:
        fields |= name_cells(table, wanted.name)
    if fields:
        _save_if_reads_back(table, _row_of(member.place) if member.place else table.next_row, fields, wanted)


def free_ids(taken: Collection[str]) -> Iterator[str]:
    """Yield IDs for namesakes who have none. Plain numbers could be taken to count the rows."""
    return (each for number in count(1) if (each := f"A{number}") not in taken)


def identify_namesakes(editor: Editor) -> None:
    """Give an ID to each member who has a namesake and no ID, so that a game can say which one played."""
    everybody = sorted((each for each in people.all_members(editor) if each.place), key=_position_of)
    unused = free_ids({each.id for each in everybody})
    bare = (each.place for each in everybody if each.place and each.has_namesake and not each.mark)
    write_rows(editor, {place: {"id": next(unused)} for place in bare}, [])


def _position_of(member: Member) -> int:
    return _row_of(member.place) if member.place else 0


def add_alias(editor: Editor, member: Member, alias: str) -> None:
    """Give a member a further name, unless they have it."""
    if squash(alias) not in map(squash, member.names):
        change(editor, member, member._replace(aliases=(*member.aliases, alias)))


def marked_name(editor: Editor, member: Member) -> str:
    """Return a name that tells a member from their namesake in a cell, and make it an alias of theirs."""
    marked = f"{member.name} #{member.mark}"  # In brackets, a number would be read as a rating.
    add_alias(editor, member, marked)
    return marked


def write_rows(
    editor: Editor, changed: Mapping[Place, RowValues], new: Sequence[tuple[str, RowValues]]
) -> None:
    """Write cells into the members' rows at these places, and add a row for each new name with its cells."""
    tables = registers(editor)
    rows: dict[EditableTable, dict[int, RowValues]] = defaultdict(dict)
    for place, cells in changed.items():
        rows[register_of(editor, tables, place)][_row_of(place)] = cells
    for number, (name, cells) in enumerate(new):
        table = register_of(editor, tables, None)
        rows[table][table.next_row + number] = {**name_cells(table, name), **cells}
    for table, of_the_table in rows.items():
        table.change_rows(of_the_table)


def values_of_other_columns(editor: Editor, member: Member) -> RowValues:
    """Return a member's filled cells besides the usual details, such as K or a phone, by heading."""
    return _other_columns(editor, member.place).values(_row_of(member.place)) if member.place else {}


def fill_other_columns(editor: Editor, member: Member, cells: RowValues) -> None:
    """Write those of another row's `values_of_other_columns` for which this member's row has a blank."""
    if member.place:
        table, row = _other_columns(editor, member.place), _row_of(member.place)
        blanks = table.columns.keys() - table.values(row).keys()
        if taken := {heading: value for heading, value in cells.items() if heading in blanks}:
            table.change(row, taken)


def _other_columns(editor: Editor, place: Place) -> EditableTable:
    """Return the table at `place` with its columns by heading, less the usual details and `guest`."""
    table = register(editor, place)
    known = {
        table.columns[each] for each in (*_detail_cells(editor, Member("")), "name", "given-name", "guest")
    }
    headings = enumerate(table.grid.row(table.heading_row))
    return replace(table, columns={squash(text): at for at, text in headings if text and at not in known})


def _row_of(place: Place) -> int:
    return cell_position(place.cell or "")[0]


def check_figures(editor: Editor, member: Member) -> None:
    """Raise UsageError for an impossible figure or year of birth, or for leaving before joining."""
    for rating in (member.rating, member.peak, member.rapid_rating, member.blitz_rating):
        editor.check_rating(rating)
    is_possible: dict[str, Callable[[float], bool]] = {
        "own_k": editor.settings.system.rules.scale.has_k,
        "previous_games": lambda games: games >= 0 and games % 1 == 0,
        "deviation": lambda deviation: deviation > 0,
        "volatility": lambda volatility: 0 < volatility < 1,
    }
    for name, check in is_possible.items():
        if (figure := getattr(member, name)) is not None and not check(figure):
            raise UsageError(editor.words("unfit.setting", field=editor.words(f"field.{name}"), value=figure))
    year, this_year = member.birth_year, days.today().year
    if year is not None and year not in range(this_year - OLDEST, this_year + 1):
        raise UsageError(editor.words("members.bad-year", value=year))
    if member.joined and member.left and member.left < member.joined:
        raise UsageError(editor.words("members.left-first", left=member.left, joined=member.joined))


def _all_cells(editor: Editor, member: Member) -> dict[str, Value]:
    """Return the cells for all that is known of a member but their name, by field."""
    cells = _detail_cells(editor, member) | {"guest": editor.clubs_words("yes") if member.guest else ""}
    for name, column in people.FIGURES.items():
        cells[column.role] = "" if (figure := getattr(member, name)) is None else float(figure)
    return cells


def _detail_cells(editor: Editor, member: Member) -> dict[str, Value]:
    """Return the cells for the details that members have under every rating system, by field."""
    return {
        "id": member.id,
        "rating": float(member.rating or 0) or "",
        "birth-year": float(member.birth_year or 0) or "",
        "fide-id": member.fide_id,
        "aliases": " | ".join(member.aliases),
        "hidden": editor.clubs_words("yes") if member.hidden else "",
        "group": member.group,
        "joined": member.joined or "",
        "left": member.left or "",
    }


def _save_if_reads_back(register: EditableTable, row: int, fields: RowValues, meant: Member) -> None:
    """Save the row if an update would read the `meant` member from it, or else raise UsageError.

    An update would pass over a row called Total, for one.
    """
    editor, draft = register.editor, register.draft(row, fields)
    read = [each for table in people.tables_in(editor, [draft]) for each in table]
    alike = people.members_matching([meant.name], read)[0]
    if _compared_fields(meant) not in map(_compared_fields, alike):
        raise UsageError(editor.words("edit.not-read", name=meant.name, file=draft.name))
    editor.save(draft)


def _compared_fields(member: Member) -> tuple[object, ...]:
    """Return the details of a member that must survive being written and read back."""
    dates, figures = (member.joined, member.left), (member.rating, member.birth_year)
    marks, further = (member.hidden, member.guest), [getattr(member, name) for name in people.FIGURES]
    return member.id, member.fide_id, member.aliases, member.group, marks, dates, figures, further


def _check_names_and_id_free(
    editor: Editor, names: Iterable[str], owner: Member, others: list[Member]
) -> None:
    """Raise UsageError if a name is blank or has a `|`, or if another member has it or the owner's ID.

    Two members may share a name if they have different IDs.
    """
    if any(not squash(name) or "|" in name for name in names):
        raise UsageError(editor.words("edit.bad-name"))
    for other in others:
        if owner.id and owner.id == other.id:
            raise UsageError(editor.words("edit.id-taken", name=other.name))
    for other in set().union(*people.members_matching(list(names), others)):
        if not (owner.id and other.id and owner.id != other.id):
            raise NameTaken(editor.words("edit.name-taken", name=other.name), other)


def name_cells(register: EditableTable, name: str) -> dict[str, Value]:
    """Return the cells for a name, split at its comma if the table has a column for given names.

    In such a table, a name of several words with no comma raises UsageError.
    """
    if register.columns["given-name"] is None:
        return {"name": name}
    surname, comma, given = name.partition(",")
    if " " in name and not comma:
        raise UsageError(register.editor.words("edit.surname-first"))
    return {"name": surname.strip(), "given-name": given.strip()}


def register(editor: Editor, place: Place | None = None) -> EditableTable:
    """Return the members table that contains `place` for editing, or else the one that takes new rows."""
    return register_of(editor, registers(editor), place)


def registers(editor: Editor) -> list[EditableTable]:
    """Return every headed members table for editing, or a blank one if the club has no such file."""
    blank, context = blank_table(editor, editor.folder.root / "members.csv", "name"), editor.inputs().context
    return [
        EditableTable(editor, source, table.grid, table.heading_row, _columns(table))
        for source in editor.folder.tables("members") or [blank]
        for grid in editor.grids(source)
        if not grid.hidden
        for table in (as_players(each, context) for each in find_players(grid, context))
        if table.heading_row is not None and name_column(table) is not None
    ]


def register_of(editor: Editor, tables: list[EditableTable], place: Place | None) -> EditableTable:
    """Return the one of these tables that contains `place`, or else the one that takes new rows.

    A new row goes at the first sheet's foot, and so into its last table. Raises UsageError if there is none.
    """
    sheet = place[:2] if place else next(((each.grid.file, each.grid.sheet) for each in tables), None)
    fitting = [
        each
        for each in tables
        if (each.grid.file, each.grid.sheet) == sheet and (not place or each.heading_row < _row_of(place))
    ]
    if not fitting:
        file = place.file if place else editor.folder.tables("members")[0].name
        raise UsageError(editor.words("edit.by-hand", file=file))
    return fitting[-1]


def _columns(table: Table) -> dict[str, int | None]:
    """Map each editable field of a member to its column in the table, or to None if it has none."""
    return {each.role: table.column(each) for each in DETAILS} | {
        "name": name_column(table),
        "given-name": given_name_column(table),
        "rating": table.column(*_RATING_COLUMNS),
    }
