import locale
import sys
import zipfile
from pathlib import Path

import pytest
import xlwt
from openpyxl import load_workbook

from elobatch.model.inputs import limits
from tests.support import SWISS, SWISS_CHANGES, Answer, rate, rows_of, run, run_apart, write, write_workbook


def write_xls(name, rows):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Open")
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            if value == "#N/A":
                sheet.row(row).set_cell_error(column, 0x2A)
            else:
                sheet.write(row, column, value)
    workbook.save(name)


def write_ods(name, rows, more=""):
    def cell(value):
        kind = ' office:string-value="" calcext:value-type="error"' * (value == "#N/A")
        return (
            f'<table:table-cell office:value-type="string"{kind}><text:p>{value}</text:p></table:table-cell>'
        )

    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text", "calcext")
    )
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="Open">'
            f"{body}{more}</table:table></office:spreadsheet></office:body></office:document-content>",
        )


def write_page(name, rows):
    body = "".join("<tr>" + "".join(f"<td>{value}</td>" for value in row) for row in rows).replace(
        "½", "&frac12;"
    )
    write(name, f"<html><body><table>{body}</table><script>'<tr><td>x'</script></body></html>")


WRITERS = {
    "xlsx": lambda name, rows: write_workbook(name, Open=rows),
    "xls": write_xls,
    "ods": write_ods,
    "html": write_page,
    "pipes": lambda name, rows: write(name, "\n".join(f"| {' | '.join(row)} |" for row in rows)),
}


@pytest.mark.parametrize("kind", WRITERS)
def test_a_container_is_known_by_its_content(kind):
    WRITERS[kind]("results.dat", rows_of(SWISS))
    assert Answer("rate results.dat --k 20").column("change_exact") == SWISS_CHANGES


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "html"])
def test_an_error_cell_is_never_blank(kind):
    WRITERS[kind]("t.dat", rows_of(SWISS.replace("1950", "#N/A")))
    assert Answer("rate t.dat").errors == [("error-cell", "C3")]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "html"])
@pytest.mark.parametrize("part", [0.1, 0.5])
def test_a_truncated_file_is_refused(kind, part):
    WRITERS[kind]("t.dat", rows_of(SWISS))
    content = Path("t.dat").read_bytes()
    Path("t.dat").write_bytes(content[: int(len(content) * part)])
    write("good.csv", SWISS)
    assert Answer("rate .").errors == [("damaged-file", None)]


def test_a_formula_with_no_value_is_an_error_only_where_it_is_needed():
    write_workbook("t.xlsx", Open=SWISS.replace("2.5", "=1+1.5"))
    assert Answer("rate t.xlsx").problem("formula-without-value")["severity"] == "warning"
    write_workbook("t.xlsx", Open=SWISS.replace("1950", "=1900+50"))
    assert Answer("rate t.xlsx").errors == [("formula-without-value", "C3")]


def test_sheets():
    other = "White,Rtg,Black,Rtg,Result\nEd,1800,Flo,1800,1-0"
    write_workbook(
        "t.xlsx",
        ["Old"],
        Notes="Lunch at one",
        Open=SWISS,
        Side=other,
        Old=other.replace("Ed", "Gus"),
        Odd="Ed,x,y,z,1-0",
        Players="Name,K\nBo,40",
    )
    workbook = load_workbook("t.xlsx")
    workbook["Open"].row_dimensions[3].hidden = True
    workbook.save("t.xlsx")
    asked = Answer("rate t.xlsx").problem("results-not-read")
    answer = Answer(f"rate t.xlsx --recipe {write('r.toml', asked['answers'][0]['recipe'])}")
    assert set(answer.players) == {*SWISS_CHANGES, "Ed", "Flo"}
    assert (answer.problem("hidden-sheet")["sheet"], asked["sheet"]) == ("Old", "Odd")
    assert Answer("rate t.xlsx --sheet open").column("k") == {"Ada": 20, "Bo": 40, "Cy": 20, "Di": 20}
    assert "Notes, Open" in Answer("rate t.xlsx --sheet Final").problem("unknown-sheet")["message"]


@pytest.mark.parametrize(("name", "encoding"), [("Muñoz", "cp1252"), ("Кузнецова Мария Ивановна", "cp1251")])
def test_a_guessed_code_page_is_named_with_a_name(name, encoding):
    write("t.csv", SWISS.replace("Ada", name).replace("½", "="), encoding)
    message = Answer("rate t.csv").problem("encoding-guessed")["message"]
    assert encoding in message
    assert name in message


