"""The sentences that say what a club made of a file that it was given."""

from elobatch.app.cards import message_of
from elobatch.app.visit import words
from elobatch.club.edit.file_names import shown_name
from elobatch.club.edit.member_import import Imported
from elobatch.model.events.tournament import count_games
from elobatch.model.inputs.source import Source
from elobatch.read.files import Inputs

_MOST_NAMED = 5


def of_results(read: dict[Source, Inputs], new: list[Source]) -> list[str]:
    """Say how many of the files that were `read` are `new`, what those hold, and why any was left out."""
    left_out = [
        f"{source.name}: {message_of(finding)}"
        for source, inputs in read.items()
        for finding in inputs.context.findings.gathered()
        if finding.code == "unsupported-file" and source not in new
    ]
    said = [words("files.added", count=len(new))] if new else []
    for source in new[:_MOST_NAMED]:
        count = sum(count_games(each.games) for each in read[source].tournaments)
        said.append(
            words("files.has-games", file=shown_name(source.name), games=words("count.games", count=count))
        )
        if read[source].players:
            said.append(words("files.has-players"))
    return said + left_out[:_MOST_NAMED] or [words("files.none-new")]


def of_members(source: Source, imported: Imported) -> list[str]:
    """Say who of a file's people are new, whose details were taken or kept, and what could not be read."""
    opening = words("import.read", file=shown_name(source.name), count=imported.listed)
    return [opening, *(_of_changes(imported, "differing") or [words("import.nothing-new")])]


def after_an_answer(message: str, imported: Imported) -> str:
    """Return the message for an answer about a file, with whatever that did to the members."""
    return " ".join([message, *_of_changes(imported, "kept")])


def _of_changes(imported: Imported, key_of_differing: str) -> list[str]:
    """Return a sentence for each kind of change to the members, and one for the cells that were left out."""
    groups = {
        "added": imported.added,
        "removed": imported.removed,
        "completed": imported.completed,
        key_of_differing: imported.differing,
    }
    said = [
        words(f"import.{key}", names=_in_brief(list(dict.fromkeys(names))))
        for key, names in groups.items()
        if names
    ]
    if cells := [each.place.cell for each in imported.unread if each.place.cell]:
        said.append(words("import.unread", cells=_in_brief(cells)))
    return said


def _in_brief(names: list[str]) -> str:
    """Return the first few names, and how many more there are."""
    more = [words("club.and-more", count=len(names) - _MOST_NAMED)] if names[_MOST_NAMED:] else []
    return " ".join(["; ".join(names[:_MOST_NAMED]), *more])
