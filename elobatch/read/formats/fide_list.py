"""FIDE's monthly download, streamed: of 1.9 million rows only those that may be wanted are parsed."""

import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePath
from typing import IO
from xml.etree import ElementTree

import numpy as np

from elobatch.model.choices import POOLS, Pool
from elobatch.model.frames import Array
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Place, Refusal
from elobatch.model.text import tidy
from elobatch.read import vocabulary

_BLOCK = 1024 * 1024
_NAME_WIDTH = 64
_MAX_LINE_WIDTH = 250
_TEXT_COLUMNS = {Pool.STANDARD: ("srtng", "sk"), Pool.RAPID: ("rrtng", "rk"), Pool.BLITZ: ("brtng", "bk")}
_XML_TAGS = {pool: (f"{pool}_rating", f"{pool}_k") for pool in Pool} | {Pool.STANDARD: ("rating", "k")}
_XML_PLAYER = re.compile(rb"<fideid>\s*(\d*)\s*</fideid>\s*<name>([^<]*)")


@dataclass(frozen=True)
class FideEntry:
    """One player's row in FIDE's rating list."""

    fide_id: str
    name: str
    federation: str
    birth_year: int
    ratings: dict[Pool, int]
    """For each pool that the list covers; 0 is unrated."""
    k: dict[Pool, int]
    sex: str = ""
    title: str = ""
    woman_title: str = ""


@dataclass(frozen=True)
class FideList:
    """What was read from one file of FIDE's rating list."""

    file: str
    entries: list[FideEntry]
    """Those that passed the sieve."""
    pools: Collection[Pool]
    pool_assumed: bool
    month: str | None
    """As `2026-03`, if the heading or the file's name says."""


class Sieve:
    """A quick filter that passes rows with a wanted ID, or with the letters of a wanted name in any order.

    Of `Soto Ruiz, Ada` it also tries `Soto, Ada`.
    """

    def __init__(self, ids: Collection[str], squashed_names: Collection[str]) -> None:
        weights = np.zeros(256, np.uint32)
        letters = np.frombuffer(b"abcdefghijklmnopqrstuvwxyz0123456789", np.uint8)
        weights[letters] = np.random.default_rng(0).integers(1, 2**32, len(letters), np.uint32)
        weights[ord("A") : ord("Z") + 1] = weights[ord("a") : ord("z") + 1]
        # One lookup covers two characters.
        self._pairs = (weights[:, None] + weights).ravel()
        self._ids = np.sort(np.array([each.encode() for each in ids] + [b"-"]))
        names = np.array([each.encode() for each in squashed_names] + [b"-"], f"S{_NAME_WIDTH}")
        self._names = np.sort(self._letter_hashes(_as_bytes(names)))

    def passes(self, ids: Array, names: Array) -> Array:
        """Return the indices of the rows whose ID or name may be wanted.

        `names` has a row of bytes for each name. One that is not plain ASCII always passes.
        """
        padded = np.zeros((len(names), _NAME_WIDTH), np.uint8)
        padded[:, : names.shape[1]] = names[:, :_NAME_WIDTH]
        accented = (np.bitwise_or.reduce(padded.view(np.uint64), axis=1) & np.uint64(0x8080808080808080)) != 0
        space, comma = ((padded == ord(mark)).argmax(axis=1) for mark in " ,")
        double, position = np.flatnonzero(space < comma), np.arange(_NAME_WIDTH)
        shortened = padded[double] * ((position < space[double, None]) | (position > comma[double, None]))
        by_name = _is_in_sorted(self._letter_hashes(padded), self._names)
        wanted = accented | by_name | _is_in_sorted(ids, self._ids)
        wanted[double] |= _is_in_sorted(self._letter_hashes(shortened), self._names)
        return np.flatnonzero(wanted)

    def _letter_hashes(self, names: Array) -> Array:
        """Return a hash of each name's letters and digits that ignores their order and case."""
        sums: Array = self._pairs.take(names.view(np.uint16)).sum(axis=1, dtype=np.uint32)
        return sums


