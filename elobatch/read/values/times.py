"""Times of day, which look like scores and stand beside dates."""

import re

TIME_OF_DAY = r"(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?"


def is_time_of_day(text: str) -> bool:
    """True for `9:30`, `19:30` and `19:30:00`."""
    return bool(re.fullmatch(TIME_OF_DAY, text))
