"""Guessing whose side a list's results are told from, where that need not be the first."""

from elobatch.model.inputs.recipe import BLACK
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.game_list.logs import says_white, sides_named_by, those_of_black
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.results.codes import DRAW, FIRST, SECOND, names_a_side, with_forfeits
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result, is_result_in_words, score_in, sets_in
from elobatch.read.vocabulary import NAMES, Meaning, SideLabel


def views_of(sides: Sides, result: Guess) -> list[Guess]:
    """Return a guess at the result as it is, or rivals if it may be told from another side."""
    table = sides.table
    read = {column: role for column, role in result.roles.items() if role != "ignore"}
    said = [at for at in table.columns(Meaning.COLOUR, Meaning.REPORTER) if table.is_said(at)]
    if not read or not set(read.values()) <= {"result", "set"} or result.trust < Trust.ASSUMED:
        said += table.columns(Meaning.COLOUR)[:1] if "result-for-white" in read.values() else []
        roles = {at: role_of_colours(table, at) for at in said}
        return [result.beside(roles | dict.fromkeys(table.columns(Meaning.REPORTER), "reporter"))]
    column = min(read)
    if table.is_said(column) or table.columns(Meaning.REPORTER) or (table.recipe.owner and sides.first):
        return [result.beside(dict.fromkeys(table.columns(Meaning.REPORTER), "reporter"))]
    decisive = (word for word, meant in result.words if score_in(meant) != 0.5)
    if sides.label is SideLabel.OPPONENT:
        view = _in_a_log(sides, column)
    elif any(names_a_side(word, sides) and not word.isdigit() for word in decisive):
        view = None
    elif _is_away_first(sides):
        view = Guess({at: sides.role(1, Meaning(role)) for at, role in read.items()}, doubt="side-assumed")
    else:
        view = _from_one_of_the_sides(sides, result, column)
    if view is None:
        return [result]
    plain = result.doubted(view.doubt, column)
    other = plain._replace(roles=plain.roles | view.roles, words=plain.words + view.words, keys=view.keys)
    return [other, plain] if view.roles or view.keys else [plain]


def role_of_colours(table: Table, column: int) -> str:
    """Return the role of a column of colours, which are the player's unless it speaks of the opponent."""
    title = table.title(column)
    if table.is_said(column):
        is_theirs = table.headings[column].side is SideLabel.OPPONENT
    else:  # The `Colour against opponent` is one's own.
        is_own = vocabulary.has_word(("words.versus", "words.own", "words.against"), title)
        is_theirs = vocabulary.has_word(("sides.opponent", "words.theirs"), title) and not is_own
    return "opponent-colour" if is_theirs else "colour"


def guess_winning_colours(sides: Sides) -> list[Guess]:
    """Return the guess that a log tells the player's colour, and in another column which colour won."""
    table, colours = sides.table, columns_of_colours(sides.table)
    is_a_log = sides.label is SideLabel.OPPONENT and colours
    for column in free_columns(table, Meaning.RESULT, Meaning.WINNER) if is_a_log else ():
        texts = sorted(filter(None, table.cells(column, sides.games).texts))
        words = {text: _result_for_white(text, table.title(column)) for text in texts}
        own = [at for at in colours if at != column]
        if len(own) == 1 and {FIRST, SECOND} <= set(words.values()) and all(words.values()):
            roles = {column: "result-for-white", own[0]: role_of_colours(table, own[0])}
            return [Guess(roles, Trust.PROVED, column=column, words=with_forfeits(words))]
    return []


def _result_for_white(text: str, title: str) -> str:
    """Return the result of `White won` or `Draw`, or of a bare `Black` under `Who won?`, or ""."""
    if vocabulary.has_word("words.draw", text):
        return DRAW
    side, won = vocabulary.side_named_in(text), ("words.win", "sides.winner")
    is_won = vocabulary.has_word(won, text) or vocabulary.has_word(won, title)
    return (FIRST, SECOND)[side.number - 1] if side and side.coloured and is_won else ""


