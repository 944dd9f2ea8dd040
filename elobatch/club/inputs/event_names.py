"""Names that members can read, for the events that have no title."""

from dataclasses import replace

from elobatch.locales.words import Words
from elobatch.model.events.tournament import Event, Tournament


def with_readable_names(tournament: Tournament, words: Words) -> Tournament:
    """Return the tournament with each untitled event called after its sheet, or else just `Games`.

    A file's name, such as `Responses (3)`, is the secretary's own business.
    """
    untitled = {number: each for number, each in enumerate(tournament.events) if not each.titled}
    return tournament.with_events(
        {
            number: replace(each, name=_telling_sheet(each) or words("sheet.games"), name_as_read=each.name)
            for number, each in untitled.items()
        }
    )


def _telling_sheet(event: Event) -> str:
    """Return the sheet's name if the reader found it worth adding to the file's, as `Sheet1` is not."""
    sheet = event.origin.sheet or ""
    return sheet if event.name.endswith(f": {sheet}") else ""