def test_a_named_encoding_is_used_but_never_on_unicode():
    for encoding in ("cp1250", "utf-8"):
        write("t.csv", SWISS.replace("Ada", "Łuczyńska").replace("½", "="), encoding)
        assert "Łuczyńska" in Answer("rate t.csv --encoding cp1250 --k 20 --date 2026-03-07 --strict").players


@pytest.mark.parametrize(
    "text", [SWISS.replace("Bo", '"Bo'), SWISS.replace("Bo", '"Bo').replace("Cy", 'Cy"')]
)
def test_a_stray_quote_swallows_no_rows(text):
    assert rate(text).problem("stray-quote")["line"] == 3


def test_cell_and_line_differ_after_a_line_break_in_a_cell():
    problem = rate('sep=,\n"Hill\nOpen"\n' + SWISS.replace("1950", "x")).problem("bad-rating")
    assert (problem["cell"], problem["line"]) == ("C4", 6)


@pytest.mark.parametrize(
    ("name", "content", "code", "word"),
    [
        ("t.xlsx", b"%PDF-1.7", "unsupported-file", "PDF"),
        ("t.TUNx", b"\x93\xff\x89D", "unsupported-file", "TRF"),
        ("t.png", b"\x89PNG", "unsupported-file", "picture"),
        ("t.txt", b"ID Number      Name", "unsupported-file", "--fide-list"),
        (
            "t.xlsx",
            b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
            "encrypted-file",
            "password",
        ),
        ("t.csv", SWISS.encode() + bytes(500), "damaged-file", "damaged"),
        ("t.csv", b"", "no-games", "empty"),
    ],
)
def test_refusals_name_their_cause(name, content, code, word):
    Path(name).write_bytes(content)
    answer = Answer(f"rate {name}")
    assert answer.errors == [(code, None)]
    assert word in answer.problems[0]["message"]


def test_a_folder_skips_what_is_not_input():
    write("in/deep/t.csv", SWISS)
    for name in ("in/.hidden.csv", "in/~$t.xlsx", "in/poster.pdf"):
        write(name, "%PDF")
    for suffix in ("xlsx", "csv", "json"):
        assert run(f"rate in -o in/out.{suffix}").exit_code == 0
        assert Answer(f"rate in/out.{suffix}").errors == [("own-output", None)]
    assert "t.csv" in Answer("rate in/out.xlsx").problem("own-output")["message"]
    answer = Answer("rate in --k 20 --date 2026-03-07")
    assert [(each["severity"], Path(each["file"]).name) for each in answer.problems] == [
        ("warning", "poster.pdf")
    ]
    assert answer.column("change_exact") == SWISS_CHANGES


ODS_STRAY_CELL = (
    '<table:table-row table:number-rows-repeated="1048570"><table:table-cell/></table:table-row>'
    '<table:table-row><table:table-cell table:number-columns-repeated="77"/>'
    '<table:table-cell office:value-type="string"><text:p>x</text:p></table:table-cell></table:table-row>'
)


def stray_cell(address):
    write_workbook("t.dat", Open=SWISS)
    with Path("t.dat").open("rb") as file:
        workbook = load_workbook(file)
    workbook.active[address] = "x"
    workbook.save("t.dat")


