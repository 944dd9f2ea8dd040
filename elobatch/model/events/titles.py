"""FIDE's titles."""

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
"""From the highest down."""
WOMENS_TITLES = tuple(title for title in TITLES if title.startswith("W"))
WOMAN, MAN = "w", "m"
