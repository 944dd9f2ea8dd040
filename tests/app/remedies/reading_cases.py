"""Problems in reading a file on the Rate screen."""

from datetime import datetime

from openpyxl import load_workbook
from openpyxl.styles import Font

from tests.app.remedies.case import ANSWER, IN_TWO_SPELLINGS, REPORTS, Case, put, to, upload
from tests.identity.test_fide_list import COMBINED, EVENT
from tests.read.test_easily_misread import doubled
from tests.support import LIST_HEADING, SWISS, run, write_workbook

GAME = "2026-03-07,Ana Torvel,1800,Bo Lind,1800,1-0\n"
GAMES = LIST_HEADING + GAME
DATED_SWISS = "Date: 2026-03-07\n" + SWISS
GRID = "No.,Name,Rtg,1,2,3\n1,Ada,1800,*,½,1\n2,Bo,1800,½,*,0\n3,Cy,1800,0,1,*\n"
SOUND_FILE = upload("sound.csv", GAMES)
FIDE_LIST = upload("players_list.txt", COMBINED)
TWO_SHEETS = {"Games": GAMES, "Old": GAMES.replace("Bo Lind", "Cy")}
UNRECOGNISED = "Uno,Otro,Fin\nAda Soto,Bo Vidal,hurrah"
NAMING_THE_COLUMNS = [
    {"column": "Uno", "role": "white"},
    {"column": "Otro", "role": "black"},
    {"column": "Fin", "role": "result"},
]
HEADING_THE_COLUMNS = {"A1": "White", "B1": "Black", "C1": "Result", "C2": "1-0"}
ADA, BO = (f"001 {n:4}      {name:33} 1800{'':39}" for n, name in ((1, "Ada"), (2, "Bo")))
"""A TRF's lines, up to their first round."""
PAIR = f"{ADA}   2 w 1\n{BO}   1 b 0\n"
ELO = [("/settings", {"system": "elo"})]


def rate(key, table, /, *, name="t.csv", beside=None, given=(), tab="Check and mend", **uses):
    return Case(key, {name: table, **(beside or {})}, uses, given=given, tab=tab)


def settings(**fields):
    return [("/settings", fields)]


def with_column(heading, value):
    return f"{LIST_HEADING.strip()},{heading}\n{GAME.strip()},{value}\n"


def players(table, name="players.csv"):
    return [("/files/add/players", upload(name, table))]


def pgn(*games):
    """Each game is Black's name, the result and the moves."""
    tags = '[Event "Cup"]\n[Date "2026.03.07"]\n[White "Ana"]\n[Black "{0}"]\n[Result "{1}"]\n'
    ratings = '[WhiteElo "1800"]\n[BlackElo "1800"]\n\n{2} {1}\n\n'
    return "".join((tags + ratings).format(*each) for each in games)


def struck_through(path):
    write_workbook(path, Games=GAMES + GAME.replace("Bo Lind", "Cy"))
    book = load_workbook(path)
    book.active["F2"].font = Font(strike=True)
    book.save(path)


def rated_workbook(path):
    run("rate -o", path.with_name("rated.xlsx"), put("earlier.csv", GAMES))
    path.with_name("rated.xlsx").replace(path)


ENCRYPTED = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600) + "EncryptedPackage".encode("utf-16-le")
HALF_CONVERTED = [
    ["Date", "Home", "Away", "Result"],
    [datetime(2026, 7, 3), "Owls", "Bats", "1-0"],
    ["14/03/2026", "Owls", "Bats", "1-0"],
]
CUT_OFF = "No.,Name,Rtg,1.Rd\n" + "".join(f"{n},Player {n},1800,{n + 150}w1\n" for n in range(1, 151))
POLISH = GAMES.replace("Ana Torvel", "Paweł Wrona").encode("cp1250")

