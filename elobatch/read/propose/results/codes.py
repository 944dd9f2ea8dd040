"""Guessing what two or three codes say of who won: `1`, `2` and `X`, `H` and `A`, or `red` and `blue`."""

from collections import Counter
from itertools import permutations

from elobatch.model.events.sport import MATCHES
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import read_outcome
from elobatch.read.values.pairing_forms import result_of_verb
from elobatch.read.values.remarks import is_won_by_forfeit
from elobatch.read.vocabulary import Meaning

FIRST, SECOND, DRAW = _OUTCOMES = "1-0", "0-1", "1/2-1/2"
_CONVENTIONS = (
    *(("1", "2", "0"), ("1", "2", "x"), ("1", "2", "3"), ("1", "-1", "0"), ("a", "b", "d"), ("h", "a", "d")),
    *(
        ("1", "0", "2"),
        ("2", "0", "1"),
        ("3", "0", "1"),
        ("0", "1", "2"),
        ("true", "false", ""),
        ("w", "b", "d"),
    ),
    *(("v", "d", "e"), ("v", "d", "n"), ("g", "p", "e"), ("w", "v", "r"), ("s", "n", "r"), ("s", "n", "u")),
    *(("l", "v", "e"), ("g", "v", "r"), ("g", "v", "u"), ("g", "p", "n")),
    *(("10", "01", "55"), ("10", "1", "55"), ("1", "0", "5")),
    *(("✅", "❌", "🤝"), ("○", "●", "△"), (">", "<", "=")),
)
"""The codes for a win of the first side, a win of the second, and a draw. The commonest come first."""


def guess_codes(sides: Sides, column: int, *, is_headed: bool = False) -> list[Guess]:
    """Return a guess for each likely meaning of a column's codes, or none if it has no such codes.

    If it `is_headed` as the result, there are none where it can be read as it is, or has a mere slip.
    """
    table, title = sides.table, sides.table.title(column)
    written = Counter(table.grid.text_array[table.grid.codes[sides.games, column]].tolist())
    counts = Counter({text: count for text, count in written.items() if cells.plain(text).strip("-*?")})
    if not 1 < len(counts) <= thresholds.MOST_CODES:
        return []
    is_winner = column in table.columns(Meaning.WINNER) or vocabulary.has_word("headings.winner", title)
    if is_winner:
        unknown = [
            text for text in counts.keys() - {"1", "2"} if not vocabulary.opens_with("words.draw", text)
        ]
    else:
        unknown = [
            text for text in counts if read_outcome(dates.score_behind_excel_time(text), MATCHES) is None
        ]
    if is_headed and not unknown:
        return []
    if any(table.profile(each).people & counts.keys() for each in sides.names):
        return []
    speaks = is_headed or is_winner or vocabulary.has_word("labels.score", title)
    is_a_slip = sum(map(counts.__getitem__, unknown)) == 1 and counts.total() >= thresholds.BEYOND_CHANCE
    said = {text: meant for text in counts if (meant := _meaning_of(text, sides, is_winner=is_winner))}
    meanings, trust = [], Trust.DOUBTFUL
    is_coded = unknown and not is_a_slip and not table.names_the_winner(column, sides.names)
    is_figures = table.profile(column).kind in FIGURES
    may_be_words = (speaks and len(unknown) == len(counts)) or (len(unknown) == 2 and DRAW in said.values())
    if is_coded and said.keys() == counts.keys() and {FIRST, SECOND} <= set(said.values()):
        meanings = [said]
        name_winners = all(meant == DRAW or _says_which_side_won(text, sides) for text, meant in said.items())
        is_plain = (speaks or name_winners or all(map(result_of_verb, counts))) and all(
            map(_says_it_plainly, counts)
        )
        trust = Trust.PROVED if is_plain else Trust.DOUBTFUL
    elif is_coded and (conventions_for(list(counts)) or (may_be_words and not is_figures)):
        ways = (dict(zip(counts, way, strict=False)) for way in permutations(_OUTCOMES[: len(counts)]))
        fitting = [way for way in ways if len(way) == len(counts) and said.items() <= way.items()]
        meanings = conventions_for(list(counts)) + fitting  # The usual ones come first.
        meanings.sort(key=lambda each: _has_mostly_draws(each, counts))
    if table.headings[column].meaning is Meaning.POINTS:  # More points win.
        meanings.sort(key=lambda each: (each[min(each)], each[max(each)]) != (SECOND, FIRST))
    if not meanings:
        return [] if is_headed else _as_written(sides, column, speaks=speaks, is_winner=is_winner)
    role = "winner" if table.headings[column].meaning is Meaning.WINNER else "result"
    if role == "result" and not any(names_a_side(text, sides) for text in said if said[text] != DRAW):
        role = role_of_result(sides, column)
    doubt = "unknown-result.codes" if speaks else ""
    return [Guess({column: role}, trust, doubt, column, with_forfeits(each)) for each in meanings]


