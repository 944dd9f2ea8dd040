"""Names that may be one person's. They are suggested, never merged."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from rapidfuzz import fuzz, process

from elobatch.identity.names import Spellings, shared
from elobatch.identity.roster import Roster, can_be_one, who_met
from elobatch.model.findings import MOST_OF_A_KIND, Findings
from elobatch.model.frames import Array
from elobatch.model.text import fold

CLOSE_RATIO = 85
_NEIGHBOURS = 2
_COMPARED = 32
"""How many bytes of a name the search for neighbours looks at."""


def warn_of_near_misses(roster: Roster, findings: Findings) -> None:
    for first, second in could_be_one(roster, _neighbours(roster)):
        # The same words were kept apart for a reason, or reported as ambiguous.
        if roster.plays(first) and roster.sorted_words[first] != roster.sorted_words[second]:
            names = {"name": roster.names[first], "other": roster.names[second]}
            findings.warning("similar-names", roster.place(first), there=roster.place(second), **names)


def could_be_one(roster: Roster, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those of `pairs` that have no different IDs, and are in no table or game together."""
    fitting = [(one, other) for one, other in pairs if can_be_one([roster.marks(one), roster.marks(other)])]
    met = (
        who_met(roster.tournament.games, roster.of_entrant, {each for pair in fitting for each in pair})
        if fitting
        else set()
    )
    return [pair for pair in fitting if pair not in met]


def _neighbours(roster: Roster) -> list[tuple[int, int]]:
    """Comparing all with all is quadratic, so compare neighbours when sorted from either end."""
    names = roster.sorted_words
    letters = _letters(names)
    lengths = np.count_nonzero(letters, axis=1)
    backwards = _letters([name[::-1] for name in names])
    # Names whose counts of each letter are far apart are not close, and that is much quicker to find.
    counts = np.zeros(letters.shape, np.int8)
    for position in range(lengths.max(initial=0)):
        counts[np.arange(len(names)), letters[:, position] % _COMPARED] += letters[:, position] != 0
    # Rival 1 and Rival 2 are no typing mistake.
    digits = np.array(re.sub(r"[^0-9\n]+", "", "\n".join(names)).split("\n"), object)
    pairs: set[tuple[int, int]] = set()
    for keys in (letters, backwards):
        order = np.argsort(keys.view(f"S{_COMPARED}").ravel())
        for first, second in ((order[:-step], order[step:]) for step in range(1, _NEIGHBOURS + 1)):
            apart = np.abs(counts.take(first, 0) - counts.take(second, 0)).sum(axis=1, dtype=np.int16)
            alike = 100 * apart <= (100 - CLOSE_RATIO) * (lengths[first] + lengths[second])
            alike &= digits[first] == digits[second]
            candidates = np.sort([first[alike], second[alike]], axis=0)
            close = (
                process.cpdist(
                    names[candidates[0]], names[candidates[1]], scorer=fuzz.ratio, score_cutoff=CLOSE_RATIO
                )
                > 0
            )
            pairs.update(zip(*candidates[:, close][:, : 2 * MOST_OF_A_KIND].tolist(), strict=True))
    return sorted(pairs)


def _letters(names: Iterable[str]) -> Array:
    """A row of bytes for each name."""
    return np.array([name.encode() for name in names], f"S{_COMPARED}").view(np.uint8).reshape(-1, _COMPARED)


def close_pairs(names: Sequence[str]) -> set[tuple[int, int]]:
    """A club's wider test, on every pair: a small difference, an initial, or one name within the other."""
    words = [fold(name).replace(",", " ").split() for name in names]
    pairs: set[tuple[int, int]] = set()
    for texts in ([" ".join(each) for each in words], [" ".join(sorted(each)) for each in words]):
        ratios = process.cdist(texts, texts, scorer=fuzz.ratio, score_cutoff=CLOSE_RATIO, dtype=np.uint8)
        pairs.update(
            (first, second)
            for first, second in np.argwhere(ratios).tolist()
            if first < second and texts[first]
        )
    for sharing in shared(
        (word, number) for number, each in enumerate(words) for word in set(each) if len(word) > 1
    ):
        pairs.update(
            pair
            for pair in combinations(sharing, 2)
            if _is_short_for(*sorted((words[each] for each in pair), key=len))
        )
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
    spellings = Spellings([wanted, *names])
    found = [number for number, name in enumerate(spellings.same_names()[1:]) if name == 0]
    words = spellings.sorted_words[1 : spellings.size]
    asked = set(spellings.sorted_words[0].split())
    within = [number for number, each in enumerate(words) if asked and asked <= set(each.split())]
    if found or len({names[number] for number in within}) == 1:
        return found or within, []
    near = [
        number for *_, number in process.extract(spellings.sorted_words[0], words, limit=5, score_cutoff=60)
    ]
    return [], list(dict.fromkeys(names[number] for number in (within or near)))[:8]