def bomb():
    with (
        zipfile.ZipFile("t.dat", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/workbook.xml", "w") as file,
    ):
        for _ in range(1025):
            file.write(bytes(2**20))


def huge():
    with Path("t.dat").open("wb") as file:
        file.truncate(2**31 + 1)


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
@pytest.mark.parametrize(
    ("make", "named"),
    [
        (huge, "2 GB"),
        (bomb, "1 GB"),
        (lambda: stray_cell("BL1048576"), "BL1048576"),
        (lambda: stray_cell("XFD1"), "2,000 columns"),
        (
            lambda: write_ods(
                "t.dat",
                rows_of(SWISS),
                '<table:table-row table:number-rows-repeated="999999">'
                '<table:table-cell table:number-columns-repeated="999" '
                'office:value-type="string"/></table:table-row>',
            ),
            "10 million",
        ),
        (lambda: write_ods("t.dat", rows_of(SWISS), ODS_STRAY_CELL), "BZ1048576"),
        (lambda: write_ods("t.dat", [['<text:s text:c="9999999999"/>']]), "32,767"),
        (lambda: write("t.dat", SWISS + "x," * 2001), "2,000 columns"),
        (lambda: write("t.dat", SWISS + "," * 1999 + "x\n" * 6000), "10 million"),
        (lambda: write("t.dat", SWISS + "x" * 32_768), "32,767"),
        (lambda: write("t.dat", SWISS + "x" * 200_000), "32,767"),
        (lambda: write("t.dat", SWISS + "x" * 20_000_000), "32,767"),
    ],
)
@pytest.mark.slow
def test_limits_are_refused_within_2_gb(make, named):
    import resource

    make()
    done = run_apart(
        "rate", "t.dat", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    )
    assert done.returncode == 1
    assert "[too-large]" in done.stderr
    assert named in done.stderr


def test_quotes_that_close_on_their_line_and_control_characters_break_nothing():
    answer = rate('"Hill" Open\n' + SWISS.replace("Ada", "A\0da\1\2\3"))
    assert (answer.events[0][0], answer.fields("A da", "games")) == ("Hill Open", (3,))


def test_a_note_with_a_stray_quote_does_not_stop_a_folder():
    write("in/t.csv", SWISS)
    write("in/notes.txt", '"Remember the clocks\nand the keys')
    assert Answer("rate in").problem("no-games")["severity"] == "warning"


def test_a_damaged_file_in_the_folder_is_still_an_input():
    write("in/t.xlsx", "PK\3\4")
    assert run("check in -o in/t.xlsx").exit_code == 2


@pytest.mark.parametrize(
    "text",
    [
        "Player,Foe,Result\nEd,Flo,1",
        "Name,Rtg,I,II\nEd,1800,2/V,3/E\nFlo,1800,1/P,4/V\nGus,1800,4/E,1/E\nHal,1800,3/E,2/P",
    ],
)
def test_results_in_an_unknown_layout_do_not_pass_for_a_players_table(text):
    write("in/t.csv", SWISS)
    write("in/other.csv", text)
    assert "seems to hold results" in Answer("rate in").problem("no-games")["message"]
    write_workbook("t.xlsx", Open=SWISS, Other=text)
    assert Answer("rate t.xlsx").problem("results-not-read")["sheet"] == "Other"


@pytest.mark.parametrize("padded", [SWISS + ",,,,,,\n" * 50, SWISS.replace("\n", "," * 50 + "\n")])
def test_empty_rows_and_columns_at_the_end_pass_no_limit(padded, monkeypatch):
    wanted = rate(SWISS).json
    monkeypatch.setattr(limits, "CELLS", 100)
    monkeypatch.setattr(limits, "COLUMNS", 20)
    assert rate(padded).json == wanted


def test_no_name_is_cut_short_or_taken_for_a_gap():
    name = "Ada " + "Soto" * 70
    assert rate(f"White,Black,Result\n{name},NA,1-0", "--system elo").players.keys() == {name, "NA"}


def test_an_accent_far_down_a_file_decides_its_encoding():
    games = "".join(f"Player {number},Rival {number},1-0\n" for number in range(4000))
    write("t.csv", f"White,Black,Result\n{games}Кузнецова Мария,Иванов Пётр,1-0", "cp1251")
    assert "Кузнецова Мария" in Answer("rate t.csv --system elo").players


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("windows-1250", "cp1250", "Łuczyńska"),
        ("iso-8859-1", "cp1252", "Šmíd"),
        ("us-ascii", "cp1252", "Muñoz"),
        ("x-cp1251", "cp1251", "Иванов"),
        ("iso-8859-1", "utf-8", "Muñoz"),
    ],
)
def test_a_page_says_its_own_encoding_unless_it_is_plainly_unicode(declared, saved, name):
    table = f"<table><tr><td>White<td>Black<td>Result<tr><td>{name}<td>Bo<td>1 – 0</table>"
    write("t.html", f'<title>{name}</title><meta charset="{declared}">{table}', saved)
    assert Answer("rate t.html --system elo --strict").fields(name, "score") == (1,)


def test_a_workbook_of_too_many_filled_cells_is_refused_before_it_is_parsed(monkeypatch):
    write_workbook("t.xlsx", Open=SWISS)
    monkeypatch.setattr(limits, "CELLS", 30)
    monkeypatch.delattr("elobatch.read.containers.xlsx._rows")
    assert Answer("rate t.xlsx").errors == [("too-large", "G5")]


@pytest.mark.parametrize(
    "names", [("José García", "Luis López"), ("Åsa Öberg", "Þór Guðnason"), ("Ada", "Bo")]
)
def test_a_few_western_accents_are_not_taken_for_another_script(names):
    write("t.csv", f"White,Black,Result\n{','.join(names)},½-½\n", "cp1252")
    assert set(Answer("rate t.csv --system elo").column("change")) == set(names)


def test_a_page_with_too_many_tags_is_refused():
    page = "<table><tr><td>White</td><td>Black</td><td>Result</td></tr>{}</table>"
    assert rate(page.format("<tr></tr>" * 200_000), name="t.html").errors == [("too-large", None)]


