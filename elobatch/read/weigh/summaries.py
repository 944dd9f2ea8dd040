"""Telling the sheets that only repeat or sum up a workbook's games from those that have more."""

from collections import Counter, defaultdict
from itertools import permutations

import numpy as np

from elobatch.model.inputs.recipe import GridCells, Layout
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.propose.proposal import Trust
from elobatch.read.table import Table
from elobatch.read.values.pairing_text import split_pairing
from elobatch.read.vocabulary import ALL_RATINGS, Meaning
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.reading import Reading

Side = frozenset[str]
Games = Counter[tuple[frozenset[tuple[Side, float]], str]]
"""Each game as its two sides with their scores, and its day if it has one."""


def find_repetitions(verdicts: list[Verdict]) -> dict[Verdict, bool]:
    """Return the tables that repeat others of another layout, each with whether it does so wholly.

    Of two that are the same, the one with less to it is the repetition: the less sure, or else the later.
    """
    readings = {each: each.likeliest for each in verdicts if each.likeliest and each.likeliest.games}
    if len({tuple(each.block.titles) for each in readings}) < 2:
        return {}
    games = {verdict: _games_of(reading) for verdict, reading in readings.items()}
    sound = [each for each in readings if each.gives_games]
    repetitions: dict[Verdict, bool] = {}

    def worth(verdict: Verdict) -> tuple[bool, ...]:
        table = readings[verdict].table
        is_sound = verdict.taken is not None and not verdict.taken.findings.error_count
        has_ratings = bool(table.columns(*ALL_RATINGS)) and table.recipe.layout is not Layout.GAMES
        return is_sound, not is_a_ranking(verdict.block), bool(table.columns(Meaning.DATE)), has_ratings

    for verdict in sorted(readings, key=lambda each: (worth(each), -verdicts.index(each))):
        # Tables with the same headings are the rounds of one event.
        titles = verdict.block.filled_titles
        others = [each for each in sound if each not in repetitions and each.block.filled_titles != titles]
        elsewhere: Games = Counter(game for each in others for game in games[each].elements())
        if verdict.given.layout or not others:
            continue
        is_short = games[verdict].total() < thresholds.BEYOND_CHANCE and not is_a_ranking(verdict.block)
        has_a_crosstable = {readings[each].table.recipe.layout for each in (verdict, *others)} != {
            Layout.GAMES
        }
        if is_short and has_a_crosstable and verdict.is_proved and games[verdict] == elsewhere:
            continue  # The engine counts a list and its own crosstable once.
        if _is_of_their_teams(readings[verdict], [readings[each] for each in others]):
            repetitions[verdict] = True
        elif (found := _repetition(verdict, readings[verdict], games[verdict], elsewhere)) is not None:
            repetitions[verdict] = found
    return repetitions


def _is_of_their_teams(reading: Reading, others: list[Reading]) -> bool:
    """True if a table has the matches of teams, whose boards the other tables give under the teams' names."""
    is_of_teams = bool(reading.table.columns(Meaning.TEAM)) and not reading.table.columns(Meaning.NAME)
    boards = (
        (each.table, each.parsed) for each in others if is_of_teams or each.table.columns(Meaning.BOARD)
    )
    above = (
        (table, row)
        for table, read in boards
        if read
        for row in (*table.title_rows, table.top, *read.explained)
    )
    headings = {text for table, row in above for text in table.grid.row(row)}
    headings.update(*(split_pairing(text)[:2] for text in headings))
    return len(reading.names & headings) > 1 and all(reading.names.isdisjoint(each.names) for each in others)


def is_a_ranking(table: Table) -> bool:
    """True if a table's sheet or headings show it to be worked out from the games."""
    has_standings = any(vocabulary.is_word_for("labels.standings", title) for title in table.titles)
    return has_standings or _is_named_a_summary(table)


def _is_named_a_summary(table: Table) -> bool:
    return vocabulary.has_word("words.summary_sheet", table.grid.sheet or "")


