"""Recognising contact details and birth dates in users' text."""

import re

from elobatch.model.text import fold, squash
from elobatch.read import vocabulary
from elobatch.read.values import dates
from elobatch.read.vocabulary import Meaning

LEFT_OUT = "…"

_E_MAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+ ?(?:@|[(\[]at[)\]]) ?[\w-]+(?:\.[\w-]+)+")
_DIGITS = re.compile(r"(?<![\w.,])[+(]*[0-9](?:[ ./()-]{0,3}[0-9]){6,}")
_HOUSE_NUMBER = re.compile(r"(?<![\w.:-])[0-9]{1,5}[a-z]?(?![\w:-])")
_TWO_YEARS_OR_RATINGS = re.compile(r"[12][0-9]{3} ?[/-] ?[12][0-9]{3}")
_LONGEST_LABEL = 40
_SHORTEST_PART = 5
"""A word of so many letters also counts as part of a longer one, as in `Telefonnummer`."""


def is_contact_label(text: str) -> bool:
    """True for a heading or label such as `E-mail`, `Parent's phone` or `Postcode`."""
    return len(text) <= _LONGEST_LABEL and "@" not in text and _mentions("private.contact", text)


def is_birth_label(text: str) -> bool:
    """True for a short heading or label that announces a date or year of birth."""
    return len(text) <= _LONGEST_LABEL and (
        vocabulary.heading_of(squash(text)).meaning is Meaning.BIRTH_YEAR or _mentions("private.birth", text)
    )


def is_postal_address(text: str, *, suspect: bool) -> bool:
    """True for a house number with a word for a street, or in a `suspect` column with any longer word."""
    words = re.findall(r"[^\W\d]+", fold(text))
    streets = vocabulary.known("private.street")
    endings = tuple(each for each in streets if len(each) >= _SHORTEST_PART)
    has_street = any((word in streets and len(words) > 1) or word.endswith(endings) for word in words)
    has_place = suspect and any(len(word) >= _SHORTEST_PART for word in words) and not dates.find_dates(text)
    return bool(_HOUSE_NUMBER.search(text) and (has_street or has_place))


def without_e_mails(text: str) -> str:
    """Return the text with an ellipsis in place of each e-mail address."""
    return _E_MAIL.sub(LEFT_OUT, text)


def without_contacts(text: str) -> str:
    """Return the text without e-mail addresses, telephone numbers and whatever follows `Address:`."""
    label, colon, rest = text.partition(":")
    if rest.strip() and is_contact_label(label):
        return f"{label}{colon} {LEFT_OUT}"
    return _DIGITS.sub(lambda found: _without_a_phone(found[0]), without_e_mails(text))


def _without_a_phone(digits: str) -> str:
    """Return an ellipsis for a telephone number, keeping a bracket that closes only after it."""
    if not _is_phone(digits):
        return digits
    return f"({LEFT_OUT}" if digits.startswith("(") and ")" not in digits else LEFT_OUT


def contacts_in(text: str) -> list[str]:
    """Return the e-mail addresses and telephone numbers in a text."""
    return [*_E_MAIL.findall(text), *filter(_is_phone, _DIGITS.findall(text))]


def birth_year_of(text: str) -> str:
    """Return only the year of a birth date, or nothing if it has none. A year or an age stays as it is."""
    if re.fullmatch(r"[0-9]{1,4}|[^0-9]*", text):
        return text
    days = [day.year for day in dates.readings(text).values()]
    return str([*re.findall(r"\b(?:19|20)[0-9]{2}\b", text), *days, ""][0])


def without_dates_before(year: int, text: str) -> str:
    """Return the text with each date before that year cut down to its year."""
    for written in dates.find_dates(text):
        if (day := next(iter(dates.readings(written).values()), None)) and day.year < year:
            text = text.replace(written, str(day.year))
    return text


def _is_phone(digits: str) -> bool:
    """True if a run of digits looks like a telephone number.

    Scores and dates with times have as many digits, but not in such groups.
    """
    if _TWO_YEARS_OR_RATINGS.fullmatch(digits):
        return False
    has_phone_groups = digits.startswith(("+", "(")) or re.search("[0-9]{3}|^0[1-9]", digits)
    return bool(has_phone_groups) and not any(
        re.search(r"(19|20)\d\d", each) for each in dates.find_dates(digits)
    )


def _mentions(key: str, text: str) -> bool:
    """True if the text has a word of the vocabulary's list `key`. A long one may be inside another word."""
    whole = squash(text)
    return vocabulary.has_word(key, text) or any(
        len(word) >= _SHORTEST_PART and word in whole for word in vocabulary.known(key)
    )
