"""The edits that reach from the members table into the entered games, the adjustments and the history.

Those name a member, and give a namesake's ID too, so they must follow when that changes.
"""

from elobatch.club.edit import adjustments, games, history, members, people
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import squash


def change(editor: Editor, member: Member, wanted: Member) -> None:
    """Change a member's details, and give their games and adjustments any new ID."""
    members.change(editor, member, wanted)
    if member.mark and wanted.mark != member.mark:
        _hand_over(editor, member, wanted, member.mark)


def add_namesake(editor: Editor, new: Member) -> Member:
    """Add a member whose name another has, and return them. Whichever of the two has no ID gets one.

    The entered games stay with the first, as do those in other files from before the new one has `joined`.
    """
    everybody = people.all_members(editor)
    free_ids = members.free_ids({new.id, *(each.id for each in everybody)})
    alike = people.members_matching([new.name], everybody)[0] or {Member(new.name)}
    for first in sorted(alike, key=lambda each: each.label):
        identified = first._replace(id=first.id or next(free_ids))
        members.change(editor, first, identified)
        if not first.has_namesake:
            _hand_over(editor, first, _as_it_stands(editor, identified), "")
    members.add(editor, new := new._replace(id=new.id or next(free_ids)))
    return new._replace(has_namesake=True)


def remove(editor: Editor, member: Member) -> None:
    """Remove a member's row and their adjustments. Their games stay."""
    members.remove(editor, member)
    adjustments.remove_all(editor, member)


def merge(editor: Editor, duplicate: Member, kept: Member) -> None:
    """Make two members one. The `kept` one gets the other's names, and any details that they lack."""
    if duplicate == kept:
        raise UsageError(editor.words("edit.twice"))
    further = members.values_of_other_columns(editor, duplicate)
    members.remove(editor, duplicate)
    kept = _as_it_stands(editor, kept)
    own_names = set(map(squash, kept.names))
    merged = kept._replace(
        aliases=(*kept.aliases, *(each for each in duplicate.names if squash(each) not in own_names)),
        **{
            name: getattr(kept, name) or getattr(duplicate, name)
            for name in ("id", "fide_id", "group", "hidden", "rating", "birth_year")
        },
    )
    if squash(duplicate.name) in own_names:  # The date of joining only told the two apart.
        merged = merged._replace(
            joined=kept.joined and duplicate.joined and min(kept.joined, duplicate.joined)
        )
    members.change(editor, kept, merged)
    members.fill_other_columns(editor, _as_it_stands(editor, merged), further)
    if duplicate.mark not in ("", merged.mark):
        _hand_over(editor, duplicate, merged, duplicate.mark)


def _as_it_stands(editor: Editor, member: Member) -> Member:
    """Return a member as the table has them now, since an edit may have moved or added their row."""
    return next((each for each in people.all_members(editor) if each.identity == member.identity), member)


def _hand_over(editor: Editor, member: Member, heir: Member, mark: str) -> None:
    """Give the heir's ID to the rows of those tables that have the member's name and this `mark`."""
    games.identify(editor, member.names, mark, heir)
    adjustments.identify(editor, member.names, mark, heir)
    history.identify(editor, member.names, mark, heir)
