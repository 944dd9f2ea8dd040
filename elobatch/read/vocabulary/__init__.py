"""The words that files use, from every TOML file in this folder. All are held squashed."""

import re
import tomllib
from collections import defaultdict
from enum import Enum, StrEnum, auto
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from elobatch.model.choices import Pool
from elobatch.model.events.details import Format
from elobatch.model.text import fold, squash


class Meaning(StrEnum):
    """What a column holds: the keys of `[headings]`."""

    UNKNOWN = auto()
    IGNORED = auto()
    NUMBER = auto()
    RANK = auto()
    NAME = auto()
    SURNAME = auto()
    GIVEN_NAME = auto()
    TEAM = auto()
    PAIR = auto()
    RATING = auto()
    FIDE_RATING = auto()
    NATIONAL_RATING = auto()
    STANDARD_RATING = auto()
    RAPID_RATING = auto()
    BLITZ_RATING = auto()
    CURRENT_RATING = auto()
    FIDE_ID = auto()
    ID_OR_NUMBER = auto()
    ID = auto()
    FEDERATION = auto()
    TITLE = auto()
    WOMAN_TITLE = auto()
    SEX = auto()
    AGE_GROUP = auto()
    FINAL_PLACE = auto()
    K = auto()
    BIRTH_YEAR = auto()
    PREVIOUS_GAMES = auto()
    GAMES = auto()
    PEAK = auto()
    ALIASES = auto()
    POOLED_GAMES = auto()
    POOLED_SCORE = auto()
    POOLED_AVERAGE = auto()
    JOINED = auto()
    LEFT = auto()
    GUEST = auto()
    HIDDEN = auto()
    GROUP = auto()
    DEVIATION = auto()
    VOLATILITY = auto()
    POINTS = auto()
    SCORE = auto()
    RESULT = auto()
    WINNER = auto()
    RATED = auto()
    DATE = auto()
    EVENT_DATE = auto()
    ROUND = auto()
    SET = auto()
    BOARD = auto()
    EVENT = auto()
    POOL = auto()
    TIME_CONTROL = auto()
    FILE = auto()
    TIE_BREAK = auto()
    COLOUR = auto()
    # No heading by itself gives these. The cells must bear them out, or a recipe name them.
    FORFEIT = auto()
    CANCELLED = auto()
    PLAYED = auto()
    DRAW = auto()
    VARIANT = auto()
    REMARK = auto()
    PAIRING = auto()
    GAME = auto()
    ROUND_PART = auto()
    RESULT_FOR_WHITE = auto()
    REPORTER = auto()

    @property
    def role(self) -> str:
        """Return the meaning's name as `--column` spells it, with hyphens."""
        return self.replace("_", "-")


class SideLabel(Enum):
    """What the heading of one side's column calls it."""

    PLAIN = auto()
    COLOUR = auto()
    OUTCOME = auto()
    """Winner or loser."""
    OPPONENT = auto()


class Heading(NamedTuple):
    """What a column means, which side, round or set it belongs to, and how that is known."""

    meaning: Meaning = Meaning.UNKNOWN
    number: int = 0
    """Which side, round or set it is of, if it says."""
    side: SideLabel = SideLabel.PLAIN
    is_said: bool = False
    """Whether the user says so."""

    @property
    def coloured(self) -> bool:
        """True if the heading names its side as White or Black."""
        return self.side is SideLabel.COLOUR

    @property
    def names_a_side(self) -> bool:
        """True for one side's names, as under `White`, `Home team` and `Player 2`, but not `Name`."""
        return self.meaning in NAMES and bool(self.number)


_SIDE_LABELS = {
    "white": (1, SideLabel.COLOUR),
    "black": (2, SideLabel.COLOUR),
    "home": (1, SideLabel.PLAIN),
    "away": (2, SideLabel.PLAIN),
    "winner": (1, SideLabel.OUTCOME),
    "loser": (2, SideLabel.OUTCOME),
    "opponent": (2, SideLabel.OPPONENT),
}


