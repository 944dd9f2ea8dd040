"""Changing club.toml, with its comments left in place."""

from collections.abc import Iterable, Mapping

import tomlkit

from elobatch.club import settings
from elobatch.club.edit.editor import Editor
from elobatch.model.inputs.recipe import NamedColumn
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import squash


def change(editor: Editor, values: Mapping[str, object]) -> None:
    """Write these settings into club.toml, where None removes one. Raise InputError for a bad value."""
    file, text = settings.file_of(editor.folder, str(values.get("encoding") or "") or None)
    document = tomlkit.parse(text)
    for key, value in values.items():
        if value is None:
            document.pop(key, None)
        else:
            document[key] = value
    text = document.as_string()
    editor.check_fits_encoding(file, text)
    content = text.encode(file.encoding if file.can_hold(text) else "utf-8")
    settings.load(editor.folder, Source(editor.folder.settings.name, content))
    editor.write(editor.folder.settings, content)


def name_columns(editor: Editor, choices: Iterable[NamedColumn]) -> None:
    """Replace club.toml's `columns`, which say what heading has what role, with these choices.

    Raises UsageError if a heading of the entered games would get another role.
    """
    entered = {
        squash(editor.clubs_words(f"heading.{each}")): each for each in ("date", "white", "black", "result")
    }
    by_role: dict[str, list[str]] = {}
    for role, heading in choices:
        # The games that are entered one by one would be misread.
        if entered.get(squash(heading), role) != role and (role, heading) not in editor.settings.columns:
            raise UsageError(editor.words("edit.common-heading", value=heading))
        by_role.setdefault(role, []).append(heading)
    change(
        editor, {"columns": {role: each if each[1:] else each[0] for role, each in by_role.items()} or None}
    )
