"""Saved web pages: headings, paragraphs and table rows, in the order of the page."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from lxml import etree

from elobatch.model.inputs import limits
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Refusal
from elobatch.model.text import tidy
from elobatch.read import vocabulary
from elobatch.read.containers.aligned import split_aligned, with_figures_aligned
from elobatch.read.containers.encodings import WESTERN, is_text_encoding
from elobatch.read.containers.text import TextFile
from elobatch.read.values.pairing_text import is_a_whole_game

_LINE_TAGS = ("h1", "h2", "h3", "h4", "h5", "p", "caption")
_BREAK = "\u2028"
_BLOCK_TAGS = ("div", "p", "li", "td", "th")
_WESTERN_IN_BROWSERS = ("iso-8859-1", "latin1", "us-ascii", "ascii")
_PAGE = re.compile(
    r"\s*<.*<(!doctype html|html|table|body|pre)|\s*<(!doctype html|html|pre)|(.*\n)?\s*<table[\s>]",
    re.I | re.S,
)
_MARK_OF_CLASS = {"cw": "w", "cb": "b", "cf": "f"}
"""Vega gives an opponent's colour, or a forfeit, only as a class."""


_STRUCK = etree.XPath(
    "descendant::s | descendant::strike | descendant::del"
    " | (parent::tr | descendant-or-self::*)[contains(@style, 'line-through')]"
)
_BOLD = etree.XPath("descendant::b | descendant::strong | descendant-or-self::*[contains(@style, 'bold')]")


class _Bold(str):
    """The text of a cell in bold type."""


class _Struck(str):
    """The text of a cell that is struck through."""


class _Repeated(str):
    """The text of a cell that spans rows, in any but the first."""


def is_page(head: str) -> bool:
    """True if the start of a text file looks like HTML."""
    return bool(_PAGE.match(head))


def declared_encoding(start: bytes) -> str | None:
    """Return the code page that a page's meta element names, or None if it names none that is known."""
    root = etree.fromstring(start, etree.HTMLParser(encoding="iso-8859-1", no_network=True))
    for meta in () if root is None else root.iter("meta"):
        label = meta.get("charset") or meta.get("content", "").lower().partition("charset=")[2]
        label = label.strip().lower().removeprefix("x-")
        if label and is_text_encoding(label) and not label.startswith("utf"):
            return WESTERN if label in _WESTERN_IN_BROWSERS else label
    return None


def read_grid(text: TextFile) -> Grid:
    """Read a web page's headings, paragraphs and table rows as one grid. Refuse a huge or cut-off page."""
    if text.source.size() > limits.PAGE_BYTES:
        raise Refusal("too-large.page")
    with text.open() as file:
        source = file.read()
    if source.count("<") + source.count("\n") > limits.PAGE_PARTS:
        raise Refusal("too-large.page")
    if re.findall(r"<(/?)table\b", source, re.I)[-1:] == [""]:
        raise Refusal("damaged-file")
    if not source.lstrip().startswith("<"):  # Markdown
        source = re.sub(r"^#+ (.*)", r"<h2>\1</h2>", source, flags=re.M)
        source = re.sub(r"^[*+-] (.*)", lambda item: f"<p>{item[1].replace('*', '')}</p>", source, flags=re.M)
    source = re.sub(r"(</tr>\s*)(?=<t[dh]\b)", r"\1<tr>", source, flags=re.I)  # Browsers forgive its lack.
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, no_network=True)
    root = etree.fromstring(source.encode(), parser)
    # Past its own limits the parser drops the rest of the page.
    if root is None or any(error.level_name == "FATAL" for error in parser.error_log):
        raise Refusal("damaged-file")
    etree.strip_elements(root, "script", "style", with_tail=False)
    _separate_words(root)
    if _lists_games(root):
        raise Refusal("unsupported-file.page-list")
    rows = list(with_figures_aligned(list(_rows(root))))
    # Above a wide table, a label and its value read better as one line than in two narrow columns.
    for number in range(next((number for number, row in enumerate(rows) if len(row) > 4), 0)):
        if len(rows[number]) == 2:
            rows[number] = [" : ".join(text.rstrip(":") for text in rows[number])]
    struck, bold, repeated = (_cells_of_type(kind, rows) for kind in (_Struck, _Bold, _Repeated))
    return Grid.from_rows(text.file, None, rows, struck=struck, bold=bold, repeated=repeated)


def _cells_of_type(kind: type[str], rows: list[list[str]]) -> set[tuple[int, int]]:
    """Return the (row, column) of each filled cell whose text is an instance of `kind`."""
    cells = ((number, column, text) for number, row in enumerate(rows) for column, text in enumerate(row))
    return {(number, column) for number, column, text in cells if text and isinstance(text, kind)}


def _separate_words(root: Any) -> None:
    """Put separators at line breaks and around blocks, in place, so that their texts do not run together.

    A bare number also gets the letter for the colour or forfeit that its class stands for.
    """
    for line_break in root.iter("br"):
        line_break.tail = _BREAK + (line_break.tail or "")
    for raised in root.iter("sup"):  # A footnote's number is no digit of a score, but 1/2 may be set so.
        if (raised.text or "").isdigit() and not (raised.tail or "").startswith(("/", "\N{FRACTION SLASH}")):
            raised.text = f"({raised.text})"
    for block in root.iter(*_BLOCK_TAGS):
        text = block.text or ""
        if text.strip().isdigit():
            text = text.strip() + _MARK_OF_CLASS.get(block.get("class"), "")
        block.text, block.tail = f" {text}", f" {block.tail or ''}"


