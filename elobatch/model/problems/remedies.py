"""Which options put each problem right. The command's advice and the app's controls both come from here."""

from enum import StrEnum, auto


class Remedy(StrEnum):
    """An option or a club's setting, by its name in Python."""

    BORN = auto()
    COLUMN = auto()
    DATE = auto()
    DATE_ORDER = auto()
    ENCODING = auto()
    FIDE_LIST = auto()
    GAMES = auto()
    HOST = auto()
    K = auto()
    PERIOD = auto()
    PLAYERS = auto()
    POOL = auto()
    RATINGS_FROM = auto()
    RESTATE = auto()
    ROUNDS = auto()
    SHEET = auto()
    SYSTEM = auto()
    THROUGH = auto()

    @property
    def flag(self) -> str:
        """Return the option as it is typed. A message gets `--fide-list` for `{fide_list_flag}`."""
        return "--" + self.replace("_", "-")


REMEDIES: dict[str, list[Remedy]] = {
    "problem.ambiguous-date": [Remedy.DATE_ORDER],
    "problem.ambiguous-date.club": [Remedy.DATE_ORDER],
    "problem.ambiguous-date.lone": [Remedy.DATE, Remedy.DATE_ORDER],
    "problem.clock-doubted": [Remedy.THROUGH],
    "problem.damaged-ledger": [Remedy.RESTATE],
    "problem.date-assumed": [Remedy.DATE],
    "problem.encoding-guessed": [Remedy.ENCODING],
    "problem.encoding-guessed.club": [Remedy.ENCODING],
    "problem.fewer-games": [Remedy.RESTATE],
    "problem.future-game.far": [Remedy.RESTATE],
    "problem.k-assumed": [Remedy.FIDE_LIST, Remedy.PLAYERS],
    "problem.k-assumed.calc": [Remedy.K, Remedy.BORN, Remedy.GAMES],
    "problem.list-differs": [Remedy.RATINGS_FROM],
    "problem.missing-detail.players": [Remedy.FIDE_LIST, Remedy.PLAYERS],
    "problem.missing-fide-id": [Remedy.FIDE_LIST],
    "problem.missing-fide-id.several": [Remedy.FIDE_LIST],
    "problem.missing-fide-id.trf": [Remedy.FIDE_LIST],
    "problem.missing-ledger": [Remedy.RESTATE],
    "problem.name-columns.doubles": [Remedy.SYSTEM],
    "problem.national-rating": [Remedy.FIDE_LIST],
    "problem.national-rating.marked": [Remedy.FIDE_LIST],
    "problem.no-games.period": [Remedy.PERIOD, Remedy.DATE],
    "problem.no-games.unknown": [Remedy.COLUMN],
    "problem.no-ratings": [Remedy.PLAYERS, Remedy.FIDE_LIST, Remedy.SYSTEM],
    "problem.no-ratings.list": [Remedy.PLAYERS, Remedy.FIDE_LIST],
    "problem.not-a-fide-list": [Remedy.PLAYERS],
    "problem.odd-date.club": [Remedy.RESTATE],
    "problem.past-would-move": [Remedy.RESTATE],
    "problem.past-would-move.adjustments": [Remedy.RESTATE],
    "problem.past-would-move.early": [Remedy.RESTATE],
    "problem.past-would-move.start": [Remedy.RESTATE],
    "problem.pool-assumed": [Remedy.POOL],
    "problem.pool-assumed.control": [Remedy.POOL],
    "problem.pool-assumed.several": [Remedy.POOL],
    "problem.rating-columns.pool": [Remedy.FIDE_LIST],
    "problem.report-monthly": [Remedy.PERIOD],
    "problem.rounds-assumed.more": [Remedy.ROUNDS],
    "problem.time-control-too-long": [Remedy.POOL],
    "problem.time-control-too-short.any": [Remedy.POOL],
    "problem.time-control-too-short.rapid": [Remedy.POOL],
    "problem.time-control-too-short.unrated": [Remedy.POOL],
    "problem.undated-event": [Remedy.DATE],
    "problem.unequal-times": [Remedy.POOL],
    "problem.unknown-result.chess": [Remedy.SYSTEM],
    "problem.unknown-sheet": [Remedy.SHEET],
    "problem.unread-date": [Remedy.DATE],
    "problem.unsupported-file.fide-list": [Remedy.FIDE_LIST],
    "problem.wrong-encoding": [Remedy.ENCODING],
    "problem.wrong-encoding.club": [Remedy.ENCODING],
    "detail.host.how": [Remedy.HOST],
    "detail.start.how": [Remedy.DATE],
    "lacking.federation": [Remedy.PLAYERS, Remedy.FIDE_LIST],
    "lacking.federation.some": [Remedy.PLAYERS, Remedy.FIDE_LIST],
    "lacking.host": [Remedy.HOST],
    "lacking.sex": [Remedy.PLAYERS, Remedy.FIDE_LIST],
    "lacking.title": [Remedy.PLAYERS, Remedy.FIDE_LIST],
    "lacking.title.some": [Remedy.PLAYERS, Remedy.FIDE_LIST],
    "way-out.unclear": [Remedy.COLUMN],
}
"""The options that each message advises, by the message's key."""
