"""What a person can do about each problem, other than giving an option. The app has a control for each."""

from enum import StrEnum, auto


class Action(StrEnum):
    """Something that a problem's message tells the user to do."""

    CORRECT = auto()
    """Change the table or text at the problem's place, or say how it is read."""
    INSERT_ROW = auto()
    """Add a line above the table."""
    DATE_TABLES = auto()
    """Give a day to each of the tables that the problem lists as `undated`."""
    SAME_PERSON = auto()
    REMATCH = auto()
    """Say that two reports which disagree are of two games."""
    REPORTS = auto()
    """Say whether a log has games from both their sides."""
    OTHER_FILE = auto()
    """Give a file in place of this one."""
    REMOVE_FILE = auto()
    ADD_RESULTS = auto()
    ADD_FIDE_LIST = "fide_list"
    ADD_PLAYERS = "players"
    TIEBREAKS = auto()
    TIEBREAK_RULES = auto()
    ONLY_STANDINGS = auto()
    """Rank an event in which nobody is rated."""
    TEMPLATE = auto()
    FORGET_ANSWER = auto()
    EVENT_DETAILS = auto()
    PLAYER_DETAILS = auto()
    OTHER_CLUB = auto()
    """Open or start a club."""
    MEMBERS = auto()
    ADJUSTMENTS = auto()
    SETTINGS = auto()
    MONTH = auto()
    """Put a file in a month."""
    FILE_POOL = auto()
    """Say which pool a club's file or sheet is of."""
    WITHDRAW = auto()


_PROBLEMS: dict[tuple[Action, ...], str] = {
    (): """
        ambiguous-date below-1400 clock-doubted damaged-ledger date-assumed earlier-rules encoding-guessed
        event-unfinished future-game.far games-left-out later-release ledger-restarted list-differs
        long-period missing-ledger national-rating no-games.period no-ratings.list
        not-published reading-corrected report-late report-monthly
        rounds-assumed unknown-sheet wrong-encoding.club
    """,
    (Action.CORRECT,): """
        damaged-file.pgn-comment games-left-out.start
        no-games.layout no-games.unknown past-would-move.early rounds-assumed.list
        shared-games.sheet unknown-column.twofold
    """,
    (Action.OTHER_FILE,): """
        damaged-file encrypted-file formula-without-value.unused hidden-sheet list-month missing-file no-games
        no-players not-a-fide-list pool-assumed.list table-cut-off too-large unreadable-file unsupported-file
        wrong-encoding
    """,
    (Action.INSERT_ROW, Action.CORRECT): "pool-assumed.several undated-event",
    (Action.OTHER_FILE, Action.TEMPLATE): "unsupported-file.picture",
    (Action.OTHER_FILE, Action.OTHER_CLUB): "own-output",
    (Action.OTHER_FILE, Action.CORRECT): """
        damaged-file.pgn-line damaged-file.pgn-tag formula-without-value players-missing
        unreadable-row.record
    """,
    (Action.ADD_RESULTS,): "empty-month fewer-games no-games.anywhere no-games.players",
    (Action.ADD_RESULTS, Action.REMOVE_FILE): "unsupported-file.fide-list",
    (Action.REMOVE_FILE,): "several-members-tables table-copy unsupported-file.fide-list-club",
    (Action.REMOVE_FILE, Action.CORRECT): "shared-games.copy shared-games.published",
    (Action.CORRECT, Action.FORGET_ANSWER): "recipe-outdated.cell",
    (Action.DATE_TABLES, Action.REMOVE_FILE, Action.CORRECT): "duplicate-event event-within-another",
    (Action.REMOVE_FILE, Action.MEMBERS): "no-games.club table-copy.hidden",
    (
        Action.SAME_PERSON,
        Action.CORRECT,
    ): "id-with-two-names name-reordered similar-names",
    (Action.SAME_PERSON, Action.MEMBERS, Action.CORRECT): "name-close-to-member",
    (Action.FORGET_ANSWER,): "bad-recipe recipe-outdated.sheet unknown-column",
    (Action.CORRECT, Action.REMATCH): "rows-disagree.log",
    (Action.REPORTS,): "repeated-games.mirrored",
    (Action.EVENT_DETAILS,): """
        first-period-short time-control-too-long time-control-too-short too-many-rounds-a-day
    """,
    (Action.EVENT_DETAILS, Action.CORRECT): "missing-detail time-control-too-short.unrated",
    (Action.PLAYER_DETAILS,): "k-assumed missing-detail.players missing-fide-id norm-undecided",
    (Action.PLAYER_DETAILS, Action.CORRECT): """
        id-with-two-names.list id-with-two-names.stranger
        name-reordered.list not-in-list.fide not-in-list.near several-in-list standard-rating-by-name
    """,
    (Action.MEMBERS, Action.CORRECT): """
        bad-adjustment.guest hidden-unclear.renamed new-member still-hidden two-ratings.club
        unknown-member
    """,
    (Action.MEMBERS,): "unrated-guest",
    (Action.SETTINGS,): "bad-setting unknown-setting",
    (Action.SETTINGS, Action.CORRECT): "odd-date.club past-would-move.start",
    (Action.SETTINGS, Action.ADJUSTMENTS): "past-would-move",
    (Action.ADJUSTMENTS,): "past-would-move.adjustments",
    (Action.MONTH, Action.CORRECT): "no-month",
    (Action.FILE_POOL,): "pool-assumed.club pool-assumed.several-club",
    (Action.ADD_FIDE_LIST,): "no-standard-list",
    (Action.ONLY_STANDINGS,): "no-ratings",
    (Action.TIEBREAKS, Action.CORRECT): "bad-tiebreak no-standings",
    (Action.TIEBREAKS, Action.PLAYER_DETAILS, Action.ADD_PLAYERS): "tiebreak-dropped",
    (Action.TIEBREAKS, Action.TIEBREAK_RULES, Action.CORRECT): "places-differ",
    (Action.PLAYER_DETAILS, Action.ADD_PLAYERS, Action.CORRECT): "prize-undecided",
    (Action.WITHDRAW,): "future-game.through",
    (Action.OTHER_CLUB,): "not-a-club",
}

ACTIONS = {key: actions for actions, keys in _PROBLEMS.items() for key in keys.split()}
"""By a problem's key, or by its code for all its other keys."""


def actions_for(key: str) -> tuple[Action, ...]:
    """Return what can be done about a problem with this key. Most are corrected where they stand."""
    return ACTIONS.get(key, ACTIONS.get(key.partition(".")[0], (Action.CORRECT,)))