def _rows(root: Any) -> Iterator[list[str]]:
    """Yield the page's title, then its lines of text and table rows in order, skipping menus and frames."""
    title = next(root.iter("h1", "h2"), None)
    heading = next(root.iter(*_LINE_TAGS[:5]), None)
    # Vega's newer pages name their event only in the window's title.
    if heading is not None and vocabulary.opens_with("labels.noise", _element_text(heading)):
        yield from ([_element_text(each)] for each in root.findall("head/title"))
    if title is not None:
        yield [_element_text(title)]
    spans: dict[int, tuple[int, str]] = {}
    table_rows, above_the_title = set(), title is not None
    for element in root.iter("tr", "pre", *_LINE_TAGS):
        above_the_title &= element is not title
        if element is title or any(ancestor in table_rows for ancestor in element.iterancestors("tr")):
            continue
        if element.tag == "pre":
            yield from _text_table(_lines_of_a_run(element))
        elif element.tag != "tr":
            # Above the title there are only menus and notices.
            lines = [] if above_the_title else filter(None, _lines_of(element))
            yield from ([line[: limits.CELL_LENGTH]] for line in lines)
        elif not _is_page_furniture(element, above_the_title):
            table_rows.add(element)
            cells = _row_cells(element, spans)
            is_title = not any(cells[1:]) and element.find(".//br") is not None
            yield from [[line] for line in _lines_of(element)] if is_title else [cells]


def _lists_games(root: Any) -> bool:
    """True if a page with no table has games in a list, which cannot be told from its menus and headlines."""
    if next(root.iter("table", "pre"), None) is not None:
        return False
    items = root.xpath("//li[not(.//li or .//p or ancestor::nav or ancestor::aside or ancestor::footer)]")
    return sum(is_a_whole_game(line) for item in items for line in _lines_of(item)) > 1


def _lines_of(element: Any) -> list[str]:
    return list(map(tidy, "".join(element.itertext()).split(_BREAK)))


def _lines_of_a_run(first: Any) -> list[str]:
    """Return the lines of a `pre` and of those right after it, or none if it is one of the latter.

    Word gives each line its own.
    """

    def is_one_line(element: Any) -> bool:
        is_a_pre = element is not None and element.tag == "pre"
        return is_a_pre and len("".join(element.itertext()).strip().splitlines()) < 2

    if not is_one_line(first):
        return "".join(first.itertext()).splitlines()
    run = [] if is_one_line(first.getprevious()) else [first, *takewhile(is_one_line, first.itersiblings())]
    return ["".join(each.itertext()).strip("\r\n") for each in run]


def _text_table(lines: list[str]) -> list[list[str]]:
    """Return the rows of a table in plain text, whose columns are parted by bars or by spaces."""
    worded = [line for line in lines if any(map(str.isalnum, line))]
    if 2 * sum(line.count("|") > 2 for line in worded) <= len(worded):
        return split_aligned(lines)
    return [line.split("|") if any(map(str.isalnum, line)) else [] for line in lines]


def _is_page_furniture(row: Any, above_the_title: bool) -> bool:
    """True if a table row is no data: it frames other tables, is a menu, or is empty."""
    filled = [cell for cell in row.iterchildren("td", "th") if _element_text(cell)]
    frames = [cell for cell in filled if len(cell.findall(".//tr")) > 1 or cell.find(".//pre") is not None]
    if frames and len(filled) - len(frames) < 3:
        return True
    has_links = any(True for _ in row.iter("a", "table", "input"))
    return len(filled) < 3 and (above_the_title or not filled or has_links)


def _row_cells(row: Any, spans: dict[int, tuple[int, str]]) -> list[str]:
    """Return a table row's texts, and update `spans`, the cells that reach down into later rows.

    A cell that spans rows repeats in each; one that spans columns stands in the first.
    """
    cells: list[str] = []

    def fill_spanned() -> None:
        while len(cells) in spans:
            left, text = spans.pop(len(cells))
            if left > 1:
                spans[len(cells)] = left - 1, text
            cells.append(_Repeated(text))

    for cell in row.iterchildren("td", "th"):
        fill_spanned()
        text, height, width = _element_text(cell), _span(cell, "rowspan"), _span(cell, "colspan")
        if height > 1:
            spans |= {len(cells) + step: (height - 1, "" if step else text) for step in range(width)}
        kind = _Struck if _STRUCK(cell) else _Bold if _BOLD(cell) else str
        cells += [kind(text)] + [""] * (width - 1)
        if len(cells) > 2 * limits.COLUMNS:
            raise Refusal("too-large.columns")
    fill_spanned()
    return cells


def _span(cell: Any, name: str) -> int:
    """Return a cell's `rowspan` or `colspan`, which is at least 1."""
    found = re.match(r"[0-9]{1,3}", cell.get(name, ""))
    return max(int(found[0]), 1) if found else 1


def _element_text(element: Any) -> str:
    """Return an element's text. A nested table is a pop-up and is left out, unless there is no other text."""
    if not len(element):
        return tidy(element.text or "")
    if element.find(".//table") is not None and (outer_text := tidy("".join(_texts_outside_tables(element)))):
        return outer_text
    return tidy("".join(element.itertext()))


def _texts_outside_tables(element: Any) -> Iterator[str]:
    """Yield the pieces of an element's text that are not inside a nested table."""
    yield element.text or ""
    for child in element:
        yield from () if child.tag == "table" else _texts_outside_tables(child)
        yield child.tail or ""
