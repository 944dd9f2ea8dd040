"""The screens of an open club, whose addresses all begin with the club's ID."""

from elobatch.app.club import (
    adjustments,
    files,
    games,
    members,
    moving_in,
    publishing,
    settings,
    text_files,
    undoing,
)

SCREENS = (games, members, adjustments, files, moving_in, publishing, settings, text_files, undoing)