Keys = str | tuple[str, ...]
NAMES = (Meaning.NAME, Meaning.PAIR, Meaning.TEAM)
ALL_RATINGS = tuple(meaning for meaning in Meaning if meaning.endswith("rating"))
_PER_SIDE_MEANINGS = (
    *(Meaning.RATING, Meaning.FIDE_RATING, Meaning.NATIONAL_RATING, Meaning.K, Meaning.FEDERATION),
    *(Meaning.FIDE_ID, Meaning.ID, Meaning.ID_OR_NUMBER, Meaning.SCORE, Meaning.POINTS, Meaning.RESULT),
    *(Meaning.SURNAME, Meaning.GIVEN_NAME, Meaning.TITLE),
)


@cache
def _word_lists() -> dict[str, list[str]]:
    """Return the squashed words of all the TOML files, merged under `section.key`."""
    merged: dict[str, list[str]] = defaultdict(list)
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for section, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
                for key, spellings in entries.items():
                    merged[f"{section}.{key}"] += map(squash, spellings)
    return dict(merged)


@cache
def known(key: Keys) -> frozenset[str]:
    """Return the vocabulary's words under `key`, which is written `section.key`, or under several."""
    return frozenset(_word_lists()[key]) if isinstance(key, str) else frozenset().union(*map(known, key))


def known_if_any(key: str) -> list[str]:
    """Return the words under `key`, which the vocabulary need not have."""
    return _word_lists().get(key, [])


def is_word_for(key: Keys, text: str) -> bool:
    """True if the whole text is one of the words under `key`, ignoring case, accents, spaces and signs."""
    return squash(text) in known(key)


def is_a_heading(text: str) -> bool:
    return squash(text) in headings()


def opens_with(key: str, text: str) -> bool:
    """True if the text's first one, two or three words are an entry under `key`."""
    words = fold(text).replace(",", " ").split()
    return not known(key).isdisjoint(["".join(words[:1]), "".join(words[:2]), "".join(words[:3])])


def has_word(key: Keys, text: str) -> bool:
    """True if the text, or any word of it, is under `key`, as in `TB1`, `Rating after` and `EloAfter`."""
    words = words_in(text)
    return not known(key).isdisjoint([*words, "".join(words).strip("0123456789")])


@lru_cache(maxsize=4096)
def words_in(text: str) -> tuple[str, ...]:
    """Return a heading's words and numbers in lower case: `player`, `a` and `1` for `playerA1`."""
    return tuple(re.findall("[0-9]+|[^0-9, ]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", text))))


def side_named_in(title: str) -> Heading | None:
    """Return the one side that a word of a heading names, as in `white_id` and `Losing player`, or None."""
    named = [side for key, side in _SIDE_LABELS.items() if has_word(f"sides.{key}", title)]
    return Heading(Meaning.NAME, *named[0]) if len(named) == 1 else None


def month_number(word: str) -> int:
    """Return the number of the month whose name is `word` or starts with its three or more letters, or 0."""
    names = enumerate(_word_lists()["calendar.months"])
    fitting = {position % 12 + 1 for position, name in names if len(word) >= 3 and name.startswith(word)}
    return fitting.pop() if len(fitting) == 1 else 0


def pool_named_in(text: str) -> Pool | None:
    """Return the pool that a word of the text names, the fastest if there are several, or None."""
    words = fold(text).replace(",", " ").split()
    return next((pool for pool in reversed(Pool) if not known(f"words.{pool}").isdisjoint(words)), None)


@lru_cache(maxsize=4096)
def pools_named_in(name: str) -> frozenset[Pool]:
    """Return the pools in the name of an event or a file, where a Summer Classic may well be blitz."""
    words = set(re.sub("[0-9,#]", " ", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).split())
    words -= known("words.no_pool_in_a_name")
    return frozenset(pool for pool in Pool if known(f"words.{pool}") & words)


