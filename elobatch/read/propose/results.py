"""Guessing which columns of a game list say who won."""

from collections.abc import Iterator
from itertools import groupby

from elobatch.model.events.sport import Sport
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.codes import guess_codes
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.score_pairs import guess_score_pairs, may_be_scores
from elobatch.read.propose.sides import Sides
from elobatch.read.recipes.roles import RESULT_MEANINGS, Roles
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result, is_result_in_words, lead_in, sets_in
from elobatch.read.vocabulary import NAMES, Meaning, MeaningSource, SideLabel


def guess_results(sides: Sides, sport: Sport) -> Iterator[list[Guess]]:
    """Yield groups of rival guesses at the result: the headed one, then plain results, then bare figures."""
    table = sides.table
    headed, *lesser = _headed(sides) or [{}]
    is_said = any(table.headings[column].basis is MeaningSource.USER for column in headed)
    if is_said or (headed and table.recipe.words) or sides.label is SideLabel.OUTCOME:
        yield [Guess(headed)]
        return

    def open_columns(*meanings: Meaning) -> list[int]:
        free = free_columns(table, Meaning.ROUND, *meanings)
        return [at for at in free if at not in sides.guess.roles and not _is_harmless(table, at)]

    free = open_columns()
    unused = {column: "ignore" for each in (headed, *lesser) for column in each}
    unsure = [Guess(unused | each, Trust.ASSUMED, column=min(each)) for each in lesser]
    if headed:
        codes = guess_codes(sides, *headed, is_headed=True) if len(headed) == 1 else []
        first = [*codes, *unsure] if codes else [Guess(_without_winners_score(sides, headed))]
        scores = table.holding(ColumnKind.RESULTS, table.columns(Meaning.SCORE))
        others = [at for at in (*open_columns(Meaning.RESULT), *scores) if at not in headed]
        # The ledger points out a column with only a few results, which can be no rival.
        others = [
            at for at in others if 2 * len(table.profile(at).texts) >= len(table.profile(min(headed)).texts)
        ]
        rivals = _plain_results(sides, others, sport, beside=headed)
        if lesser and list(lesser[-1].values()).count("result") > 1:
            rivals.append(unsure[-1])  # Each may be a game.
        texts = {text for column in headed for text in table.profile(column).distinct}
        if {"1", "0"} <= {text[0] for text in texts if is_chess_result(text)}:
            # Beside chess results in one player's log, such words tell that player's colour or fortune.
            own = [each for each in rivals if sides.in_every_game and _is_in_words(table, each)]
            ignored = {column: "ignore" for each in own for column in each.roles}
            guesses = [*first, *(each for each in rivals if each not in own)]
            yield _as_rivals([each._replace(roles=ignored | each.roles) for each in guesses])
        else:  # Words outrank a score, which may be written from the winner's side.
            yield _as_rivals(sorted([*first, *rivals], key=lambda each: not _is_in_words(table, each)))
    # Beside a Result, each side's Points are those of the standings.
    is_half_a_score = bool(headed) and _is_one_number(table, headed)
    figures = sorted(
        {
            *open_columns(*NAMES, *([] if headed and not is_half_a_score else [Meaning.POINTS])),
            *(headed if is_half_a_score else ()),
        }
    )
    plain = _ticks(sides, free) or _plain_results(sides, free, sport)
    for guesses in (
        [*_as_several_games(table, plain), *unsure, *(each for each in plain if not each.doubt)],
        _bare_figures(sides, figures, free),
        [each for each in plain if each.doubt],
        _by_order(sides, figures) if not headed or _is_one_number(table, headed) else [],
    ):
        yield [
            _beside(unused, guess, overrules=bool(headed) and not _is_one_number(table, headed))
            for guess in _as_rivals(guesses)
        ]


def _is_one_number(table: Table, headed: Roles) -> bool:
    """True if the headed result is one column of plain numbers, such as the loser's goals."""
    return len(headed) == 1 and table.profile(min(headed)).kind is ColumnKind.NUMBERS


def _without_winners_score(sides: Sides, headed: Roles) -> Roles:
    """Return the headed roles, ignoring a score that is always written from the side of a named winner."""
    table = sides.table
    if sorted(headed.values()) != ["result", "winner"]:
        return headed
    score, winner = sorted(headed, key=headed.__getitem__)
    leads = [lead_in(sets_in(text)) for text in table.profile(score).texts]
    is_the_winners = (
        len(leads) > thresholds.FEW and min(leads) > 0 and table.names_the_winner(winner, sides.names)
    )
    return headed | {score: "ignore"} if is_the_winners else headed


