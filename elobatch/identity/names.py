"""Which spellings are the same name."""

import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np
import pandas as pd

from elobatch.model.frames import Array
from elobatch.model.text import fold

Item = TypeVar("Item")

_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def split_aliases(text: str) -> tuple[str, ...]:
    """Return the aliases in a cell, where `|` separates them."""
    return tuple(filter(None, map(str.strip, text.split("|"))))


class Partition:
    """A union-find structure over the numbers below `size`. A set is known by its lowest number."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lower: dict[int, int] = {}
        """For each number that is not its set's lowest, one that is nearer to it."""

    def find(self, number: int) -> int:
        """Return the lowest number of the set that holds `number`."""
        passed = []
        while number in self._lower:
            passed.append(number)
            number = self._lower[number]
        for each in passed:
            self._lower[each] = number
        return number

    def join(self, first: int, second: int) -> None:
        lower, higher = sorted((self.find(first), self.find(second)))
        if lower != higher:
            self._lower[higher] = lower

    def roots(self) -> Array:
        """Return an array that gives each number the lowest number of its set."""
        roots, joined = np.arange(self._size), list(self._lower)
        roots[joined] = list(map(self.find, joined))
        return roots


def in_any_order(names: Iterable[str]) -> set[str]:
    """Return keys that two names share if they have the same words, however ordered or accented."""
    return set(Spellings(list(names)).sorted_words)


class Spellings:
    """Names in the forms by which they are compared. Each has one, or two if it has an umlaut."""

    def __init__(self, names: Sequence[str]) -> None:
        self.size = len(names)
        self.owners = list(range(len(names)))
        """The name that each form is of. The first `size` forms are the names' own."""
        forms = list(names)
        for number, name in enumerate(names):
            if not name.isascii():
                composed = unicodedata.normalize("NFC", name).lower()
                if (written_out := composed.translate(_WRITTEN_OUT)) != composed:
                    forms.append(written_out)
                    self.owners.append(number)
        folded = fold("\n".join(forms)).split("\n") if forms else []
        # A name of signs alone, such as an emoji, stands for itself.
        both = zip(folded, forms, strict=True)
        self._folded = [text if text.strip(" ,") else form.replace(",", "") for text, form in both]
        spaced = "\n".join([*self._folded, ""]).replace(",", " ")
        self.squashed = spaced.replace(" ", "").split("\n")[:-1]
        self.sorted_words = list(map(_sort_words, spaced.split("\n")[:-1]))

    def same_names(self) -> Array:
        """Return, for each name, the index of the first name that matches it.

        Case, accents, spacing and punctuation are ignored, and `Ruiz, Ana` is also `Ana Ruiz`.
        """
        names = Partition(self.size)
        for first, *others in equal_texts(self.squashed):
            for other in others:
                names.join(self.owners[first], self.owners[other])
        plain = (form for form, text in enumerate(self._folded) if "," not in text)
        without_comma = {self.squashed[form]: self.owners[form] for form in plain}
        for owner, text in zip(self.owners, self._folded, strict=True) if without_comma else ():
            surname, comma, given = text.partition(",")
            turned = (given + surname).replace(" ", "").replace(",", "")
            if comma and turned in without_comma:
                names.join(without_comma[turned], owner)
        return names.roots()


def _sort_words(name: str) -> str:
    words = name.split()
    words.sort()  # `sorted` would copy them, for every name of a federation
    return " ".join(words)


def groups_sharing_a_key(pairs: Iterable[tuple[Hashable, Item]]) -> list[list[Item]]:
    """Group the items by key, and return the groups of two or more."""
    first: dict[Hashable, Item] = {}
    several: dict[Hashable, list[Item]] = {}
    for key, item in pairs:
        if key in first:
            several.setdefault(key, [first[key]]).append(item)
        else:
            first[key] = item
    return list(several.values())


def equal_texts(texts: Sequence[str]) -> list[list[int]]:
    """Return the positions of each text that occurs more than once.

    Only the few that share a hash are compared.
    """
    hashes = pd.Index(np.fromiter(map(hash, texts), np.int64))
    return groups_sharing_a_key(
        (texts[at], at) for at in np.flatnonzero(hashes.duplicated(keep=False)).tolist()
    )


def without_a_word(name: str) -> list[str]:
    """Return the name with each word left out in turn. `B` and `II` tell teams apart, so they stay."""
    words = name.split()
    return [
        " ".join(words[:at] + words[at + 1 :])
        for at, word in enumerate(words[:8])
        if len(word) > 2 and word.isalpha()
    ]


def share_a_word(first: str, second: str) -> bool:
    """True if two names have a word in common, initials aside, or differ only in spacing and accents."""
    spellings = Spellings([first, second])
    words: list[set[str]] = [set(), set()]
    for form, owner in enumerate(spellings.owners):
        long_words = (word for word in spellings.sorted_words[form].split() if len(word) > 1)
        words[owner] |= {spellings.squashed[form], *long_words}
    return bool(words[0] & words[1])


def are_of_relatives(first: str, second: str) -> bool:
    """True if each name has an initial that the other lacks, as those of two siblings do."""
    ours, theirs = ({word[0] for word in fold(each).replace(",", " ").split()} for each in (first, second))
    return bool(ours - theirs and theirs - ours)