def _in_a_log(sides: Sides, column: int) -> Guess | None:
    """Return the guess that a log's results are White's or the home side's, if a column says who that was."""
    table, title = sides.table, sides.table.title(column)
    is_home_first = all(vocabulary.has_word(key, title) for key in ("sides.home", "sides.away"))
    if not (is_home_first or any(map(is_chess_result, table.profile(column).distinct))):
        return None
    for at in free_columns(table, Meaning.COLOUR):
        seat, texts = vocabulary.side_named_in(table.title(at)), sorted(table.profile(at).distinct)
        if seat and seat.coloured and table.profile(at).is_yes_or_no:  # `Did you have White?`
            second = [each for each in texts if cells.yes_or_no(each) is (seat.number == 2)]
        elif is_home_first:
            second = [each for each in texts if vocabulary.is_word_for(("sides.away", "words.away"), each)]
        else:
            is_of_colours = at in (*table.columns(Meaning.COLOUR), *columns_of_colours(table))
            second = sorted(those_of_black(texts)) if is_of_colours else []
        if second and at != column:
            words = tuple((each, BLACK) for each in second if each not in those_of_black(texts))
            roles = {column: "result-for-white", at: role_of_colours(table, at)}
            return Guess(roles, doubt="side-assumed.log", words=words)
    return None


def _from_one_of_the_sides(sides: Sides, result: Guess, column: int) -> Guess | None:
    """Return the guess that the results are those of whoever reports, or of the player in every game."""
    table, title = sides.table, sides.table.title(column)
    texts = table.profile(column).distinct
    has_figures = any(is_chess_result(text) or sets_in(text) for text in texts)
    decisive = (word for word, meant in result.words if score_in(meant) != 0.5)
    if sides.side_called(title) is not None or any(names_a_side(word, sides) for word in decisive):
        return None
    if not has_figures and (owner := sides.in_every_game):
        return Guess({}, doubt="side-assumed.owner", keys={"owner": owner})
    is_somebodys = vocabulary.has_word(("words.own", "words.ours", "sides.home"), title)
    if has_figures and not is_somebodys:
        return None
    free = (at for at in free_columns(table, *NAMES) if at not in (*sides.names, column))
    named = [at for at in free if _has_a_player_of_its_row(sides, at)]
    coloured = columns_of_colours(table) if sides.label is SideLabel.COLOUR else []
    reporters = [at for at in (*named, *coloured) if not vocabulary.has_word("words.win", table.title(at))]
    if reporters:
        return Guess({reporters[0]: "reporter"}, doubt="side-assumed.reporter")
    # On a team's card, `Won` is as likely the team's, whose colours change from board to board.
    may_be_a_teams = sides.label is SideLabel.COLOUR and (is_somebodys or table.columns(Meaning.BOARD))
    is_in_words = any(len(text) > 1 and is_result_in_words(text) and score_in(text) != 0.5 for text in texts)
    # `I won` and `resigned` are somebody's own, and nothing says whose.
    is_personal = any(" " in text and vocabulary.opens_with("words.speaker", text) for text in texts)
    gave_up = any(vocabulary.has_word("words.gave_up", text) for text in texts)
    is_personal |= gave_up and sides.label is SideLabel.COLOUR
    return Guess({}, doubt="side-assumed.team") if (may_be_a_teams and is_in_words) or is_personal else None


def _has_a_player_of_its_row(sides: Sides, column: int) -> bool:
    """True if a column mostly repeats one of its row's names, and not always the first side's."""
    if not sides.first:
        return False
    ours, theirs = sides_named_by(sides.table, sides.names, sides.table.cells(column, sides.games))
    return bool(theirs.any() and (ours | theirs).mean() >= thresholds.MOST)


def columns_of_colours(table: Table) -> list[int]:
    """Return the columns whose cells say White in some rows, and Black in the others."""

    def are_colours(texts: set[str]) -> bool:
        whites = texts - those_of_black(texts)
        return set() < whites < texts and all(map(says_white, whites))

    return [at for at in free_columns(table, Meaning.COLOUR) if are_colours(table.profile(at).distinct)]


def _is_away_first(sides: Sides) -> bool:
    """True if Away stands left of Home. White and Player 1 come first wherever they stand."""
    table, home = sides.table, sides.first[0]
    is_headed = not table.is_said(home) and sides.label is SideLabel.PLAIN
    return is_headed and home > sides.second[0] and "1" not in table.title(home)