def _is_harmless(table: Table, column: int) -> bool:
    """True unless a column may hold results. `Team 1 score` may, and a Round only if it is numbered."""
    heading, words = table.headings[column], vocabulary.words_in(table.title(column))
    if heading.meaning is Meaning.ROUND:
        return not heading.number
    harmless = [word for word in words if vocabulary.is_word_for("labels.harmless", word)]
    return table.is_harmless(column) and not (
        harmless and all(vocabulary.is_word_for("headings.team", each) for each in harmless)
    )


def _beside(unused: Roles, guess: Guess, *, overrules: bool) -> Guess:
    """Return a guess that ignores the `unused` columns. Unproved, it is a doubt if it `overrules`."""
    trust = min(guess.trust, Trust.DOUBTFUL) if overrules and guess.trust < Trust.PROVED else guess.trust
    return guess._replace(roles=unused | guess.roles, trust=trust)


def _as_rivals(guesses: list[Guess]) -> list[Guess]:
    """Return the guesses, each of which ignores the columns of the others."""
    ignored = {column: "ignore" for guess in guesses for column in guess.roles}
    return [guess._replace(roles=ignored | guess.roles) for guess in guesses]


def _is_in_words(table: Table, guess: Guess) -> bool:
    """True if a guess that no heading makes goes by a name, or by words such as `won`."""
    (column, role), *others = guess.roles.items()
    in_words = not any(map(str.isdigit, "".join(table.profile(column).distinct)))
    return guess.trust is not Trust.SAID and not others and (role == "winner" or in_words)


def _headed(sides: Sides) -> list[Roles]:
    """Return each way in which the headings give the result, the plainest first."""
    table = sides.table

    def role(column: int, meaning: Meaning) -> str:
        number = table.headings[column].number
        return sides.role(min(number, 2) - 1, meaning) if number else meaning.role

    said = [at for at in table.columns(*RESULT_MEANINGS) if table.headings[at].basis is MeaningSource.USER]
    others = {
        at: "loser" if table.headings[at].number == 2 else "winner"
        for at in table.columns(Meaning.WINNER)[:1]
    }
    if said:
        tie_break = _spanned(sides, table.columns(Meaning.TIE_BREAK)[-2:], Meaning.TIE_BREAK)
        return [
            others | tie_break | {column: role(column, table.headings[column].meaning) for column in said}
        ]
    by_number = sorted(table.columns(Meaning.SET), key=lambda column: table.headings[column].number)
    for _, of_a_set in groupby(by_number, lambda column: table.headings[column].number):
        others |= _spanned(sides, list(of_a_set), Meaning.SET)
    others |= (
        _spanned(sides, table.columns(Meaning.TIE_BREAK)[-2:], Meaning.TIE_BREAK)
        if by_number or table.columns(Meaning.RESULT, Meaning.SCORE)
        else {}
    )
    ways: list[Roles] = []
    for meaning in (Meaning.RESULT, Meaning.SCORE, Meaning.POINTS):
        columns = [
            at for at in table.columns(meaning) if table.headings[at].number or meaning is not Meaning.POINTS
        ]
        if "winner" in others.values():
            columns = [column for column in columns if not _tells_how_it_ended(table, column)]
        unsided = [column for column in columns if not table.headings[column].number]
        if (
            len(unsided) == 1
            and "winner" not in others.values()
            and table.names_the_winner(unsided[0], sides.names)
        ):
            ways.append({unsided[0]: "winner"})
        elif len(unsided) == 1 or (len(unsided) == 2 and unsided == columns and _are_figures(table, unsided)):
            ways.append(_spanned(sides, unsided, Meaning.SCORE, alone="result"))
        elif whole := unsided or ([] if _are_figures(table, columns) else columns):
            ways += [{column: "result"} for column in whole] + [dict.fromkeys(whole, "result")]
        elif columns:
            ways.append({column: role(column, Meaning.SCORE) for column in columns[:2]})
    return [others | way for way in ways] or ([others] if others else [])


def _tells_how_it_ended(table: Table, column: int) -> bool:
    """True if a column has mostly words that are no results, such as `mate` and `resigned`."""
    return table.profile(column).kind is ColumnKind.NAMES


def _are_figures(table: Table, columns: list[int]) -> bool:
    """True unless a column holds whole results, such as `1-0`. Then it is not one side's score."""
    return not any(
        sets_in(text) or is_chess_result(text)
        for at in columns
        for text in table.profile(at).distinct
        if "/" not in text
    )


