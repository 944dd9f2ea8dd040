"""What a cell says of a player. Each parser gives "" for none, and None for what it does not understand."""

import re
from collections.abc import Collection, Iterable

from elobatch.model.events.titles import MAN, TITLES, WOMAN
from elobatch.model.text import squash
from elobatch.read import vocabulary

_OLDEST_JUNIORS = 18
_AGE_GROUP = re.compile(r"[bgfmw]?(?:u|under|sub|s)([0-9]{1,2})[bgfmw]?")


def title(text: str) -> str | None:
    """Arena and national titles are no titles."""
    word = squash(text)
    spelled = (each for each in TITLES if word == each.lower() or word in vocabulary.known(f"titles.{each}"))
    return next(spelled, "" if not word.strip("0") or word in vocabulary.known("titles.others") else None)


def titles(texts: Collection[str]) -> dict[str, str | None]:
    """Return each text's title, in one notation for the column: `mf` is Papi's WIM, or a Spanish FM."""
    found = {text: title(text) for text in texts}
    words = {squash(text) for text, each in found.items() if each} - {"mf"}
    papis = words & vocabulary.known("titles.papi")
    for text in (text for text in texts if squash(text) == "mf"):
        # With nothing else to go by, Papi writes in lower case.
        if papis or (not words and text.islower()):
            found[text] = "WIM"
    return found


def are_titles(texts: Iterable[str]) -> bool:
    """Whether most of the filled cells are."""
    filled = [title(text) is not None for text in texts if squash(text).strip("0123456789")]
    return 2 * sum(filled) > len(filled)


def sexes(texts: Iterable[str]) -> dict[str, str | None]:
    """For a whole column, since M is a mujer beside H for hombre."""
    words = {text: squash(text) for text in texts}
    key: dict[str, str | None] = {"": ""}
    key |= dict.fromkeys(vocabulary.known("words.man"), MAN)
    key |= dict.fromkeys(vocabulary.known("words.woman"), WOMAN)
    if "h" in words.values():
        key["m"] = WOMAN
    elif "v" in words.values():  # a varón or a vrouw
        key["m"] = None
    # Some programs mark only the women.
    if any(key.get(word) == MAN for word in words.values()):
        key[""] = None
    return {text: key.get(word) for text, word in words.items()}


def junior_group(text: str) -> str:
    """`U14` from `u-14`, `Sub 14` or `GU14`; "" for any group that is not of juniors."""
    found = _AGE_GROUP.fullmatch(squash(text))
    return f"U{int(found[1])}" if found and 0 < int(found[1]) <= _OLDEST_JUNIORS else ""


def federation_in(text: str) -> str:
    """FIDE's code, from `esp`, `Spain ( ESP )` or `Madrid ESP`."""
    codes = [text.strip().upper(), *reversed(re.findall(r"\b[A-Z]{3}\b", text))]
    return next((code for code in codes if code.lower() in vocabulary.known("codes.federations")), "")