def test_a_text_file_just_over_the_limit_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 30)
    table = "White,Black,Result\n" + "".join(f"Ada,Bo {letter},1-0\n,,\n" for letter in "ABCD")
    assert rate(table, "--system elo").errors == []
    assert rate(table + 6 * "Cy,Di,0-1\n", "--system elo").errors == [("too-large", None)]


@pytest.mark.parametrize(
    ("own", "saved", "name"),
    [
        ("cp1250", "cp1250", "Paweł Wróbel"),
        ("cp1250", "cp1250", "Jiří Dvořák"),
        ("cp1254", "cp1254", "Şahin Işık"),
        ("cp1254", "cp1254", "Ali Çığır"),
        ("cp0", "cp1252", "Jörg Groß"),
        ("cp1250", "cp1251", "Кузнецова Мария"),
        ("cp1251", "cp1252", "Ángel Peña"),
        ("UTF-8", "cp1252", "José Muñoz"),
    ],
)
def test_the_latin_code_page_is_the_computers_own(own, saved, name, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: own)
    write("t.csv", f"White,Black,Result\n{name},Bo,1-0", saved)
    assert name in Answer("rate t.csv --system elo").players


def test_a_club_reads_alike_on_every_computer(monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1250")
    run("club init c")
    write("c/results/jan.csv", "Date,White,Black,Result\n2026-01-10,Paweł Wróbel,Bo,1-0", "cp1250")
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1252")
    assert "Paweł Wróbel" in Answer("club update c --through 2026-01").players


def test_a_lock_file_is_called_one():
    assert "marks a file as open" in rate("Ada\0\0", name="~$t.xlsx").problem("unsupported-file")["message"]


@pytest.mark.parametrize(
    "form", ["{} - {} {},", "Mon,{} - {} {}", "ID:7 {} - {} {}", "# a, b\n1 {}  {} {} 40"]
)
def test_what_parts_the_cells_of_a_games_line_is_found(form):
    games = [("Ada", "Bo", "1-0"), ("Cyril", "Ada", "0-1"), ("Bo", "Cyril", "1/2-1/2")] * 2
    title, _, line = form.rpartition("\n")
    text = "\n".join([title, *(line.format(*each) for each in games)])
    assert rate(text, "--system elo", "t.txt").column("score") == {"Ada": 4, "Bo": 1, "Cyril": 1}


def test_aligned_tables_each_have_columns_of_their_own():
    text = """
        1 GM  Soto, Ada        2451  2.0 +W3  +B2
        2     Vidal, Bo        2381  1.0 +B4  -W1
        3     Marsh, Cy        2151  1.0 -B1  +W4
        4     Okafo, Di        2071  0.0 -W2  -B3

        Reserves
                                                     1  2  3
        1  CM  Lundquist, Edward Paul   1826  NZL    .  1  =
        2      Petit, Flo               1898  NZL    0  .  1
        3      Amaro, Gus               1900  NZL    =  0  .
        """
    assert rate(text, name="t.txt").column("games") == dict.fromkeys(
        [
            "Soto, Ada",
            "Vidal, Bo",
            "Marsh, Cy",
            "Okafo, Di",
            "Lundquist, Edward Paul",
            "Petit, Flo",
            "Amaro, Gus",
        ],
        2,
    )


def test_spaces_in_a_wide_files_last_column_part_no_cells():
    games = [("Ada", "Bo", "1-0"), ("Cy", "Ada", "0-1"), ("Bo", "Cy", "1-0"), ("Ada", "Cy", "1-0")]
    rows = (
        f"{at},x,y,z,{a},{b},{result},1. e4  e5  2. Nf3  d6  {result}  end"
        for at, (a, b, result) in enumerate(games)
    )
    text = "\n".join(["aa,bb,cc,dd,ee,ff,gg,hh", *rows])
    assert rate(text, "--system elo").column("score") == {"Ada": 3, "Bo": 1, "Cy": 0}


@pytest.mark.parametrize("remark", ["Sicilian", "e4,e5,Nf3,Nc6,Bb5,a6,Ba4,Nf6"])
def test_a_remark_after_an_aligned_result_is_no_opponent(remark):
    games = [("Ada", "Bo", "1-0"), ("Cyril", "Ada", "0-1"), ("Bo", "Cyril", "1/2-1/2")] * 2
    text = "\n".join(f"{white:10}{black:10}{result:10}{remark}" for white, black, result in games)
    assert rate(text, "--system elo", "t.txt").column("score") == {"Ada": 4, "Bo": 1, "Cyril": 1}
