"""Names that members can read, for the events that have only their file's."""

import re
from dataclasses import replace

from elobatch.locales.words import Words
from elobatch.model.events.tournament import Tournament

_DATE = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}[-_. ](?:0[1-9]|1[0-2])(?:[-_. ][0-3][0-9])?(?![0-9])")
_JOINT = re.compile(r"_|(?<![0-9])-|-(?![0-9])")
"""What stands for a space in a file's name. A hyphen between numbers is a span, as in 2025-26."""


def with_readable_names(tournament: Tournament, words: Words) -> Tournament:
    """Return the tournament with `club-nights-2025-09` called `Club nights`. Games show their own dates."""
    untitled = {number: each for number, each in enumerate(tournament.events) if not each.titled}
    return tournament.with_events(
        {
            number: replace(each, name=readable(each.name) or words("sheet.games"))
            for number, each in untitled.items()
        }
    )


def readable(stem: str) -> str:
    """Return a file's name as a title, which is empty if it was only a date."""
    name = " ".join(_JOINT.sub(" ", _DATE.sub("", stem)).split()).strip(": ")
    return name[:1].upper() + name[1:]
