"""How each table was read, in words."""

from collections.abc import Iterable, Iterator

from elobatch.locales.words import Words
from elobatch.model.inputs.table_report import TableReport
from elobatch.model.problems.messages import say
from elobatch.render.terminal import wrapped

_LISTED = 20


def account_lines(accounts: Iterable[TableReport], words: Words) -> Iterator[str]:
    for account in accounts:
        yield from ("", f"{say(account.place, words)}:")
        yield from wrapped(f"  {sentence}" for sentence in _sentences(account, words))


def account_in_words(account: TableReport, words: Words) -> str:
    return " ".join(_sentences(account, words))


def _sentences(account: TableReport, words: Words) -> Iterator[str]:
    yield words("account.read", layout=words(f"layout.{account.layout}"), count=account.rows)
    yield words("account.columns", columns="; ".join(map(" = ".join, account.columns)))
    if account.unused:
        yield words("account.unused", columns=_first_few(account.unused))
    if account.skipped:
        yield words("account.skipped", rows=_first_few(list(map(str, account.skipped[: _LISTED + 1]))))


def _first_few(items: list[str]) -> str:
    return ", ".join(items[:_LISTED] + (["…"] if len(items) > _LISTED else []))