def _games_of(reading: Reading) -> Games:
    def side(names: str) -> frozenset[str]:
        return frozenset(map(squash, names.split(" / ")))

    games = reading.first_sides()
    # A grid that counts wins has 0 against 0 for those who never met, which passes for a double forfeit.
    games = games[games["kind"] != GameKind.FORFEIT] if reading.table.recipe.layout is Layout.GRID else games
    days = games["day"].dt.strftime("%F").fillna("")
    rows = zip(map(side, games["name"]), map(side, games["rival"]), games["score"], days, strict=True)
    return Counter((frozenset([(own, score), (rival, 1 - score)]), day) for own, rival, score, day in rows)


def _repetition(verdict: Verdict, reading: Reading, own: Games, elsewhere: Games) -> bool | None:
    """Return True if a table's `own` games are all `elsewhere`, False if that is open, and None if not."""
    are_dated = all(any(day for _, day in each) for each in (own, elsewhere))
    ours: Games = Counter((game, day * are_dated) for game, day in own.elements())
    theirs: Games = Counter((game, day * are_dated) for game, day in elsewhere.elements())
    turned = Counter((frozenset((side, 1 - got) for side, got in each), day) for each, day in ours.elements())
    shared, size = (ours & theirs).total(), ours.total()
    # Among a few players with a long past, any games are there already, and the opposite results too.
    is_whole = size >= thresholds.NEARLY_ALL * theirs.total()
    is_no_chance = is_whole or (turned & theirs).total() < thresholds.MOST * size
    if size >= thresholds.BEYOND_CHANCE and shared >= thresholds.NEARLY_ALL * size and is_no_chance:
        return shared == size
    is_ranking = is_a_ranking(verdict.block)
    if verdict.is_proved and not is_ranking:
        is_told_again = (
            shared == size >= thresholds.FEW and is_no_chance and not _is_an_event(verdict, reading)
        )
        return False if is_told_again else None
    met = {(frozenset(side for side, _ in game), day) for game, day in ours}
    met_elsewhere = {(frozenset(side for side, _ in game), day) for game, day in theirs}
    if len(met & met_elsewhere) < thresholds.NEARLY_ALL * len(met):
        return None
    # It has the same pairings, and no plain results: it may count their wins, or be their timetable.
    recipe = reading.table.recipe
    has_figures = recipe.cells in (GridCells.SCORES, GridCells.WINS) or not reading.fits
    counts_wins = recipe.layout is Layout.GRID and has_figures
    is_a_timetable = reading.has_only_names and is_no_chance
    is_derived = is_ranking and (reading.trust < Trust.SAID or shared == size)
    # A small round robin among the same people has a column of wins too.
    sums_up = _is_named_a_summary(verdict.block) or not reading.fits or _has_the_same_leads(ours, theirs)
    return ((counts_wins or is_derived) and sums_up) or (is_a_timetable and size >= thresholds.BEYOND_CHANCE)


def _is_an_event(verdict: Verdict, reading: Reading) -> bool:
    """True if a table has a date or a pool above it, or colours, by which the engine tells events apart."""
    return bool(verdict.header.start or verdict.header.pool) or any(
        each.coloured for each in reading.table.headings
    )


def _has_the_same_leads(ours: Games, theirs: Games) -> bool:
    """True if nearly every two who have met in `theirs` are in `ours`, with the same one ahead in all."""
    own, others = _leads(ours), _leads(theirs)
    alike = sum(pair in own and np.sign(own[pair]) == np.sign(lead) for pair, lead in others.items())
    return bool(alike >= thresholds.NEARLY_ALL * len(others))


def _leads(games: Games) -> dict[tuple[Side, Side], float]:
    """Return by how many points each side leads each that it has met."""
    leads: dict[tuple[Side, Side], float] = defaultdict(float)
    for game, _ in games.elements():
        for (side, score), (rival, theirs) in permutations(game, 2):
            leads[side, rival] += score - theirs
    return leads
