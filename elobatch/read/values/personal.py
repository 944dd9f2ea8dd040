"""What a cell says of a player. Each parser gives "" for none, and None for what it does not understand."""

import re
from collections.abc import Collection, Iterable

from elobatch.model.events.titles import MAN, TITLES, WOMAN
from elobatch.model.text import squash
from elobatch.read import vocabulary

_OLDEST_JUNIORS = 18
_AGE_GROUP = re.compile(r"[bgfmw]?(?:u|under|sub|s)([0-9]{1,2})[bgfmw]?")


def title(text: str) -> str | None:
    """Return the FIDE title that a cell names: "" for none or an arena or national one, None if unknown."""
    word = squash(text)
    spelled = (each for each in TITLES if word == each.lower() or word in vocabulary.known(f"titles.{each}"))
    return next(spelled, "" if not word.strip("0") or word in vocabulary.known("titles.others") else None)


def titles(texts: Collection[str]) -> dict[str, str | None]:
    """Return each text's title, in one notation for the column: `mf` is Papi's WIM, or a Spanish FM."""
    by_text = {text: title(text) for text in texts}
    words = {squash(text) for text, each in by_text.items() if each} - {"mf"}
    papis = words & vocabulary.known("titles.papi")
    for text in (text for text in texts if squash(text) == "mf"):
        # With nothing else to go by, Papi writes in lower case.
        if papis or (not words and text.islower()):
            by_text[text] = "WIM"
    return by_text


def are_titles(texts: Iterable[str]) -> bool:
    """True if most of the filled cells are chess titles."""
    filled = [title(text) is not None for text in texts if squash(text).strip("0123456789")]
    return 2 * sum(filled) > len(filled)


def sexes(texts: Iterable[str]) -> dict[str, str | None]:
    """Return the sex that each text in a column stands for.

    The whole column decides, since M is a mujer beside H for hombre.
    """
    words = {text: squash(text) for text in texts}
    key: dict[str, str | None] = {"": ""}
    key |= dict.fromkeys(vocabulary.known("words.man"), MAN)
    key |= dict.fromkeys(vocabulary.known("words.woman"), WOMAN)
    if "h" in words.values():
        key["m"] = WOMAN
    elif "v" in words.values():  # V may be a varón or a vrouw.
        key["m"] = None
    # Some programs mark only the women.
    if any(key.get(word) == MAN for word in words.values()):
        key[""] = None
    return {text: key.get(word) for text, word in words.items()}


def junior_group(text: str) -> str:
    """Return a junior age group as `U14`, from `u-14`, `Sub 14` or `GU14`, or "" for any other group."""
    found = _AGE_GROUP.fullmatch(squash(text))
    return f"U{int(found[1])}" if found and 0 < int(found[1]) <= _OLDEST_JUNIORS else ""


def federation_in(text: str) -> str:
    """Return FIDE's code for the federation in `esp`, `Spain ( ESP )` or `Madrid ESP`, or ""."""
    codes = [text.strip().upper(), *reversed(re.findall(r"\b[A-Z]{3}\b", text))]
    return next((code for code in codes if code.lower() in vocabulary.known("codes.federations")), "")