def _as_bytes(texts: Array) -> Array:
    """View an array of fixed-width byte strings as a matrix with a row of bytes for each."""
    return texts.view(np.uint8).reshape(len(texts), -1)


def _is_in_sorted(values: Array, wanted: Array) -> Array:
    """Return a mask of the `values` that occur in the sorted array `wanted`."""
    found: Array = wanted.take(np.searchsorted(wanted, values), mode="clip") == values
    return found


def read_fide_list(source: Source, sieve: Sieve) -> FideList:
    """Read FIDE's rating list, as text or XML and zipped or not, keeping the entries that pass `sieve`."""
    try:
        with _open_list(source) as (name, file):
            names = f"{PurePath(source.name).name} {name}"
            named = vocabulary.pool_named_in(names)
            first_line = file.readline(_BLOCK).removeprefix(b"\xef\xbb\xbf")
            read = _read_xml if first_line.lstrip().startswith(b"<") else _read_text_list
            entries = list(read(file, first_line, sieve, named or Pool.STANDARD))
    except (zipfile.BadZipFile, zlib.error, EOFError, ElementTree.ParseError, NotImplementedError):
        raise Refusal("damaged-file") from None
    pools = entries[0].ratings.keys() if entries else [named] if named else POOLS
    month = _month_in(f"{first_line[:_MAX_LINE_WIDTH].decode('latin-1')} {names}")
    return FideList(source.name, entries, pools, named is None and len(pools) == 1, month)


def _month_in(text: str) -> str | None:
    """Return the month, as `2026-12`, from `DEC26` in a heading or `standard_dec26frl.zip`, or None."""
    for word, year in re.findall(r"(?<![a-z])([a-z]{3})([0-9]{2})(?![0-9])", text.lower()):
        if month := vocabulary.month_number(word):
            return f"20{year}-{month:02}"
    return None


@contextmanager
def _open_list(source: Source) -> Iterator[tuple[str, IO[bytes]]]:
    """Yield the list's file name and byte stream. In a zip file it is the largest .txt or .xml member."""
    with source.open() as file:
        zipped = file.read(2) == b"PK"
        file.seek(0)
        if not zipped:
            yield PurePath(source.name).name, file
            return
        with zipfile.ZipFile(file) as archive:
            members = [each for each in archive.infolist() if each.filename[-4:].lower() in (".txt", ".xml")]
            if not members:
                raise Refusal("not-a-fide-list")
            member = max(members, key=lambda each: each.file_size)
            if member.flag_bits & 1:
                raise Refusal("encrypted-file")
            with archive.open(member) as packed:
                yield member.filename, packed


def _record_blocks(file: IO[bytes], start: bytes, separator: bytes) -> Iterator[list[bytes]]:
    """Yield the file's records, split at `separator`, many at a time.

    `start` is what was read already. The last block is only what follows the last separator.
    """
    rest = start
    while True:
        chunk = file.read(_BLOCK)
        *records, rest = (rest + chunk).split(separator)
        if len(rest) > 2 * _BLOCK:
            raise Refusal("not-a-fide-list")
        if records:
            yield records
        if not chunk:
            yield [rest]
            return


def _read_text_list(file: IO[bytes], heading: bytes, sieve: Sieve, pool: Pool) -> Iterator[FideEntry]:
    """Yield the entries of the fixed-width list that pass `sieve`. A list with one rating is of `pool`."""
    titles = re.finditer(r"ID ?Number|\S+", heading.decode("latin-1"), re.I)
    starts = {title[0].lower(): title.start() for title in titles}
    month = next((word for word in starts if re.fullmatch(r"[a-z]{3}[0-9]{2}", word)), None)
    columns = {pool: (month, "k")} if month else _TEXT_COLUMNS
    in_order = ("name", "fed", "otit", *(rating for rating, _ in columns.values()), "b-day")
    edges = [0, *(starts.get(word, 0) for word in in_order), _MAX_LINE_WIDTH]
    if any(left >= right for left, right in pairwise(edges)):
        raise Refusal("not-a-fide-list")
    last, count = b"", 1
    for lines in _record_blocks(file, b"", b"\n"):
        table = _as_bytes(np.array(lines, f"S{starts['fed']}"))
        ids = np.strings.strip(table[:, : starts["name"]].copy().view(f"S{starts['name']}").ravel())
        for index in sieve.passes(ids, table[:, starts["name"] :]).tolist():
            if ids[index].isdigit():
                yield _text_entry(lines[index], starts, columns)
        last, count = lines[-1], count + len(lines)
    if last.strip() and len(last) < starts["b-day"] + 4:
        raise Refusal("damaged-file", Place(line=count))