def format_named_in(text: str) -> Format | None:
    """Return the tournament format that the text names, even within a word like `Mannschaftsturnier`."""
    whole = squash(text)
    return next((each for each in Format if any(word in whole for word in known(f"formats.{each}"))), None)


@cache
def headings() -> dict[str, Heading]:
    """Return the meaning of every known squashed heading, except the numbered ones that `heading_of` adds."""
    spelled = {each: known(f"headings.{each}") for each in Meaning if f"headings.{each}" in _word_lists()}
    labels = ((known(f"sides.{key}"), side) for key, side in _SIDE_LABELS.items())
    sides = {word: Heading(Meaning.NAME, *side) for words, side in labels for word in words}
    by_word: dict[str, Heading] = {}
    for meaning, (word, side) in product(NAMES, sides.items()):
        heading = side._replace(meaning=meaning)
        for name in spelled[meaning]:
            by_word[word + name] = by_word[name + word] = heading
    for user, (word, side) in product(known("words.user"), sides.items()):
        by_word[word + user] = side
    for meaning, (mark, number) in product(NAMES, zip("1234ab", (1, 2, 3, 4, 1, 2), strict=True)):
        sides |= {name + mark: Heading(meaning, number) for name in spelled[meaning]}
    sides |= {f"p{number}": Heading(Meaning.NAME, number) for number in (1, 2, 3, 4)}
    for key in ("player1", "player2", "team1", "team2"):
        sides |= dict.fromkeys(known(f"numbered.{key}"), sides[key])
    by_word |= sides
    # Doubles: `Home 1`, `Team A player 2`.
    partners = [name + mark for name in ("", *spelled[Meaning.NAME]) for mark in "12"]
    partners += ["1name", "2name", "player", "playername", *known(("numbered.player1", "numbered.player2"))]
    for word, side in sides.items():
        heading = side._replace(meaning=Meaning.NAME)
        for each in partners:
            by_word[word + each] = heading
        by_word.setdefault(word + "name", side)
    # A word with two meanings has the earlier: a bare `Pair` is a US table's start number.
    for meaning, words in reversed(spelled.items()):
        by_word |= dict.fromkeys(words, Heading(meaning))
    return by_word


@cache
def _numbered_heading_pattern() -> re.Pattern[str]:
    """Return the pattern of a squashed heading for a numbered round or set: `round3`, `3rd` or `3`."""
    words = "|".join(known("headings.round") | known("headings.set"))
    return re.compile(rf"({words})([0-9]{{1,3}})|([0-9]{{1,3}})(?:[aoe]|st|nd|rd|th|er|re)?({words})?")


@cache
def heading_of(word: str) -> Heading:
    """Return the meaning of a squashed heading, which is UNKNOWN if the vocabulary lacks it."""
    if word in headings():
        return headings()[word]
    if found := _numbered_heading_pattern().fullmatch(word):
        is_set = (found[1] or found[4]) in known("headings.set")
        return Heading(Meaning.SET if is_set else Meaning.ROUND, int(found[2] or found[3]))
    return _fact_of_a_side(word) if len(word) < 40 else Heading()


def _fact_of_a_side(word: str) -> Heading:
    """Return the meaning of a heading for one side's fact: `White rating`, `Elo de blancas`, `Score 2`."""
    for cut in range(1, len(word)):
        for fact_word, side_word in ((word[:cut], word[cut:]), (word[cut:], word[:cut])):
            fact = headings().get(fact_word)
            if fact is None or fact.meaning not in _PER_SIDE_MEANINGS:
                continue
            bare = [side_word, *(side_word.removeprefix(of) for of in known("words.of"))]
            for side in filter(None, map(headings().get, [*bare, *("player" + each for each in bare)])):
                if side.names_a_side:
                    meaning = Meaning.NAME if fact.meaning is Meaning.SURNAME else fact.meaning
                    return side._replace(meaning=meaning)
    return Heading()