def _spanned(sides: Sides, columns: list[int], meaning: Meaning, alone: str = "") -> Roles:
    """Return the roles of a score's columns: one, or each side's, as where a heading spans `3 | - | 1`."""
    table = sides.table

    def marks(column: int) -> set[str]:
        return {cells.plain(text) for text in table.profile(column).distinct}

    for column in columns if len(columns) == 1 else ():
        for first in (column, column - 1):
            unheaded = all(each == column or table.is_unheaded(each) for each in range(first, first + 3))
            if unheaded and marks(first + 1) in ({"-"}, {":"}) and marks(first) and marks(first + 2):
                return {column: "ignore"} | _spanned(sides, [first, first + 2], meaning)
        if table.is_unheaded(column + 1):
            ours, theirs = marks(column), marks(column + 1)
            # A bare 1 or 0 under Result needs no second number.
            if (
                theirs
                and ours.difference(("1", "0") if alone else ())
                and all(map(str.isdigit, ours | theirs))
            ):
                columns = [column, column + 1]
    if len(columns) < 2:
        return dict.fromkeys(columns, alone or meaning.role)
    # Scores that name no side stand in the order of the names.
    in_order = columns[:2] if sides.names == sorted(sides.names) else columns[1::-1]
    return {column: sides.role(side, meaning) for side, column in enumerate(in_order)}


def _plain_results(sides: Sides, free: list[int], sport: Sport, beside: Roles | None = None) -> list[Guess]:
    """Return a guess for each of the `free` columns that can hardly be anything but a result.

    `beside` is the headed result, to which a column of scores may be one more set.
    """
    table, guesses = sides.table, []
    scores = table.holding(ColumnKind.SCORES, free)
    for column in free:
        profile, title = table.profile(column), table.title(column)
        in_words = all(map(is_result_in_words, profile.distinct)) and len(profile.distinct) > 1
        says_won = profile.is_yes_or_no and vocabulary.has_word("words.win", title)
        role = sides.role(1, Meaning.RESULT) if sides.side_called(title) == 1 and not beside else "result"
        if table.names_the_winner(column, sides.names):
            guesses += _winner_or_loser(table, column, beside or {})
        elif beside and not sport.scores and any(map(is_chess_result, table.cells(column).texts)):
            guesses.append(Guess({column: "result"}, Trust.PROVED, column=column))  # It may be a return game.
        elif in_words or (says_won and not (beside and sides.side_called(title) is not None)):
            names_its_side = sides.side_called(title) is not None
            guesses.append(
                Guess({column: role}, Trust.PROVED if names_its_side else Trust.ASSUMED, column=column)
            )
        elif profile.kind is ColumnKind.RESULTS and not all(map(is_result_in_words, profile.distinct)):
            # Under headings that are not known, Black may stand first.
            is_sure = (
                table.heading_row is None
                or sides.guess.trust is Trust.SAID
                or min(sides.names) < column < max(sides.names)
            )
            guesses.append(
                Guess({column: "result"}, Trust.PROVED if is_sure else Trust.ASSUMED, column=column)
            )
    if beside and any(role.endswith("set") for role in beside.values()):
        return [
            *guesses,
            *(Guess(beside | {column: "set"}, Trust.ASSUMED, column=column) for column in scores),
        ]
    are_sets = len(scores) > 1 and all(
        len(sets_in(text)) < 2 for at in scores for text in table.profile(at).distinct
    )
    if len(scores) == 2 and _mirror_each_other(sides, *scores):
        return [*guesses, Guess({scores[0]: "result", scores[1]: "ignore"}, Trust.PROVED, column=scores[0])]
    guesses += (
        [Guess(dict.fromkeys(scores, "set"), Trust.ASSUMED, column=scores[0])]
        if are_sets and not beside
        else []
    )
    between = range(min(sides.names), max(sides.names)) if sides.are_beyond_doubt else ()
    return [
        *guesses,
        *(
            Guess({at: "result"}, Trust.PROVED if at in between else Trust.ASSUMED, column=at)
            for at in scores
        ),
    ]


def _as_several_games(table: Table, guesses: list[Guess]) -> list[Guess]:
    """Return the guess that each column of chess results is a game of its own, if there are several."""
    columns = table.holding(ColumnKind.RESULTS, (at for each in guesses for at in each.roles))
    columns = [column for column in columns if any(map(is_chess_result, table.profile(column).distinct))]
    if len(columns) < 2:
        return []
    return [Guess(dict.fromkeys(columns, "result"), Trust.DOUBTFUL, "result-columns", columns[1])]


