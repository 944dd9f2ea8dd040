"""Names that may be one person's. They are suggested, never merged.

rapidfuzz is loaded where it is used: a club with no new names does without.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np

from elobatch.identity.names import Spellings
from elobatch.identity.roster import Roster, can_be_one, who_met
from elobatch.model.problems.findings import MOST_OF_A_KIND, Findings
from elobatch.model.text import fold

CLOSE_RATIO = 85
_COMPARISONS = 250_000
"""Each name is compared with as many neighbours as this allows, which up to 500 names is all of them."""
_FEWEST_NEIGHBOURS = 2
_MOST_PAIRS = 2 * MOST_OF_A_KIND
_NAMES_WORTH_A_THREAD = 100_000


def warn_of_near_misses(roster: Roster, findings: Findings) -> None:
    """Warn of each two people whose names are so alike that they may be one."""
    for first, second in could_be_one(roster, sorted(close_pairs(roster.names.tolist()))):
        # The same words were kept apart for a reason, or reported as ambiguous.
        if roster.plays(first) and roster.sorted_words[first] != roster.sorted_words[second]:
            names = {"name": roster.names[first], "other": roster.names[second]}
            findings.warning("similar-names", roster.place(first), there=roster.place(second), **names)


def could_be_one(roster: Roster, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the pairs of people who have no different IDs, and are in no table or game together."""
    fitting = [(one, other) for one, other in pairs if can_be_one([roster.marks(one), roster.marks(other)])]
    concerned = {each for pair in fitting for each in pair}
    met = who_met(roster.tournament.games, roster.of_entrant, concerned) if fitting else set()
    return [pair for pair in fitting if pair not in met]


def close_pairs(names: Sequence[str]) -> set[tuple[int, int]]:
    """Return the positions of the names that differ a little, or of which one is short for the other."""
    words = [name.split() for name in fold("\n".join(names)).replace(",", " ").split("\n")]
    as_written, in_order = ([" ".join(order(each)) for each in words] for order in (list, sorted))
    searches = _slightly_different(as_written), _slightly_different(in_order), _abbreviated_pairs(words)
    return {(min(pair), max(pair)) for search in searches for pair in islice(search, _MOST_PAIRS)}


def _slightly_different(names: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the positions of pairs of names that differ by about a typing mistake.

    Only neighbours are compared, when sorted from either end, since comparing all with all would be
    quadratic.
    """
    from rapidfuzz import fuzz, process

    texts = np.array(names, object)
    neighbours = max(_FEWEST_NEIGHBOURS, _COMPARISONS // max(len(names), 1))
    workers = 1 + len(names) // _NAMES_WORTH_A_THREAD
    alike = partial(process.cpdist, scorer=fuzz.ratio, score_cutoff=CLOSE_RATIO, workers=workers)
    compares_all = neighbours >= len(names)
    for keys in [names] if compares_all else [names, [name[::-1] for name in names]]:
        order = np.array(sorted(range(len(names)), key=keys.__getitem__))
        for step in range(1, min(neighbours + 1, len(names))):
            first, second = order[:-step], order[step:]
            close = alike(texts[first], texts[second]) > 0
            for one, other in zip(first[close].tolist(), second[close].tolist(), strict=True):
                if names[one] and not _are_numbered_apart(names[one], names[other]):
                    yield one, other


def _are_numbered_apart(one: str, other: str) -> bool:
    """True for Rival 1 and Rival 2, or Athletic A and Athletic B, which are no typing mistakes."""
    marks = {tuple(re.findall(r"[0-9]+|\b(?:[^\W\d]|i{2,3}|iv)\b", each)) for each in (one, other)}
    return len(marks - {()}) > 1


def _abbreviated_pairs(names: list[list[str]]) -> Iterator[tuple[int, int]]:
    """Yield the positions (short, long) where one name lacks words of another, or has initials for them.

    Each name is given as its words.
    """
    has_initials = any(len(word) == 1 for words in names for word in words)
    longest = max(map(len, names), default=0)
    may_be_short = [at for at, words in enumerate(names) if has_initials or len(words) < longest]
    bearers: dict[str, set[int]] = defaultdict(set)
    for at, words in enumerate(names if may_be_short else ()):
        for word in words:
            bearers[word].add(at)
    for at in may_be_short:
        whole_words = [word for word in names[at] if len(word) > 1]
        if not whole_words:
            continue
        # The other name has our rarest word, or else its initial and another of our words.
        rarest = min(whole_words, key=lambda word: len(bearers[word]))
        candidates = bearers[rarest].union(*(bearers[rarest[0]] & bearers[word] for word in whole_words))
        for other in sorted(candidates - {at}):
            if len(names[other]) >= len(names[at]) and _is_short_for(names[at], names[other]):
                yield at, other


def _is_short_for(shorter: list[str], longer: list[str]) -> bool:
    """True if each word of `shorter` is in `longer`, or matches another word there as an initial."""
    rest = [word for word in longer if word not in shorter]
    names_with_initials = set()
    for word in (word for word in shorter if word not in longer):
        initial = next((each for each in rest if each[0] == word[0] and 1 in (len(each), len(word))), None)
        if initial is None or word[0].isdigit():  # Team 1 is not short for Team 10.
            return False
        rest.remove(initial)
        names_with_initials.add("shorter" if len(word) == 1 else "longer")
    # Only one of the two is cut short, and Owls U11 is a team of its own.
    return len(names_with_initials) < 2 and not re.fullmatch("(u|sub)[0-9]+", "".join(rest))


def look_up(wanted: str, names: Sequence[str]) -> tuple[list[int], list[str]]:
    """Return the positions of the names that fit `wanted`, and, if none does, the nearest names to suggest.

    A part of a name fits if only one name has it.
    """
    from rapidfuzz import process

    spellings = Spellings([wanted, *names])
    exact = np.flatnonzero(spellings.same_names()[1:] == 0).tolist()
    words = spellings.sorted_words[1 : spellings.size]
    asked = set(spellings.sorted_words[0].split())
    within = [number for number, each in enumerate(words) if asked and asked <= set(each.split())]
    if exact or len({names[number] for number in within}) == 1:
        return exact or within, []
    near = [
        number for *_, number in process.extract(spellings.sorted_words[0], words, limit=5, score_cutoff=60)
    ]
    return [], list(dict.fromkeys(names[number] for number in (within or near)))[:8]
