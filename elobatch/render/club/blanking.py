"""Taking hidden members' names out of prose: an event's name, or the reason for an adjustment."""

import unicodedata
from collections.abc import Collection, Iterable
from itertools import groupby

from elobatch.identity.names import in_any_order
from elobatch.model.text import fold

_SHORTEST_IDENTIFYING_WORD = 3
_SHORTEST_INFLECTED_WORD = 5
_LONGEST_ENDING = 3


class Blanking:
    """A filter that replaces the words of hidden members' names in a text with ellipses."""

    def __init__(self, hidden_names: Collection[str], other_names: Iterable[str]) -> None:
        self._names = [words for name in hidden_names if (words := _words(name))]
        self._words_of_other_names = {word for name in other_names for word in _words(name)}
        self._joined_names = [each for name in self._names for each in _run_together(name)]
        written = (
            (part, name) for name in hidden_names for part in _parts(name) if _is_word_character(part[0])
        )
        proper = in_any_order(word for word, name in written if not word.islower() or name.islower())
        self._identifying_words = {
            word for word in proper - self._words_of_other_names if len(word) >= _SHORTEST_IDENTIFYING_WORD
        }
        """The words that only hidden names have, except particles such as the `del` of Ana del Río."""

    def applied_to(self, text: str) -> str:
        """Return the text with an ellipsis for each word that would identify a hidden member."""
        present = set(_words(text))
        blanked = {word for name in self._names if present.issuperset(name) for word in name}
        blanked.update(filter(self._gives_away, present))
        return "".join("…" if fold(part) in blanked else part for part in _parts(text))

    def _gives_away(self, word: str) -> bool:
        """True if the word alone identifies a hidden member, even inflected or run together."""
        if word in self._identifying_words or any(each in word for each in self._joined_names):
            return True
        return word not in self._words_of_other_names and any(
            _is_a_form_of(each, word) for each in self._identifying_words
        )


def _is_a_form_of(name: str, word: str) -> bool:
    """True if `word` is an inflection or compound of `name`.

    Examples are `Halls` of Hall, `Müllnerpokal` of Müllner, and `Ветровой` of Ветрова.
    """
    if len(name) < _SHORTEST_INFLECTED_WORD:
        return word == f"{name}s"
    stem = name[:-1]
    return word.startswith(name) or (word.startswith(stem) and 0 < len(word) - len(stem) <= _LONGEST_ENDING)


def _run_together(name: list[str]) -> list[str]:
    """Return a name's words joined without spaces, in both orders, to look for inside longer words.

    A lone word gives nothing, since Ana is not in Banana, unless its script has no capitals: such a script
    may have no spaces.
    """
    has_capitals = name[0].upper() != name[0]
    if len(name) == 1 and has_capitals:
        return []
    return ["".join(name), "".join(reversed(name))]


def _parts(text: str) -> list[str]:
    """Split the text into its words and the stretches between them, losing nothing."""
    return ["".join(characters) for _, characters in groupby(text, _is_word_character)]


def _words(text: str) -> list[str]:
    """Return the text's words, with case and accents folded."""
    return [word for part in _parts(text) if _is_word_character(part[0]) and (word := fold(part))]


def _is_word_character(character: str) -> bool:
    """True for a letter or a combining mark.

    A Mac writes an accent apart from its letter, and Hindi does so with vowels.
    """
    return unicodedata.category(character)[0] in "LM"
