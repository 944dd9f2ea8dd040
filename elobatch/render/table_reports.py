"""How each table was read, in words."""

from collections.abc import Iterable, Iterator, Sequence

from elobatch.locales.words import Words
from elobatch.model.inputs.table_report import TableReport
from elobatch.model.problems.messages import say
from elobatch.render.terminal import wrapped

_MOST_LISTED = 20


def table_report_lines(reports: Iterable[TableReport], words: Words) -> Iterator[str]:
    """Yield terminal lines that say where each table is and how it was read."""
    for report in reports:
        yield from ("", f"{say(report.place, words)}:")
        yield from wrapped(f"  {sentence}" for sentence in _sentences(report, words))


def table_report_in_words(report: TableReport, words: Words) -> str:
    """Return a paragraph that says how one table was read."""
    return " ".join(_sentences(report, words))


def _sentences(report: TableReport, words: Words) -> Iterator[str]:
    """Yield sentences on a table's layout, its columns' roles, unused columns and skipped rows."""
    if not report.roles:
        yield words(f"account.{report.layout}")
        return
    yield words("account.read", layout=words(f"layout.{report.layout}"), count=report.rows)
    yield words("account.columns", columns="; ".join(map(" = ".join, report.columns)))
    if report.unused:
        yield words("account.unused", columns=_first_few(report.unused))
    if report.skipped:
        yield words("account.skipped", rows=_first_few(list(map(str, report.skipped[: _MOST_LISTED + 1]))))


def _first_few(items: Sequence[str]) -> str:
    """Join the first twenty items with commas, adding an ellipsis if there are more."""
    return ", ".join(list(items[:_MOST_LISTED]) + (["…"] if len(items) > _MOST_LISTED else []))
