"""Whether a name may be somebody's with another first name, as `Mina Quorn` is Wilhelmina Quorn's."""

from elobatch.identity.decorations import bare_name
from elobatch.identity.names import in_any_order

_SHORTEST_STEM = 3


def may_be_a_nickname(name: str, of: str) -> bool:
    """True if the name has a surname of the other. Which words those are must be guessed from their order."""
    ours, theirs = _words(name), _words(of)
    if ours & _surnames(bare_name(of)):
        return True
    # With the surname first and no comma, only the likeness of the first names shows it.
    rests = ((one, other) for one in ours - theirs for other in theirs - ours if len(one) >= _SHORTEST_STEM)
    return bool(ours & theirs) and any(
        one in other or other.startswith(one[:_SHORTEST_STEM]) for one, other in rests
    )


def _surnames(name: str) -> set[str]:
    """Return what stands before a comma, or in capitals, or else all but the first name and `de` or `van`."""
    before, comma, _ = name.partition(",")
    words = before.split()
    in_capitals = [word for word in words if word.isupper() and len(word.strip(".")) > 1]
    if not comma:
        words = in_capitals if 0 < len(in_capitals) < len(words) else words[1:] or words
    return _words(" ".join([word for word in words if not word.islower()] or words))


def _words(name: str) -> set[str]:
    return {word for form in in_any_order([name]) for word in form.split() if len(word) > 1}