def _text_entry(raw: bytes, starts: dict[str, int], columns: dict[Pool, tuple[str, str]]) -> FideEntry:
    """Parse one line of the fixed-width list. `starts` gives the offset of each heading."""
    # Decoding byte for byte keeps the columns in place, however the accents were padded.
    line = raw.decode("latin-1")
    if not raw.isascii() and not re.match(r"[A-Z]{3} ", line[starts["fed"] :]):
        line = raw.decode("utf-8", "replace")
    name = line[starts["name"] : starts["fed"]]
    with suppress(UnicodeError):
        name = name.encode("latin-1").decode()
    after = min(start for start in starts.values() if start > starts["otit"])
    # Many other titles push the rest to the right, and then touch the arena title.
    titles = re.sub(r"A[GIFC]M$", "", line[starts["otit"] :].partition(" ")[0])
    shift = max(0, starts["otit"] + len(titles) - after)
    figures = {
        min(starts, key=lambda word: abs(starts[word] - after - found.start())): int(found[0])
        for found in re.finditer(r"[0-9]{1,4}", line[after + shift :])
    }
    return FideEntry(
        line[: starts["name"]].strip().lstrip("0"),
        tidy(name),
        line[starts["fed"] : starts["fed"] + 3].strip(),
        figures.get("b-day", 0),
        {pool: figures.get(rating, 0) for pool, (rating, _) in columns.items()},
        {pool: figures.get(k, 0) for pool, (_, k) in columns.items()},
        *(line[starts[word] :][:3].strip() if word in starts else "" for word in ("sex", "tit", "wtit")),
    )


def _read_xml(file: IO[bytes], start: bytes, sieve: Sieve, pool: Pool) -> Iterator[FideEntry]:
    """Yield the entries of the XML list that pass `sieve`. A list with one rating is of `pool`."""
    records: list[bytes] = []
    for number, records in enumerate(_record_blocks(file, start, b"</player>")):
        if number == 0 and b"<playerslist" not in records[0]:
            raise Refusal("not-a-fide-list")
        # A record that the quick look cannot read gets an accent, so that it passes.
        heads = [found.groups() if found else (b"", b"\xff") for found in map(_XML_PLAYER.search, records)]
        names = np.array([name.replace(b"&", b"\xff") for _, name in heads], f"S{_NAME_WIDTH}")
        for index in sieve.passes(np.array([fide_id for fide_id, _ in heads]), _as_bytes(names)).tolist():
            _, opening, fields = records[index].rpartition(b"<player>")
            if opening:
                yield _xml_entry(ElementTree.fromstring(opening + fields + b"</player>"), pool)
    if b"</playerslist>" not in records[-1]:
        raise Refusal("damaged-file")


def _xml_entry(player: ElementTree.Element, pool: Pool) -> FideEntry:
    """Parse one `<player>` element. If it has only one rating, that is of `pool`."""

    def figure(tag: str) -> int:
        found = re.match(r"\s*([0-9]{1,4})", player.findtext(tag, ""))
        return int(found[1]) if found else 0

    tags = _XML_TAGS if player.find("rapid_rating") is not None else {pool: _XML_TAGS[Pool.STANDARD]}
    return FideEntry(
        player.findtext("fideid", "").strip().lstrip("0"),
        tidy(player.findtext("name", "")),
        player.findtext("country", "").strip(),
        figure("birthday"),
        {each: figure(rating) for each, (rating, _) in tags.items()},
        {each: figure(k) for each, (_, k) in tags.items()},
        *(player.findtext(tag, "").strip() for tag in ("sex", "title", "w_title")),
    )
