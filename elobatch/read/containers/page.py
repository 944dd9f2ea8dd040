"""Saved web pages: headings, paragraphs and table rows, in the order of the page."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from elobatch.model import limits
from elobatch.model.findings import Refusal
from elobatch.model.grid import Grid
from elobatch.model.text import tidy
from elobatch.read.containers.text import TextFile

_LINES = ("h1", "h2", "h3", "h4", "p", "caption")
_PAGE = re.compile(r"\s*<.*<(!doctype html|html|table|body)|\s*<(!doctype html|html|table)", re.I | re.S)


def is_page(head: str) -> bool:
    return bool(_PAGE.match(head))


def read_grid(text: TextFile) -> Grid:
    if text.source.size() > limits.PAGE_BYTES:
        raise Refusal("too-large.page")
    with text.open() as file:
        source = file.read()
    if re.findall(r"<(/?)table\b", source, re.I)[-1:] == [""]:
        raise Refusal("damaged-file")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, no_network=True)
    root = etree.fromstring(source.encode(), parser)
    # Past its own limits the parser drops the rest of the page.
    if root is None or any(error.level_name == "FATAL" for error in parser.error_log):
        raise Refusal("damaged-file")
    etree.strip_elements(root, "script", "style", with_tail=False)
    for line_break in root.iter("br"):
        line_break.tail = " " + (line_break.tail or "")
    rows = list(_rows(root))
    # Above a wide table, a label and its value read better as one line than in two narrow columns.
    for number in range(next((number for number, row in enumerate(rows) if len(row) > 4), 0)):
        if len(rows[number]) == 2:
            rows[number] = [" : ".join(text.rstrip(":") for text in rows[number])]
    return Grid.from_rows(text.file, None, rows)


def _rows(root: Any) -> Iterator[list[str]]:
    title = next(root.iter("h1", "h2"), None)
    if title is not None:
        yield [_text(title)]
    spans: dict[int, tuple[int, str]] = {}
    table_rows, above_the_title = set(), title is not None
    for element in root.iter("tr", *_LINES):
        above_the_title &= element is not title
        if element is title or any(ancestor in table_rows for ancestor in element.iterancestors("tr")):
            continue
        if element.tag != "tr":
            # Above the title there are only menus and notices.
            if (line := _text(element)) and not above_the_title:
                yield [line[: limits.CELL_LENGTH]]
        elif not _is_page_furniture(element, above_the_title):
            table_rows.add(element)
            yield _cells(element, spans)


def _is_page_furniture(row: Any, above_the_title: bool) -> bool:
    """A row that frames other tables, a menu, or an empty one."""
    filled = [cell for cell in row.iterchildren("td", "th") if _text(cell)]
    if row.find(".//table//tr") is not None and any(len(_text(cell)) > 200 for cell in filled):
        return True
    return len(filled) < 3 and (
        above_the_title or not filled or any(True for _ in row.iter("a", "table", "input"))
    )


def _cells(row: Any, spans: dict[int, tuple[int, str]]) -> list[str]:
    """A cell that spans rows repeats in each; one that spans columns stands in the first."""
    cells: list[str] = []

    def fill_spanned() -> None:
        while len(cells) in spans:
            left, text = spans.pop(len(cells))
            if left > 1:
                spans[len(cells)] = left - 1, text
            cells.append(text)

    for cell in row.iterchildren("td", "th"):
        fill_spanned()
        text, height, width = _text(cell), _span(cell, "rowspan"), _span(cell, "colspan")
        if height > 1:
            spans |= {len(cells) + step: (height - 1, "" if step else text) for step in range(width)}
        cells += [text] + [""] * (width - 1)
        if len(cells) > 2 * limits.COLUMNS:
            raise Refusal("too-large.columns")
    fill_spanned()
    return cells


def _span(cell: Any, name: str) -> int:
    found = re.match(r"[0-9]{1,3}", cell.get(name, ""))
    return max(int(found[0]), 1) if found else 1


def _text(element: Any) -> str:
    return tidy("".join(element.itertext()))
