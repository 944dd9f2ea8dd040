"""The screens of an open club, whose addresses all begin with the club's ID."""

from elobatch.app.club import adjustments, files, games, members, publishing, settings, text_files, undoing

SCREENS = (games, members, adjustments, files, publishing, settings, text_files, undoing)
