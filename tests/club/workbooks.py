"""Three clubs' own workbooks, as untidy as real ones. Each function returns the club's own last ratings."""

import random
from datetime import date, timedelta

from xlsxwriter import Workbook

from elobatch.model import days

ROOKERY = {
    "Gita Hall": 1850,
    "Daniel Okoro": 1720,
    "Dan Whitlock": 1610,
    "Søren Brandt": 1990,
    "Maeve O'Rourke": 1560,
    "Priya Nandakumar": 1780,
    "Tobias Fenn": 1490,
    "Lucia Marchetti": 1665,
}
NICKNAMES = {
    "Gita Hall": "Gita",
    "Priya Nandakumar": "Priya N",
    "Tobias Fenn": "Tobais Fenn",
    "Daniel Okoro": "D. Okoro",
}
VISITOR = "Hugh Pemberton"


def _sheet(book, name, rows):
    """A tuple is a formula with its value."""
    sheet, day = book.add_worksheet(name), book.add_format({"num_format": "dd/mm/yyyy"})
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            if isinstance(value, tuple):
                sheet.write_formula(row, column, value[0], None, value[1])
            elif value != "":
                sheet.write(row, column, value, day if isinstance(value, date) else None)
    return sheet


def _play(ratings, chance, first, second, *, draws=True):
    """Returns the first side's score, and moves the ratings by the club's own formula, with K 24."""
    own, other = (sum(ratings[name] for name in side) / len(side) for side in (first, second))
    expected = 1 / (1 + 10 ** ((other - own) / 400))
    score = 0.5 if draws and chance.random() < 0.15 else int(chance.random() < expected)
    for name in (*first, *second):
        ratings[name] += 24 * (score - expected) * (1 if name in first else -1)
    return score


def _ranked(ratings):
    return sorted(((name, round(each)) for name, each in ratings.items()), key=lambda each: -each[1])


def rookery(path="Rookery.xlsx", nights=36, newcomer=None, slip=None):
    """Three seasons with a sheet for each night, nicknames, a visitor, and two summaries."""
    chance, ratings, played = random.Random(1), ROOKERY | {VISITOR: 1500}, {}
    for night in range(nights):
        day, rows = date(2022, 9, 15) + timedelta(28 * night), []
        present = chance.sample([*ROOKERY, *[VISITOR] * (night % 9 == 4)], 8)
        for board, pair in enumerate(zip(present[::2], present[1::2], strict=True), 1):
            score = _play(ratings, chance, pair[:1], pair[1:])
            white, black = (NICKNAMES.get(each, each) if chance.random() < 0.2 else each for each in pair)
            rows.append(
                [board, white, black, {1: "1-0", 0.5: "½-½", 0: "0-1"}[score], ('=IF(D4="1-0",1,0)', score)]
            )
        rows[0][3] = slip if slip and night == 2 else rows[0][3]
        title = [f"Club night, {day.day} {day:%B %Y}"]
        played[f"{day.day} {day:%b %y}"] = [
            title,
            [],
            ["Bd", "White", "Black", "Result", "Pts"],
            *rows,
            [],
            ["Tea: Maeve"],
        ]
    last = {name: round(ratings[name]) for name in ROOKERY}
    with Workbook(path) as book:
        ranking = [
            [(f"=RANK(C{at + 2},C:C)", at), name, ("=Members!F2", each)]
            for at, (name, each) in enumerate(_ranked(last), 1)
        ]
        _sheet(book, "Ladder", [["Rookery ladder"], ["Pos", "Player", "Rating"], *ranking])
        members = [
            [name, "555 0100", 1970 + at, date(2015, 9, 1), start, ("=E2", last[name])]
            for at, (name, start) in enumerate(ROOKERY.items())
        ]
        members += [[newcomer, "", 1999, "", 2010, ("=E2", 2010)]] if newcomer else []
        _sheet(
            book, "Members", [["Name", "Phone", "Born", "Joined", "Start rating", "Current rating"], *members]
        )
        for name, rows in played.items():
            _sheet(book, name, rows)
        _sheet(book, "Notes", [["Subs are due in September."], ["K factor", 24]])
    return last


def padel(path="Liga.xlsx"):
    """Doubles with a sheet for each season, names in two columns, and ratings by month."""
    names = [
        "Irene Valdrino",
        "Hugo Ferrandel",
        "Nerea Aldabrán",
        "Óscar Peñalur",
        "Vera Quiñobre",
        "Mateo Zubeldi",
    ]
    chance, ratings, seasons, months = random.Random(2), dict.fromkeys(names, 1000), {}, {}
    for week in range(60):
        day, four = date(2023, 1, 14) + timedelta(14 * week), chance.sample(names, 4)
        sets = ["6-3", "6-4"] if _play(ratings, chance, four[:2], four[2:], draws=False) else ["4-6", "2-6"]
        written = [each.split()[0] if week % 3 else each for each in four]
        seasons.setdefault(f"Temporada {day.year}", []).append([day, *written, *sets, ("=1", "ok")])
        months[day.replace(day=1)] = {name: round(each) for name, each in ratings.items()}
    with Workbook(path) as book:
        _sheet(
            book, "Socios", [["Nombre", "Apellidos", "Teléfono"], *([*each.split(), "600"] for each in names)]
        )
        for name, rows in seasons.items():
            headings = [
                "Fecha",
                "Jugador 1",
                "Jugador 2",
                "Jugador 3",
                "Jugador 4",
                "Set 1",
                "Set 2",
                "Revisado",
            ]
            _sheet(book, name, [[name], headings, *rows])
        _sheet(
            book,
            "Evolución",
            [["Jugador", *months], *([name, *(each[name] for each in months.values())] for name in names)],
        )
        table = [[at, name, ("=1", each), ("=1", 40)] for at, (name, each) in enumerate(_ranked(ratings), 1)]
        _sheet(book, "Clasificación", [["Pos", "Jugador", "Elo actual", "PJ"], *table])
    return dict(_ranked(ratings))


def springer(path="Vereinsturnier.xlsx"):
    """One log up to this month, in the club's own words, and only today's ratings, on the members' sheet."""
    ratings = {
        "Jörg Ahlfeld": 1900,
        "Uta Brenneis": 1750,
        "Kai Drossel": 1600,
        "Kai Eschwege": 1680,
        "Ilka Fahrun": 1820,
    }
    chance, rows, words = random.Random(3), [], {1: "Weiß siegt", 0.5: "remis", 0: "Schwarz siegt"}
    for week in range(40, -1, -1):
        day = days.today().replace(day=1) - timedelta(7 * week)
        for _ in range(2):
            pair = chance.sample(list(ratings), 2)
            rows.append([day, *pair, words[_play(ratings, chance, pair[:1], pair[1:])]])
    rows[3][3] = "kampflos abgesagt?"
    rows[5][1:3] = ["Kai", "Ilka Fahrun"]
    with Workbook(path) as book:
        _sheet(book, "Partien", [["Datum", "Weiß", "Schwarz", "Ergebnis"], *rows])
        members = [[at, name, ("=1", each)] for at, (name, each) in enumerate(_ranked(ratings), 1)]
        _sheet(
            book, "Mitglieder", [["Nr.", "Name", "Elo"], *members, ["", "Schnitt", ("=AVERAGE(C2:C6)", 1750)]]
        )
        _sheet(book, "Alt", [["Datum", "Weiß", "Schwarz", "Ergebnis"], *rows[:3]]).hide()
    return dict(_ranked(ratings))
