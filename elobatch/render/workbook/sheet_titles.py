"""Titles for sheets, which Excel limits to 31 characters."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from elobatch.model.text import tidy

LENGTH = 31
_SHORTEST_START = 8


def legal(name: str) -> str:
    """Return the name without the characters that Excel forbids in a sheet's title."""
    return tidy(re.sub(r"[\\/?*\[\]:]", " ", name)).strip("' ")


def cut(title: str, length: int = LENGTH) -> str:
    """Shorten a title to `length`, between words if it can: "May 2025" must not become "May 2"."""
    # Excel counts an emoji as two characters.
    kept = title.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore")
    if kept == title:
        return title
    whole_words = title[: len(kept) + 1].rpartition(" ")[0].rstrip("' -–,")
    return whole_words if 2 * len(whole_words) > length else kept.rstrip("' ")


def distinct_titles(named: Sequence[tuple[str, Sequence[str]]]) -> list[str]:
    """Return a sheet title for each name, such that they still differ when cut to Excel's limit.

    Names that would be cut alike keep the words in which they differ. Each comes with some facts, such as a
    date, and namesakes take the first of these that tells them apart.
    """
    titles = [legal(name) for name, _ in named]
    for group in _duplicate_groups(titles):
        for facts in zip(*(named[at][1] for at in group), strict=False):
            if len(set(facts)) == len(group):
                for at, fact in zip(group, facts, strict=True):
                    titles[at] = legal(f"{titles[at]} {fact}")
                break
    whole = list(titles)
    # What differs may itself be too long, and then has its own words in common.
    for _ in range(3):
        for group in _duplicate_groups([cut(title) for title in titles]):
            shared = len(_common_start([whole[at].split() for at in group]))
            for at in group:
                titles[at] = _shortened_keeping_end(whole[at].split(), shared)
    return titles


def _duplicate_groups(titles: Sequence[str]) -> list[list[int]]:
    """Return the positions of the titles that are equal but for case, in groups of two or more."""
    groups = defaultdict(list)
    for at, title in enumerate(titles):
        groups[title.casefold()].append(at)
    return [group for group in groups.values() if len(group) > 1]


def _common_start(names: list[list[str]]) -> list[str]:
    """Return the leading words that all the names share."""
    alike = takewhile(lambda words: len(set(words)) == 1, zip(*names, strict=False))
    return [words[0] for words in alike]


def _shortened_keeping_end(words: list[str], shared: int) -> str:
    """Return a title that shortens the first `shared` words with an ellipsis, to keep those after them.

    A lone letter or number keeps the word before it, as in Group B.
    """
    shared -= shared > 1 and len("".join(words[shared : shared + 1])) in (1, 2)
    start, end = (
        " ".join(words[:shared]),
        cut(" ".join(words[shared:]).lstrip("-–, "), LENGTH - _SHORTEST_START - 2),
    )
    return f"{cut(start, LENGTH - len(end) - 2)}… {end}" if start and end else " ".join(words)