FILES = [
    rate("damaged-file", b"PK\3\4 and no more", name="t.xlsx", other_file=SOUND_FILE),
    rate("encrypted-file", ENCRYPTED, name="t.xlsx", other_file=SOUND_FILE),
    rate("unsupported-file.pdf", b"%PDF-1.7\n\0", name="t.pdf", other_file=SOUND_FILE),
    rate("unsupported-file.picture", b"\x89PNG\r\n\x1a\n\0", name="t.png", other_file=SOUND_FILE),
    rate("too-large.columns", "a," * 3000, other_file=SOUND_FILE),
    rate("own-output", rated_workbook, name="t.xlsx", other_file=SOUND_FILE),
    rate("encoding-guessed", POLISH, encoding={"encoding": "cp1250"}),
    rate(
        "wrong-encoding",
        GAMES.replace("Ana Torvel", "Maťo Šťastný").encode("cp1250"),
        given=settings(encoding="cp1252"),
        encoding={"encoding": "cp1250"},
        other_file=SOUND_FILE,
    ),
    rate(
        "unknown-sheet", {"Games": GAMES}, name="t.xlsx", given=settings(sheet="X"), sheet={"sheet": "Games"}
    ),
    rate(
        "hidden-sheet",
        {"hidden": ["Old"], **TWO_SHEETS},
        name="t.xlsx",
        other_file=upload("unhidden.xlsx", TWO_SHEETS),
    ),
    rate("stray-quote", GAMES.replace("Ana", '"Ana') + GAME, correct=to(GAME.strip())),
    rate(
        "formula-without-value",
        {"Games": GAMES.replace("1-0", "=G2")},
        name="t.xlsx",
        correct=to("1-0"),
        other_file=SOUND_FILE,
    ),
    rate("no-games.players", "Name,Rating\nAda,1800\nBo,1700", add_results=SOUND_FILE),
    rate("no-games.unknown", UNRECOGNISED, column=NAMING_THE_COLUMNS, correct=HEADING_THE_COLUMNS),
    rate(
        "no-players", GAMES, given=players("Tea,2\nMilk,1"), other_file=upload("p.csv", "Name,K\nBo Lind,20")
    ),
    rate("table-cut-off", CUT_OFF, other_file=SOUND_FILE),
    rate("players-missing", "062 3\n" + PAIR, name="t.trf", correct=to("062 2"), other_file=SOUND_FILE),
    rate(
        "no-moves",
        pgn(("Bo", "1-0", ""), ("Cy", "1-0", "1. e4")),
        name="t.pgn",
        correct=to('[Event "Cup"] [Termination "Unplayed"]'),
    ),
    rate(
        "double-forfeit-assumed",
        pgn(("Bo", "0-0", ""), ("Cy", "1-0", "1. e4")),
        name="t.pgn",
        correct=to('[Event "Cup"] [Termination "Unplayed"]'),
    ),
]
CELLS = [
    rate("ambiguous-date", GAMES.replace("2026-03-07", "03/04/2026"), date_order={"date_order": "mdy"}),
    rate("bad-birth-year", GAMES, given=players("Name,Born\nBo Lind,soon"), correct=to("1990")),
    rate("bad-date", GAMES + GAME.replace("03-07", "13-37"), correct=to("2026-03-08")),
    rate("bad-fide-id", with_column("White FIDE ID", "x1"), correct=to("11")),
    rate("bad-k", with_column("White K", "big"), correct=to("20")),
    rate("bad-number", GAMES, given=players("Name,Previous games\nBo Lind,lots"), correct=to("50")),
    rate("bad-pool", with_column("Pool", "fast?") + GAME.strip() + ",rapid", correct=to("rapid")),
    rate("bad-pooled-games", GAMES, given=players("Name,Pooled games\nBo Lind,3"), correct=to("")),
    rate("bad-rating.fide", GAMES.replace("1800", "18000", 1), correct=to("1800")),
    rate("error-cell", GAMES.replace("1800", "#REF!", 1), correct=to("1800")),
    rate(
        "excel-date.times",
        "Home,Away,Result\nAna,Bo,03:01:00\nBo,Cy,00:02:00\nCy,Ana,01:01:00",
        given=ELO,
        correct=ANSWER,
    ),
    rate(
        "name-columns.more",
        "Player 1,Player 2,Player 3,Player 4,Player 5,Result\nAna,Bo,Cy,Di,Ed,3-1",
        given=ELO,
        correct={"E2": ""},
    ),
    rate(
        "missing-name.column",
        "Who,Rating,Born\nAda Soto,1800,1990\nBo Lind,1800,1991",
        beside={"games.csv": GAMES},
        correct={"A1": "Name"},
    ),
    rate(
        "result-columns.nil-all",
        "Home,Away,Score\n" + "".join(f"Team {at},Club {at},{at * (at > 2)}-0\n" for at in range(11)),
        given=ELO,
        correct=ANSWER,
    ),
    rate(
        "result-columns.unfinished",
        "Home,Away,Score\nAna,Bo,2-1\n" + "Ana,Bo,3-1\nBo,Ana,3-2\n" * 10,
        given=ELO,
        correct=ANSWER,
    ),
    rate("excel-date", GAMES + GAME.replace("1-0", "2026-05-06"), correct=to("0-1")),
    rate("missing-name", GAMES + GAME.replace("Bo Lind", ""), correct=to("Cy")),
    rate("mixed-dates", {"Games": HALF_CONVERTED}, name="t.xlsx", given=ELO, correct=to("07/03/2026")),
    rate("not-played", GAMES + GAME.replace("Bo Lind,1800,1-0", "Cy,1800,"), correct=to("0-1")),
    rate(
        "odd-result",
        "Home,Away,Result\n" + "".join(f"A{n},B{n},1-0\nB{n},A{n},½-½\n" for n in range(9)) + "A1,B2,10-1",
        given=ELO,
        correct=to("1-0"),
    ),
    rate(
        "odd-set",
        "Home,Away,Score\nAna,Bo,6-4 6-3\nAna,Cy,6-2 6-1\nBo,Cy,6-4 3-1",
        given=ELO,
        correct=to("6-4 6-1"),
    ),
    rate(
        "remark-ignored",
        with_column("Remark", "arrived late and may have been a forfeit"),
        correct={"G2": ""},
    ),
    rate("score-below-one", GAMES.replace("1-0", "½-0"), correct=to("½-½")),
    rate("self-pairing", GAMES + GAME.replace("Bo Lind", "Ana Torvel"), correct={"D3": "Cy"}),
    rate(
        "split-rating",
        "Date,White,Black,Result,White rating,Black rating\n2026-03-07,Ana,Bo,1-0,1800,1,900",
        correct={"F2": "1900", "G2": ""},
    ),
    rate("split-result", "Home,Away,Result,\nOwls,Bats,1,3", given=ELO, correct={"C2": "1-3", "D2": ""}),
    rate("struck-through.cancelled", struck_through, name="t.xlsx", correct="Empty this row"),
    rate("two-ratings", GAMES + GAME.replace("Bo Lind,1800", "Bo Lind,1850"), correct=to("1800")),
    rate(
        "uneven-sides",
        "Home,Away,Score\nAna / Bo,Cy / Di,3-1\nAna / Cy,Bo,3-1",
        given=ELO,
        correct={"B3": "Bo / Di"},
    ),
    rate("unknown-result.chess", GAMES + GAME.replace("1-0", "3-1"), correct=to("0-1"), system=[]),
    rate("unknown-title", "Name,Title,Rtg,1.Rd\nAda,XX,1800,2w1\nBo,FM,1800,1b0", correct=to("FM")),
    rate(
        "unknown-winner", "White,Black,Winner\nAna,Bo,Ana\nBo,Cy,Cy\nAna,Cy,Zed", given=ELO, correct=to("Ana")
    ),
    rate(
        "unread-date",
        "Date: 2026-13-45\n" + SWISS,
        correct=to("Date: 2026-03-07"),
        date={"date": "2026-03-07"},
    ),
    rate("unreadable-row", GAMES + GAME + '"2026-03-08;Cy;1800;Di;1800;1-0"', correct="Empty this row"),
]
TABLES = [
    rate("bye-with-opponent", f"{ADA}   2 w +\n{BO}   1 b Z\n", name="t.trf", correct=to(BO + "   1 b -")),
    rate(
        "columns-assumed",
        "a,b,c,d,e,f,g\n" + SWISS.partition("\n")[2],
        correct={"A1": "No.", "B1": "Name", "C1": "Rtg"},
    ),
    rate("games-column-ignored", GAMES, given=players("Name,Games\nBo Lind,3"), correct=to("Previous games")),
    rate("missing-column", GRID + "4,Di,1800,,,", correct="Empty this row"),
    rate(
        "name-columns",
        "Player 1,Player 2,Player 3,Result\nAda,Bo,Cy,1-0",
        given=ELO,
        correct={"C1": "", "C2": ""},
    ),
    rate("national-rating", EVENT.replace("Rtg", "DWZ"), fide_list=FIDE_LIST),
    rate(
        "no-home-side",
        "Winner,Loser,Score\nOwls,Bats,3-1",
        given=settings(system="elo", home_advantage="50"),
        correct={"A1": "Home", "B1": "Away"},
    ),
    rate(
        "numbering-assumed",
        "No.,Name,Rtg,1.Rd\n2,Ada,1800,3w1\n1,Bo,1800,4w1\n4,Cy,1800,1b0\n3,Di,1800,2b0",
        correct={"A2": "1", "A3": "2", "A4": "3", "A5": "4"},
    ),
    rate(
        "only-forfeits",
        "No.,Name,Rtg,1,2,3\n1,Ada,1800,2w+,2b-,2w+\n2,Bo,1800,1b-,1w+,1b-",
        correct={"D2": "2w1", "D3": "1b0"},
    ),
    rate("points-differ", SWISS.replace("4w1,2.5", "4w1,3"), correct=to("2.5")),
    rate(
        "rating-columns",
        "Name,Elo,Rating,1.Rd\nAda,1800,1900,2w1\nBo,1800,1700,1b0",
        correct={"C1": "Remark"},
    ),
    rate("repeated-games.doubled", doubled(4, numbered=False), given=ELO, correct=ANSWER),
    rate(
        "result-columns",
        "White,Black,Result,Result\nAna,Bo,1-0,0-1\nBo,Cy,0-1,1-0",
        given=ELO,
        correct=ANSWER,
    ),
    rate(
        "results-not-read",
        {"Games": GAMES, "More": "Won - Wa 1\nDrawn - Wb 1\nLost - Wc 1\nOther - Wd 1"},
        name="t.xlsx",
        given=ELO,
        correct=ANSWER,
    ),
    rate("rows-disagree.result", SWISS.replace("1b0,4w", "1b1,4w"), correct={"D4": "1b0"}),
    rate("rows-disagree.log", REPORTS, given=ELO, correct=to("loss"), rematch={}),
    rate("repeated-games.mirrored", IN_TWO_SPELLINGS, given=ELO, reports={}),
    rate("same-colour", SWISS.replace("3w1", "3b1"), correct={"D2": "3w1"}),
    rate("side-assumed", "Away,Home,Score\nOwls,Bats,3-1\nBats,Foxes,2-0", given=ELO, correct=ANSWER),
    rate(
        "two-opponents",
        "Round,White,Black,Result\n1,Ana,Bo,1-0\n1,Cy,Di,1-0\n1,Ed,Flo,1-0\n2,Bo,Cy,1-0\n2,Di,Ed,1-0\n2,Flo,Bo,1-0",
        given=ELO,
        correct={"C7": "Ana"},
    ),
    rate(
        "two-teams",
        "White team,White,Black team,Black,Result\nOwls,Ana,Bats,Bo,1-0\nOwsl,Ana,Bats,Cy,1-0",
        given=ELO,
        correct={"A3": "Owls"},
    ),
    rate("unknown-opponent", SWISS.replace("3w1", "9w1"), correct=to("3w1")),
    rate(
        "unused-names.below",
        "Home,Away,Score\nAna,Ben,3-10\nEva,Leo,\nAna,Eva,10-2\nLeo,Ben,",
        given=ELO,
        correct=ANSWER,
    ),
    rate(
        "unknown-column.recipe",
        GAMES,
        beside={"r.toml": '[[table]]\ncolumns = {white = "Uno", black = "Otro"}'},
        forget_answer="Remove",
    ),
    rate(
        "unknown-column.moved",
        GAMES,
        beside={"r.toml": '[[table]]\ncolumns = {white = "A"}\nsample_row = ["White", "Black", "Result"]'},
        forget_answer="Remove",
    ),
    rate(
        "recipe-outdated.cell",
        GAMES,
        beside={"r.toml": '[[table]]\ncorrections = {F2 = ["1-O", "0-1"]}'},
        correct=to("0-1"),
        forget_answer="Remove",
    ),
]
CASES = [*FILES, *CELLS, *TABLES]
