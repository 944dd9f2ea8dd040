"""What came of a newer version of one of the club's files, and the sentences that tell of it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from elobatch.club.edit import results, rounds
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.file_names import shown_name
from elobatch.club.moving_in.compared_games import Game, games_in, is_unsettled
from elobatch.club.moving_in.new_rows import Difference
from elobatch.read.files import Inputs

_MOST_ROWS_NAMED = 10


class Renewal(NamedTuple):
    """What came of a newer version of a file."""

    file: str
    added: int
    changed: int = 0
    """How many of the old version's games are now gone or different."""
    left_out: Sequence[Difference] = ()
    """Where the new version's rows differ from the club's copy, which was kept."""
    lacking: Sequence[str] = ()
    """The rows of the club's copy that the new version lacks, and that were kept."""
    late_days: Sequence[str] = ()
    """The days of new games that come before the last that the club's copy had."""
    borrowed_dates: Sequence[str] = ()
    """The days or months that the club has given to the sheets which have more games now."""
    refused: bool = False
    """Whether it was not used, for having fewer games than the club's copy."""
    members: Sequence[str] = ()
    unlisted: Sequence[str] = ()
    """Who has gone from the members' sheet, and so may be one of the new `members` under another name."""
    updated: Sequence[str] = ()
    differing: Sequence[str] = ()
    """Whose rows of the members' sheet have changed, without the members table having followed."""
    unread_sheets: Sequence[str] = ()
    """The new sheets that gave no games."""
    is_unsettled: bool = False
    """Whether an error or a question keeps its games from being counted."""

    def in_words(self, editor: Editor) -> str:
        """Return the sentences that tell of it."""
        words, file = editor.words, shown_name(self.file)
        if self.refused:
            return words("moving-in.fewer", file=file, replace=words("moving-in.replace"))
        opening = "unsettled" if self.is_unsettled else "new-games" if self.added else "no-new-games"
        said = [words(f"moving-in.{opening}", file=file, count=self.added)]
        said += self._of_late_games(editor)
        said += (
            [words("moving-in.undated", dates=", ".join(self.borrowed_dates))] if self.borrowed_dates else []
        )
        counts = {"changed": self.changed, "left-out": len(self.left_out) + len(self.lacking)}
        said += [
            words(f"moving-in.{key}", count=count, replace=words("moving-in.replace"))
            for key, count in counts.items()
            if count
        ]
        said += [words("moving-in.differs", **each._asdict()) for each in self.left_out[:_MOST_ROWS_NAMED]]
        said += [words("moving-in.lacks", ours=each) for each in self.lacking[:_MOST_ROWS_NAMED]]
        people = {"new-members": self.members, "updated": self.updated, "differing": self.differing}
        said += [words(f"moving-in.{key}", names="; ".join(names)) for key, names in people.items() if names]
        if self.unread_sheets and not self.is_unsettled:
            said.append(words("moving-in.unread-sheets", sheets="; ".join(self.unread_sheets)))
        if self.members and self.unlisted:
            said.append(words("moving-in.unlisted", names="; ".join(self.unlisted)))
        return " ".join(said)

    def _of_late_games(self, editor: Editor) -> list[str]:
        """Return the sentences that give the days of late games, and of those too late to be rated."""
        start = "" if editor.settings.start is None else str(editor.settings.start)
        kinds = {
            "late": [day for day in self.late_days if day >= start],
            "too-late": [day for day in self.late_days if day < start],
        }
        return [
            editor.words(f"moving-in.{key}", days=", ".join(days[:_MOST_ROWS_NAMED]))
            for key, days in kinds.items()
            if days
        ]


def change_in(editor: Editor, file: str, before: Inputs, now: Inputs) -> Renewal:
    """Return how a file's games, as it is now read, differ from those that it had before."""
    if is_unsettled(now):
        return Renewal(file, 0, is_unsettled=True)
    had = games_in(before)
    has, last_day = games_in(now), max((each.day for each in had), default="")
    more_by_day = Counter(each.day for each in has.elements()) - Counter(each.day for each in had.elements())
    late_days = sorted(day for day in more_by_day if "" < day < last_day)
    # A game that has only been given a day, as by its sheet's new name, is unchanged.
    changed = (had - has) - Counter(each._replace(day="") for each in (has - had).elements())
    grown = results.undated_by_sheet(now) - results.undated_by_sheet(before) if has - had else {}
    borrowed = sorted(set(filter(None, (rounds.date_of_sheet(editor, sheet) for sheet in grown))))
    added = _count_new(has - had, had - has)
    return Renewal(file, added, changed.total(), late_days=late_days, borrowed_dates=borrowed)


def _count_new(gained: Counter[Game], lost: Counter[Game]) -> int:
    """Return how many of the `gained` games are no corrections of `lost` ones."""
    new = list(gained.elements())
    for old in lost.elements():
        if corrected := next((each for each in new if each.may_correct(old)), None):
            new.remove(corrected)
    return len(new)
