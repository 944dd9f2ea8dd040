"""Taking hidden members' names out of prose: an event's name, or the reason for an adjustment."""

import unicodedata
from collections.abc import Collection, Iterable
from itertools import groupby

from elobatch.identity.names import in_any_order
from elobatch.model.text import fold

_SHORTEST_TELLING_WORD = 3
_SHORTEST_INFLECTED_WORD = 5
_LONGEST_ENDING = 3


class Blanking:
    def __init__(self, hidden_names: Collection[str], other_names: Iterable[str]) -> None:
        self._names = [words for name in hidden_names if (words := _words(name))]
        self._of_others = {word for name in other_names for word in _words(name)}
        self._inside_words = [each for name in self._names for each in _run_together(name)]
        written = ((part, name) for name in hidden_names for part in _parts(name) if _is_of_a_word(part[0]))
        proper = in_any_order(word for word, name in written if not word.islower() or name.islower())
        self._telling = {word for word in proper - self._of_others if len(word) >= _SHORTEST_TELLING_WORD}
        """The words that nobody else's name has. Not the `del` of Ana del Río."""

    def applied_to(self, text: str) -> str:
        present = set(_words(text))
        blanked = {word for name in self._names if present.issuperset(name) for word in name}
        blanked.update(filter(self._gives_away, present))
        return "".join("…" if fold(part) in blanked else part for part in _parts(text))

    def _gives_away(self, word: str) -> bool:
        if word in self._telling or any(each in word for each in self._inside_words):
            return True
        return word not in self._of_others and any(_is_a_form_of(each, word) for each in self._telling)


def _is_a_form_of(name: str, word: str) -> bool:
    """`Halls` of Hall, `Müllnerpokal` of Müllner, and `Ветровой` of Ветрова."""
    if len(name) < _SHORTEST_INFLECTED_WORD:
        return word == f"{name}s"
    stem = name[:-1]
    return word.startswith(name) or (word.startswith(stem) and 0 < len(word) - len(stem) <= _LONGEST_ENDING)


def _run_together(name: list[str]) -> list[str]:
    """As it may stand in a word. Ana is not in Banana, but a script with no capitals may have no spaces."""
    has_capitals = name[0].upper() != name[0]
    if len(name) == 1 and has_capitals:
        return []
    return ["".join(name), "".join(reversed(name))]


def _parts(text: str) -> list[str]:
    """The words, and what lies between them."""
    return ["".join(characters) for _, characters in groupby(text, _is_of_a_word)]


def _words(text: str) -> list[str]:
    return [word for part in _parts(text) if _is_of_a_word(part[0]) and (word := fold(part))]


def _is_of_a_word(character: str) -> bool:
    """A letter or a mark: a Mac writes an accent apart from its letter, and Hindi does so with vowels."""
    return unicodedata.category(character)[0] in "LM"
