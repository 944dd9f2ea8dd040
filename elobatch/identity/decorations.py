"""A title, a rating or a federation beside a name is no part of it, unless it tells two people apart."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, compress, count

from elobatch.model.text import squash_all
from elobatch.read import vocabulary
from elobatch.read.values import personal


@cache
def _decoration_pattern() -> re.Pattern[str]:
    """Return the pattern of what may stand beside a name: a title, `Dr.`, or a code or number in brackets."""
    titles, federations = (
        "|".join(vocabulary.known(f"codes.{each}")).upper() for each in ("titles", "federations")
    )
    doctor = rf"(?i:{'|'.join(vocabulary.known('words.doctor'))})\."
    # IM Sung-jae is a surname and a given name, so two words must be left.
    before = rf"^(?:(?:{titles}) (?=\S+[ ,]\S)|{doctor} ?(?=\S))+"
    brackets = rf" ?[(\[](?:{titles}|(?P<mark>{federations}|[0-9]{{3,4}}))[)\]]"
    return re.compile(rf"{before}|{brackets}|,? {doctor}$")


def title_beside(name: str) -> str | None:
    """Return the FIDE title written beside a name, as in `GM Ada Soto` or `Soto (IM)`, or None."""
    words = (word for found in _decoration_pattern().finditer(name) for word in re.findall(r"\w+", found[0]))
    return next(filter(None, map(personal.title, words)), None)


def bare_name(name: str) -> str:
    """Return the name without any title, `Dr.`, or bracketed rating or federation."""
    return _decoration_pattern().sub("", name).strip() or name


def bare_names(
    names: Sequence[str], are_apart: Callable[[list[tuple[int, int]]], bool]
) -> Iterator[tuple[int, str]]:
    """Yield the position and plain form of each name that has a title, rating or federation to strip.

    Namesakes keep theirs if it tells them apart. `are_apart` says if any pair of positions is two people.
    """
    # Looking for these first is much quicker than the whole pattern.
    suspects = (
        at for at, name in enumerate(names) if "." in name or "(" in name or "[" in name or name[:2].isupper()
    )
    bare = {at: name for at in suspects if (name := bare_name(names[at])) != names[at]}
    if not bare:
        return
    keys = squash_all([bare.get(at, name) for at, name in enumerate(names)])
    wanted, namesakes = {keys[at] for at in bare}, defaultdict(list)
    for at in compress(count(), map(wanted.__contains__, keys)):
        namesakes[keys[at]].append(at)
    for positions in namesakes.values():
        spelled = list({names[at]: at for at in positions})
        marks = {found["mark"] for name in spelled for found in _decoration_pattern().finditer(name)} - {None}
        # Two numbers may be the birth years of a father and his son.
        two_of_a_kind = len(marks) > len({mark.isdigit() for mark in marks})
        pairs = [pair for pair in combinations(positions[:50], 2) if names[pair[0]] != names[pair[1]]]
        if not two_of_a_kind and not are_apart(pairs):
            yield from ((at, bare[at]) for at in positions if at in bare)
