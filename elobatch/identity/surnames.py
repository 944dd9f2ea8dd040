"""Whether a name may be somebody's with another first name, as `Mina Quorn` is Wilhelmina Quorn's."""

from elobatch.identity.decorations import bare_name
from elobatch.identity.names import in_any_order

_SHORTEST_STEM = 3
_PARTICLES = {
    "da",
    "das",
    "de",
    "del",
    "della",
    "den",
    "der",
    "di",
    "do",
    "dos",
    "du",
    "la",
    "le",
    "van",
    "von",
}


def may_be_a_nickname(name: str, of: str) -> bool:
    """True if the two names share a surname. Which words those are must be guessed from their order."""
    ours, theirs, surnames = _name_words(name), _name_words(of), _surnames(bare_name(of))
    # Any word but the last may be a second first name, as in Anna Maria Quorn.
    if ours & _name_words(" ".join(surnames[-1:])) or _name_words(" ".join(_surnames(name))) & _name_words(
        " ".join(surnames)
    ):
        return True
    # With the surname first and no comma, only the likeness of the first names shows it.
    rests = ((one, other) for one in ours - theirs for other in theirs - ours if len(one) >= _SHORTEST_STEM)
    return bool(ours & theirs) and any(
        one in other or other.startswith(one[:_SHORTEST_STEM]) for one, other in rests
    )


def _surnames(name: str) -> list[str]:
    """Return the words before a comma, or those in capitals, or else all but the first."""
    before, comma, _ = name.partition(",")
    words = before.split()
    in_capitals = [word for word in words if word.isupper() and len(word.strip(".")) > 1]
    return words if comma else in_capitals if 0 < len(in_capitals) < len(words) else words[1:] or words


def _name_words(name: str) -> set[str]:
    """Return a name's words, without case, accents, initials or particles such as `van`."""
    return {word for form in in_any_order([name]) for word in form.split() if len(word) > 1} - _PARTICLES
