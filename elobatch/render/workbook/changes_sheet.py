"""Rating changes: a pool's players, for the wall. Those of a single event stand in its final order."""

from collections.abc import Sequence
from math import inf
from typing import Any

from elobatch.locales.words import Words
from elobatch.model.events.sport import LARGEST_K
from elobatch.model.ratings.codes import KReason
from elobatch.model.ratings.lines import PlayerLine
from elobatch.render import reasons
from elobatch.render.overview import RankedPlayer
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.formulas import Formulas, range_name, text_where
from elobatch.render.workbook.games_sheet import Links
from elobatch.render.workbook.titled_table import HEADING_ROW, TableColumn, column, write_table

_HIGHEST_USUAL_K = 40


def write_changes(
    sheet: Sheet,
    title: str,
    subtitle: str,
    rows: Sequence[RankedPlayer],
    links: Links,
    formulas: Formulas | None,
) -> dict[str, int]:
    """Write the sheet of one pool's rating changes, and return the number of each column by its key.

    A performance below the rating floor is left out.
    """
    words, is_single_event = sheet.words, rows[0].place is not None

    def performance(row: RankedPlayer) -> float | None:
        return row.player.performance if (row.player.performance or 0) >= (row.player.floor or 0) else None

    def counted(name: str) -> str:
        """Return a heading such as "Score in rated games" for a single event, or else "".

        Beside the points, a plain Score could be taken for them.
        """
        return words(f"column.counted-{name}") if is_single_event else ""

    columns = [
        column("place", optional=True),
        column("title", "player.title", optional=True),
        column("player", "player.name"),
        column("federation", "player.federation", optional=True, widest=14),
        column("team", "player.team", optional=True, widest=32),
        column("fide-id", lambda row: None if is_single_event else row.player.fide_id, optional=True),
        column("id", lambda row: None if is_single_event else row.player.id, optional=True),
        column("points", optional=True),
        column("rating", "player.rating"),
        column(
            "k",
            "player.k",
            optional=True,
            style_of=lambda row: styles.assumed(row.player.k) if row.player.k_assumed else None,
        ),
        # On a name, LibreOffice would print the link in blue whatever its style.
        column(
            "games",
            "player.games",
            heading=counted("games"),
            link=lambda row: links.get((row.player.key, row.player.pool)),
        ),
        *(column(name, f"player.{name}", heading=counted(name)) for name in ("score", "expected")),
        column("change", "player.change"),
        column("new-rating", "player.new_rating"),
        column("deviation", "player.deviation", optional=True),
        column("performance", performance, optional=True),
        column("if-k40", "player.change_if_k40", optional=True),
        column("remark", lambda row: reasons.remark(row.player, words), optional=True, widest=30),
    ]
    note = words("subtitle.k-assumed") if any(row.player.k_assumed for row in rows) else ""
    columns = _following_k(columns, rows, formulas, words) if formulas else columns
    numbers = write_table(sheet, title, subtitle, columns, rows, note=note)
    if formulas:
        _accept_only_a_k(sheet, numbers["column.k"] - 1, is_whole=bool(formulas.arithmetic.hundredths))
    return numbers


def _following_k(
    columns: list[TableColumn], rows: Sequence[RankedPlayer], formulas: Formulas, words: Words
) -> list[TableColumn]:
    """Return the columns with a K that may be typed, and with formulas for all that rests on it."""
    pool, cap = rows[0].player.pool, formulas.arithmetic.cap

    def to_type(row: RankedPlayer) -> styles.Style | None:
        style = styles.assumed(row.player.k) if row.player.k_assumed else styles.NUMBER
        return style._replace(fill=styles.TO_TYPE_FILL) if row.player.k else None

    def first_k(row: RankedPlayer) -> str | None:
        reason = row.player.k and words(f"k.{row.player.k_reason}", k=words.number(row.player.k_uncapped))
        return words("formulas.first-k", reason=reason) if reason else None

    changed: dict[str, dict[str, Any]] = {
        "column.k": {
            "optional": False,
            "style_of": to_type,
            "note": first_k,
            "range_name": range_name("K", pool),
        },
        "column.change": {
            "formula": lambda row: formulas.change_of(row.player),
            "range_name": range_name("Change", pool),
        },
        "column.new-rating": {
            "formula": lambda row: formulas.change_of(row.player) and _new_rating(row.player),
            "range_name": range_name("NewRating", pool),
        },
        "column.remark": {
            "formula": lambda row: formulas.change_of(row.player) and _remark(row.player, cap, words),
            "optional": not any(_may_need_a_remark(row.player, cap) for row in rows),
        },
    }
    return [
        *(each._replace(**changed.get(each.key, {})) for each in columns),
        column(
            "player-key",
            lambda row: formulas.key[row.player.key],
            widest=0,
            range_name=range_name("Key", pool),
        ),
    ]


def _has_a_floor(player: PlayerLine) -> bool:
    """True if the player would lose their rating below the floor. One who began below it does not."""
    return bool(player.floor) and (player.rating or 0) >= (player.floor or 0)


def _new_rating(player: PlayerLine) -> str:
    total = "{rating}+{change}"
    return f'IF({total}<{player.floor},"",{total})' if _has_a_floor(player) else total


def _remark(player: PlayerLine, cap: int | None, words: Words) -> str | None:
    """Return the formula of a rated player's remark, which holds whatever K is typed."""
    cases = []
    if _has_a_floor(player):
        cases.append(('{new-rating}=""', words("remark.below-floor", floor=player.floor)))
    if player.k != player.k_uncapped:
        capped = words("remark.capped", k=player.k, uncapped=player.k_uncapped, games=player.games)
        cases.append((f"{{k}}={player.k:g}", capped))
    if cap:
        cases.append((f"{{k}}*{player.games}>{cap}", words("formulas.capped")))
    if player.k_reason == KReason.STANDARD_RATING.label:
        cases.append(("TRUE", words("remark.standard-rating")))
    return text_where(cases) if cases else None


def _may_need_a_remark(player: PlayerLine, cap: int | None) -> bool:
    """True if the highest usual K would be capped, or take the player below the floor."""
    lowest = (player.rating or 0) + _HIGHEST_USUAL_K * (player.score - (player.expected or 0))
    return (_has_a_floor(player) and lowest < (player.floor or 0)) or _HIGHEST_USUAL_K * player.games > (
        cap or inf
    )


def _accept_only_a_k(sheet: Sheet, column: int, *, is_whole: bool) -> None:
    """Make a spreadsheet say that a K may be typed in this column, and refuse anything else."""
    rule = {
        "validate": "integer" if is_whole else "decimal",
        "criteria": "between",
        "minimum": 1 if is_whole else 0.001,
        "maximum": LARGEST_K,
        "input_message": sheet.words("formulas.type-k"),
        "error_message": sheet.words("formulas.bad-k"),
    }
    sheet.worksheet.data_validation(HEADING_ROW, column, sheet.height - 1, column, rule)