def _ticks(sides: Sides, free: list[int]) -> list[Guess]:
    """Return the guess that each side has a column, such as `White won`, in which its wins are ticked."""
    table = sides.table
    ticked = (at for at in free if table.profile(at).is_yes_or_no)
    wins = {
        sides.side_called(table.title(at)): at
        for at in ticked
        if vocabulary.has_word("words.win", table.title(at))
    }
    if not {0, 1} <= wins.keys():
        return []
    return [
        Guess({wins[side]: sides.role(side, Meaning.RESULT) for side in (0, 1)}, Trust.PROVED, column=wins[0])
    ]


def _winner_or_loser(table: Table, column: int, beside: Roles) -> list[Guess]:
    """Return guesses for a column that names one of each row's sides, who may as well have served first.

    `beside` is the headed result, if there is one.
    """
    if "winner" in beside.values():
        return []
    title = table.title(column)
    won = any(vocabulary.has_word(key, title) for key in ("words.win", "sides.winner"))
    lost = any(vocabulary.has_word(key, title) for key in ("words.loss", "sides.loser"))
    if won != lost:
        return [Guess({column: "winner" if won else "loser"}, Trust.PROVED, column=column)]
    leads = [lead_in(sets_in(text)) for at in beside for text in table.profile(at).texts]
    if table.heading_row is None or (leads and min(leads) > 0):
        return [Guess({column: "winner"}, Trust.ASSUMED, column=column)]
    doubt = Guess({}, Trust.DOUBTFUL, "result-columns.who", column)
    return [] if beside else [doubt._replace(roles={column: role}) for role in ("winner", "loser")]


def _mirror_each_other(sides: Sides, first: int, second: int) -> bool:
    """True if one column has the scores of another, the other way round."""
    grid = sides.table.grid
    alike = [
        sets_in(grid.text(row, first)) == [each[::-1] for each in sets_in(grid.text(row, second))]
        for row in sides.games.tolist()
    ]
    return 2 * sum(alike) > len(alike)


def _bare_figures(sides: Sides, figures: list[int], free: list[int]) -> list[Guess]:
    """Return guesses from what may as well be something else: a number for each side, or a few codes."""
    table = sides.table
    numbers = may_be_scores(sides, [column for column in figures if table.profile(column).kind in FIGURES])
    pairs = guess_score_pairs(sides, numbers)
    if proved := [each for each in pairs if each.trust is Trust.PROVED]:
        return proved
    paired = {column for each in pairs for column in each.roles}
    codes = [
        each
        for column in sorted({*free, *numbers})
        if column not in paired
        for each in guess_codes(sides, column)
    ]
    # What has no heading for it is taken only if nothing else could be the result.
    if len(numbers) == 2 and not codes:
        pairs = [each._replace(trust=Trust.ASSUMED) for each in pairs]
    guesses = sorted([*pairs, *codes], key=lambda each: -each.trust)
    return guesses if sides.are_beyond_doubt else [each._replace(trust=Trust.FAR_FETCHED) for each in guesses]


def _by_order(sides: Sides, free: list[int]) -> list[Guess]:
    """Return the two readings of a list with no result: the first side won, or the second did.

    There are none if the `free` columns seem to hold a result after all, which was only not understood.
    """
    table = sides.table
    # Home is not always the winner.
    if (
        not sides.first
        or sides.names[0] >= table.grid.width
        or any(table.headings[at].number for at in sides.names)
    ):
        return []
    profiles = [table.profile(column) for column in free]
    small = [each for each in profiles if each.kind is ColumnKind.NUMBERS and max(map(len, each.texts)) <= 3]
    if len(small) > 1 or any(
        each.kind in (ColumnKind.RESULTS, ColumnKind.SCORES, ColumnKind.POINTS) for each in profiles
    ):
        return []
    if not sides.are_beyond_doubt and len(sides.games) >= thresholds.BEYOND_CHANCE:
        return []  # In so many games, somebody would both win and lose.
    trust = Trust.DOUBTFUL if sides.are_beyond_doubt else Trust.FAR_FETCHED
    titles = [
        "".join(table.title(column)[:1].lower() for column in side) for side in (sides.first, sides.second)
    ]
    if trust is Trust.DOUBTFUL and titles in (
        ["w", "l"],
        ["ww", "ll"],
    ):  # `WO, WD, LO, LD` or `W1, W2, L1, L2`
        return [
            Guess(dict.fromkeys(sides.first, "winner") | dict.fromkeys(sides.second, "loser"), Trust.ASSUMED)
        ]
    orders = (sides.first, sides.second), (sides.second, sides.first)
    return [Guess(dict.fromkeys(won, "winner") | dict.fromkeys(lost, "loser"), trust) for won, lost in orders]