def _has_mostly_draws(meanings: dict[str, str], counts: Counter[str]) -> bool:
    """True if, with these meanings, draws would be far commoner than one side's wins, as in no sport."""
    games = Counter(meanings[code] for code in counts.elements())
    return games[DRAW] > thresholds.BEYOND_CHANCE * (1 + min(games[FIRST], games[SECOND]))


def with_forfeits(meanings: dict[str, str]) -> tuple[tuple[str, str], ...]:
    """Return each code with its result, which is a forfeit if the code says so."""
    unplayed = {FIRST: "+:-", SECOND: "-:+", DRAW: DRAW}
    return tuple(
        (text, unplayed[meant] if is_won_by_forfeit(text) else meant) for text, meant in meanings.items()
    )


def _as_written(sides: Sides, column: int, *, speaks: bool, is_winner: bool) -> list[Guess]:
    """Return the guess that a column of 1, ½ and 0 is one side's score, though it could be anything."""
    table, profile = sides.table, sides.table.profile(column)
    if is_winner:
        return [Guess({column: "winner"}, Trust.ASSUMED, column=column)]
    if profile.kind is not ColumnKind.POINTS:
        return []
    if table.heading_row is None:  # A list of date, name, name and result needs no headings.
        trust = Trust.PROVED
    else:
        trust = Trust.ASSUMED if speaks or profile.has_a_half else Trust.DOUBTFUL
    return [Guess({column: role_of_result(sides, column)}, trust, column=column)]


def role_of_result(sides: Sides, column: int) -> str:
    """Return the role of a column of results, which are the second side's if its heading says so."""
    is_theirs = sides.side_called(sides.table.title(column)) == 1
    return sides.role(1, Meaning.RESULT) if is_theirs else "result"


def names_a_side(word: str, sides: Sides) -> bool:
    """True for `H`, `White won` or `beat`, but not `won` or `resigned`, which are somebody's own fortune."""
    is_a_fortune = vocabulary.has_word(("words.win", "words.loss", "words.gave_up"), word)
    return not is_a_fortune or sides.side_called(word) is not None or bool(result_of_verb(word))


def _meaning_of(text: str, sides: Sides, *, is_winner: bool) -> str | None:
    """Return the result that a code or a phrase stands for by its own words, or None."""
    if vocabulary.has_word("words.draw", text):
        return DRAW
    if by_verb := result_of_verb(text):
        return by_verb
    if cells.number(text.lstrip("-")) is not None and not is_winner:
        return None
    side = sides.side_called(text)
    if side is None and len(text) == 1:
        side = sides.side_with_initial(text)
    won, lost = (vocabulary.has_word(key, text) for key in ("words.win", ("words.loss", "words.gave_up")))
    if side is None:
        return None if won == lost else FIRST if won else SECOND
    return (FIRST, SECOND)[side ^ (lost and len(text) > 1)]


def _says_which_side_won(text: str, sides: Sides) -> bool:
    return sides.side_called(text) is not None and vocabulary.has_word("words.win", text)


def _says_it_plainly(text: str) -> bool:
    """True if a code has no word that could turn it round, as `They won` has."""
    words = [word for word in vocabulary.words_in(text) if len(word) > 1]
    keys = ("words.win", "words.loss", "words.draw", "words.gave_up", "headings.team", "headings.name")
    unknown = [word for word in words if not vocabulary.is_word_for(keys, word)]
    return len(words) < 2 or bool(result_of_verb(text)) or all(map(vocabulary.side_named_in, unknown))


def conventions_for(codes: list[str]) -> list[dict[str, str]]:
    """Return what the codes mean under each convention that has them all."""
    conventions = (dict(zip(each, _OUTCOMES, strict=True)) for each in _CONVENTIONS)
    fitting = (each for each in conventions if set(map(cells.plain, codes)) <= each.keys())
    return [{text: each[cells.plain(text)] for text in codes} for each in fitting]
