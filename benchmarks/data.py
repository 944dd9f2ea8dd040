"""Seeded input files of any size, with invented players."""

import csv
import random
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

_SYLLABLES = [consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou"]
_RESULTS = ("0-1", "1/2-1/2", "1-0")
_LIST_HEADING = (
    f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA "
    "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
)


_TITLES = {2520: "GM", 2420: "IM", 2320: "FM", 0: ""}
_FEDERATIONS = ("ESP", "ESP", "ESP", "FRA", "GER", "IND", "POR")


class Player(NamedTuple):
    name: str
    rating: int


def names(seed: int) -> Iterator[str]:
    chance, seen = random.Random(seed), set()
    while True:
        surname, given = ("".join(chance.choices(_SYLLABLES, k=length)).title() for length in (4, 3))
        if (name := f"{surname}, {given}") not in seen:
            seen.add(name)
            yield name


def field(size: int, chance: random.Random, lowest: int = 1450) -> list[Player]:
    return [Player(name, chance.randint(lowest, 2650)) for name in islice(names(0), size)]


def half_points(white: Player, black: Player, chance: random.Random) -> int:
    luck = white.rating - black.rating + chance.gauss(0, 280)
    return (luck > -90) + (luck > 90)


def pairings(players: int, chance: random.Random) -> Iterator[tuple[int, int]]:
    order = chance.sample(range(players), players)
    return zip(order[::2], order[1::2], strict=True)


def swiss_workbook(path: Path, size: int, length: int = 9, lowest: int = 1450, titled: bool = False) -> None:
    """As chess-results exports it."""
    chance = random.Random(size)
    players = field(size, chance, lowest)
    rounds: list[list[str]] = [[] for _ in players]
    points = [0.0] * size
    for _ in range(length):
        for white, black in pairings(size, chance):
            score = half_points(players[white], players[black], chance)
            for own, other, colour, scored in ((white, black, "w", score), (black, white, "b", 2 - score)):
                rounds[own].append(f"{other + 1}{colour}{'0½1'[scored]}")
                points[own] += scored / 2
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Sheet1")
    for line in ("Benchmark Open", "Date : 2026/03/07 to 2026/03/15", "Federation : ESP"):
        sheet.append([line])
    about = ["FED", "Title", "Sex"] if titled else ["FED"]
    sheet.append(["No.", "Name", "Rtg", *about, *(f"{number + 1}.Rd" for number in range(length)), "Pts."])
    for number, player in enumerate(players):
        title = next(title for level, title in _TITLES.items() if player.rating >= level)
        facts = [chance.choice(_FEDERATIONS), title, chance.choice("mmmw")] if titled else ["ESP"]
        sheet.append([number + 1, *player, *facts, *rounds[number], points[number]])
    workbook.save(path)


def titled_workbook(path: Path, size: int) -> None:
    swiss_workbook(path, size, titled=True)


def masters_workbook(path: Path, length: int) -> None:
    """So strong a field that most results need a search for games to ignore."""
    swiss_workbook(path, 300, length, lowest=2200, titled=True)


def federation_month(path: Path, games: int) -> None:
    """Events of 100 players and 5 rounds. There is a player for every 5 games, and each enters two events."""
    chance = random.Random(games)
    players = field(games // 5, chance)

    def rows() -> Iterator[tuple[object, ...]]:
        for day in ("2026-03-07", "2026-03-21"):
            chance.shuffle(players)
            for start in range(0, len(players), 100):
                for _ in range(5):
                    for seats in pairings(100, chance):
                        white, black = (players[start + seat] for seat in seats)
                        yield (
                            f"Open {start // 100} of {day}",
                            day,
                            *white,
                            *black,
                            _RESULTS[half_points(white, black, chance)],
                        )

    _write_csv(path, ("Event", "Date", "White", "White rating", "Black", "Black rating", "Result"), rows())


def fide_list(path: Path, size: int) -> None:
    """The combined list, zipped. Its first names are those of `field`."""
    chance = random.Random(size)
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("players_list_foa.txt", "w") as file,
    ):
        file.write(f"{_LIST_HEADING}\r\n".encode())
        for number, name in enumerate(islice(names(0), size), 100_000):
            figures = "".join(f"{chance.randint(1400, 2399):<6}0   20 " for _ in range(3))
            file.write(
                f"{number:<15}{name:61}{'ESP M':37}{figures}{chance.randint(1950, 2015):<10}\r\n".encode()
            )


def club(folder: Path, months: int) -> None:
    """200 members, and a file of 300 games for each month from January 2016."""
    chance = random.Random(months)
    players = field(200, chance)
    (folder / "results").mkdir(parents=True)
    (folder / "club.toml").write_text("format = 1\n")
    _write_csv(folder / "members.csv", ("Name", "Rating"), players)
    for number in range(months):
        month = f"{2016 + number // 12}-{number % 12 + 1:02}"
        rows = [
            (
                f"{month}-{day:02}",
                players[white].name,
                players[black].name,
                _RESULTS[half_points(players[white], players[black], chance)],
            )
            for day in (5, 12, 19)
            for white, black in pairings(200, chance)
        ]
        _write_csv(folder / "results" / f"{month}.csv", ("Date", "White", "Black", "Result"), rows)


def _write_csv(path: Path, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([headings, *rows])
