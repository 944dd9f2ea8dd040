"""Names that may be one person's. They are suggested, never merged.

rapidfuzz is loaded where it is used: a club with no new names does without.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice

import numpy as np

from elobatch.identity.names import Spellings, shared, with_an_initial, without_a_word
from elobatch.identity.roster import Roster, can_be_one, who_met
from elobatch.model.findings import MOST_OF_A_KIND, Findings
from elobatch.model.frames import Array
from elobatch.model.text import fold

CLOSE_RATIO = 85
_ALL_PAIRS_UP_TO = 1000
_NEIGHBOURS = 2
_COMPARED = 32
"""How many bytes of a name the search for neighbours looks at."""


def warn_of_near_misses(roster: Roster, findings: Findings) -> None:
    for first, second in could_be_one(roster, sorted(_near_pairs(roster.sorted_words))):
        # The same words were kept apart for a reason, or reported as ambiguous.
        if roster.plays(first) and roster.sorted_words[first] != roster.sorted_words[second]:
            names = {"name": roster.names[first], "other": roster.names[second]}
            findings.warning("similar-names", roster.place(first), there=roster.place(second), **names)


def could_be_one(roster: Roster, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those of `pairs` that have no different IDs, and are in no table or game together."""
    fitting = [(one, other) for one, other in pairs if can_be_one([roster.marks(one), roster.marks(other)])]
    concerned = {each for pair in fitting for each in pair}
    met = who_met(roster.tournament.games, roster.of_entrant, concerned) if fitting else set()
    return [pair for pair in fitting if pair not in met]


def _near_pairs(names: Array) -> set[tuple[int, int]]:
    """Of names whose words are sorted. Comparing all with all is quadratic, and this is not."""
    return {*_slips(names), *islice(_shortenings(names.tolist()), 2 * MOST_OF_A_KIND)}


def _slips(names: Array) -> Iterator[tuple[int, int]]:
    """Small differences between neighbours, when sorted from either end."""
    from rapidfuzz import fuzz, process

    letters = _letters(names)
    lengths = np.count_nonzero(letters, axis=1)
    # Names whose counts of each letter are far apart are not close, and that is much quicker to find.
    counts, row_starts = np.zeros(letters.shape, np.int8), _COMPARED * np.arange(len(names))
    for letter in letters.T[: lengths.max(initial=0)].copy():
        counts.ravel()[row_starts + letter % _COMPARED] += letter != 0
    for keys in (letters, _letters(name[::-1] for name in names)):
        order = _sorted(keys)
        for first, second in ((order[:-step], order[step:]) for step in range(1, _NEIGHBOURS + 1)):
            apart = np.abs(counts.take(first, 0) - counts.take(second, 0)).sum(axis=1, dtype=np.int16)
            alike = 100 * apart <= (100 - CLOSE_RATIO) * (lengths[first] + lengths[second])
            candidates = np.sort([first[alike], second[alike]], axis=0)
            ratios = process.cpdist(*names[candidates], scorer=fuzz.ratio, score_cutoff=CLOSE_RATIO)
            close = zip(*candidates[:, ratios > 0].tolist(), strict=True)
            # Rival 1 and Rival 2 are no typing mistake.
            slips = (pair for pair in close if len({re.sub("[^0-9]", "", names[each]) for each in pair}) == 1)
            yield from islice(slips, 2 * MOST_OF_A_KIND)


def _sorted(letters: Array) -> Array:
    """Sorting by the first eight, as one number, is quick, and leaves little for the sort by all."""
    roughly = np.argsort(letters.view(">u8")[:, 0].astype(np.uint64))
    return roughly[np.argsort(letters.view(f"S{_COMPARED}")[roughly, 0], kind="stable")]


def _shortenings(names: list[str]) -> Iterator[tuple[int, int]]:
    """One name is the other without a word, or with an initial for it."""
    together = f" {' '.join(names)} "
    spaces = [name.count(" ") for name in names]
    shorter, initials = set(spaces), set(re.findall(r" ([^\W\d])(?= )", together))
    position = {name: at for at, name in enumerate(names)} if initials or len(shorter) > 1 else {}
    for at, name in enumerate(names if position else ()):
        forms = without_a_word(name) if spaces[at] - 1 in shorter else []
        forms += with_an_initial(name, initials) if initials and spaces[at] else []
        yield from ((min(at, position[form]), max(at, position[form])) for form in forms if form in position)


def _letters(names: Iterable[str]) -> Array:
    """A row of bytes for each name."""
    return np.fromiter(map(str.encode, names), f"S{_COMPARED}").view(np.uint8).reshape(-1, _COMPARED)


def close_pairs(names: Sequence[str]) -> set[tuple[int, int]]:
    """A club's wider test: a small difference, initials, or one name within the other."""
    from rapidfuzz import fuzz, process

    words = [fold(name).replace(",", " ").split() for name in names]
    as_written, in_order = ([" ".join(order(each)) for each in words] for order in (list, sorted))
    if len(names) > _ALL_PAIRS_UP_TO:
        return _near_pairs(np.array(in_order, object))
    pairs: set[tuple[int, int]] = set()
    for texts in (as_written, in_order):
        ratios = process.cdist(texts, texts, scorer=fuzz.ratio, score_cutoff=CLOSE_RATIO, dtype=np.uint8)
        pairs.update((one, other) for one, other in np.argwhere(np.triu(ratios, 1)).tolist() if texts[one])
    long_words = ((word, number) for number, each in enumerate(words) for word in set(each) if len(word) > 1)
    for pair in (pair for sharing in shared(long_words) for pair in combinations(sharing, 2)):
        if _is_short_for(*sorted((words[each] for each in pair), key=len)):
            pairs.add(pair)
    return pairs


def _is_short_for(shorter: list[str], longer: list[str]) -> bool:
    rest = [word for word in longer if word not in shorter]
    for word in (word for word in shorter if word not in longer):
        initial = next((each for each in rest if each[0] == word[0] and 1 in (len(each), len(word))), None)
        if initial is None:
            return False
        rest.remove(initial)
    return True


def look_up(wanted: str, names: Sequence[str]) -> tuple[list[int], list[str]]:
    """The positions of the names that fit `wanted`; if none does, the nearest names.

    A part of a name fits if only one name has it.
    """
    from rapidfuzz import process

    spellings = Spellings([wanted, *names])
    found = np.flatnonzero(spellings.same_names()[1:] == 0).tolist()
    words = spellings.sorted_words[1 : spellings.size]
    asked = set(spellings.sorted_words[0].split())
    within = [number for number, each in enumerate(words) if asked and asked <= set(each.split())]
    if found or len({names[number] for number in within}) == 1:
        return found or within, []
    near = [
        number for *_, number in process.extract(spellings.sorted_words[0], words, limit=5, score_cutoff=60)
    ]
    return [], list(dict.fromkeys(names[number] for number in (within or near)))[:8]
