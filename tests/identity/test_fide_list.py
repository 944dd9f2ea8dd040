import zipfile
from pathlib import Path

import pytest

from tests.support import Answer, rate, write

START = f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA "
EVENT = "No.,Name,Rtg,FED,1.Rd\n1,Soto Ada,1800,ESP,2w1\n2,Bo Mölk,1900,GER,1b0\n"


def entry(fide_id, name, federation, figures, titles=""):
    return f"{fide_id:<15}{name:61}{federation} F             {titles:15}    {figures}\n"


def combined(*entries):
    return START + "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag\n" + "".join(entries)


def figures(standard, k, rapid="", born=1980):
    return f"{standard:<6}0   {k:<3}{rapid:<6}    {'20' if rapid else '':3}{'':13}{born}      "


COMBINED = combined(
    entry(11, "Soto, Ada", "ESP", figures(1800, 40, 1750)),
    entry(12, "Soto, Ada", "ARG", figures(1800, 20)),
    entry(13, "Moelk, Bo", "GER", figures(1900, 10), "SI,FI,LSI,SLI,NA,IO"),
)
ONE_POOL = (
    START
    + "MAR26 Gms K  B-day Flag\n"
    + entry(11, "Soto, Ada", "ESP", "1800  9   40 1980      ")
    + entry(13, "Moelk, Bo", "GER", "1900  0   10 1980      ")
)
XML = (
    "<?xml version='1.0'?>\n<playerslist>\n"
    + "".join(
        f"<player>\n<fideid>{fide_id}</fideid>\n<name>{name}</name><country>{country}</country><rating>{rating}</rating><k>{k}</k>"
        "<rapid_rating/><birthday>1980</birthday></player>\n"
        for fide_id, name, country, rating, k in (
            (11, "Soto, Ada", "ESP", 1800, 40),
            (13, "M&#246;lk, Bo", "GER", 1900, 10),
        )
    )
    + "</playerslist>"
)


def with_list(text, event=EVENT, options="", name="standard_rating_list.txt"):
    write(name, text)
    return rate(event, f"--date 2026-03-07 --fide-list {name} {options}")


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    "text",
    [COMBINED, COMBINED.replace("\n", "\r\n"), ONE_POOL, XML],
    ids=["combined", "crlf", "one pool", "xml"],
)
def test_every_form_gives_k_and_ids(text, zipped):
    with zipfile.ZipFile("download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(write("standard_rating_list.txt", text))
    answer = rate(
        EVENT,
        f"--date 2026-03-07 --strict --fide-list {'download.zip' if zipped else 'standard_rating_list.txt'}",
    )
    assert answer.fields("Soto Ada", "fide_id", "k", "k_source") == ("11", 40, "fide-list")
    assert answer.fields("Bo Mölk", "fide_id", "k") == ("13", 10)


def test_an_older_list_has_no_foa():
    older = ONE_POOL.replace("FOA ", "").replace("    1800", "1800").replace("    1900", "1900")
    assert with_list(older).column("k") == {"Soto Ada": 40, "Bo Mölk": 10}


def test_only_the_files_name_tells_the_pool():
    assert with_list(ONE_POOL, name="rapid_rating_list.txt").column("k_source") == {
        "Soto Ada": "assumed",
        "Bo Mölk": "assumed",
    }
    assert "pool-assumed" in with_list(ONE_POOL, name="list.txt").codes


def test_of_namesakes_only_the_rating_decides():
    event = EVENT.replace("ESP", "")
    assert with_list(COMBINED.replace("1800  0   20", "1500  0   20"), event).fields(
        "Soto Ada", "fide_id"
    ) == ("11",)
    answer = with_list(COMBINED, event)
    assert answer.fields("Soto Ada", "fide_id", "k_source") == (None, "assumed")
    assert "ARG" in answer.problem("several-in-list")["message"]


def test_one_entry_is_not_given_to_two_namesakes():
    assert with_list(COMBINED, EVENT.replace("Bo Mölk,1900,GER", "Soto Ada,1900,ESP")).fields(
        "Soto Ada", "fide_id"
    ) == (None,)


def test_the_list_can_show_two_spellings_to_be_one_player():
    write("b.csv", "White,White FIDE ID,White rating,Black,Black rating,Result\nA. Soto,11,1800,Cy,1800,1-0")
    assert with_list(COMBINED, options="b.csv").fields("Soto Ada", "games") == (2,)


def test_the_event_wins_unless_told_otherwise():
    event = EVENT.replace("1800", "0")
    assert with_list(COMBINED, event).fields("Soto Ada", "rating") == (None,)
    assert with_list(COMBINED, event).problem("list-differs")["cell"] == "C2"
    assert with_list(COMBINED, event, "--ratings-from list").fields("Soto Ada", "rating") == (1800,)


def test_rapid_falls_back_on_the_standard_rating():
    answer = with_list(COMBINED, EVENT.replace("1800", "1750").replace("1900", ""), "--pool rapid")
    assert answer.fields("Soto Ada", "rating", "k", "k_source") == (1750, 20, "fide-list")
    assert answer.fields("Bo Mölk", "rating", "k", "k_source", "change_if_k40") == (1900, 40, "assumed", None)
    assert answer.problem("standard-rating-by-name")["cell"] == "C3"


@pytest.mark.parametrize(
    ("text", "code"),
    [(COMBINED[:-60], "damaged-file"), (XML[:-20], "damaged-file"), ("Name,K\nAda,20", "not-a-fide-list")],
)
def test_a_bad_list_is_refused(text, code):
    assert [found for found, _ in with_list(text).errors] == [code]


@pytest.mark.parametrize(
    "heading",
    [
        "Name Fed OTit MAR26 K B-day",
        "Fed ID Name OTit MAR26 K B-day",
        "ID Fed Name OTit MAR26 K B-day",
        "ID Name Fed MAR26 K B-day OTit",
        f"{'ID':15}{'Name':5000}Fed OTit MAR26 K B-day",
    ],
    ids=["no id", "fed first", "name after fed", "titles last", "far too wide"],
)
def test_fides_headings_in_other_places_are_refused(heading):
    text = f"{heading}\n{entry(11, 'Sóto, Ada', 'ESP', '1800  9   40 1980')}"
    assert with_list(text).errors == [("not-a-fide-list", None)]


def test_a_truncated_zip_is_refused():
    Path("list.zip").write_bytes(b"PK\x03\x04" + bytes(100))
    write("t.csv", EVENT)
    assert Answer("rate t.csv --fide-list list.zip").errors == [("damaged-file", None)]


def test_other_titles_that_touch_the_arena_title():
    pushed = f"{11:<15}{'Soto, Ada':61}ESP F             SI,FI,LSI,SLI,NAAFM 1800  0   40 1980\n"
    assert with_list(START + "MAR26 Gms K  B-day Flag\n" + pushed).fields("Soto Ada", "k") == (40,)


def test_a_list_of_another_month():
    assert "2026-03" in with_list(ONE_POOL, options="--date 2026-05-02").problem("list-month")["message"]
    assert "list-month" in with_list(COMBINED, options="--date 2026-05-02", name="players_apr26.txt").codes
    assert with_list(ONE_POOL, options="--date 2026-03-31").codes == set()


def test_a_rapid_list_alone_while_somebody_is_unrated():
    options = {"options": "--pool rapid --date 2026-03-07", "name": "rapid_rating_list.txt"}
    assert "no-standard-list" in with_list(ONE_POOL, EVENT.replace("Bo Mölk,1900", "Cy,0"), **options).codes
    assert with_list(ONE_POOL, **options).codes == set()


@pytest.mark.parametrize(
    ("listed", "written"), [("Soto Ruiz, Ada", "Soto Ada"), ("Soto, Ada", "Ada Soto Ruiz")]
)
def test_a_missing_second_surname_gets_a_suggestion(listed, written):
    text = combined(
        entry(11, listed, "ESP", figures(1800, 40)), entry(13, "Moelk, Bo", "GER", figures(1900, 10))
    )
    answer = with_list(text, EVENT.replace("Soto Ada", written))
    assert f"{listed} (11, ESP" in answer.problem("not-in-list")["message"]
    assert answer.fields(written, "k_source") == ("assumed",)


@pytest.mark.parametrize(
    ("name", "rating", "severity"),
    [("Cy Marsh", 1500, "error"), ("Cy Marsh", 1810, "warning"), ("Сото Ада", 1500, "warning")],
)
def test_an_id_that_the_list_gives_to_another_name(name, rating, severity):
    event = f"No.,Name,FideID,Rtg,1.Rd\n1,{name},11,{rating},2w1\n2,Bo Mölk,13,1900,1b0\n"
    assert with_list(COMBINED, event).problem("id-with-two-names")["severity"] == severity


@pytest.mark.parametrize("heading", ["RtgN", "Rapid rating"])
def test_the_list_wins_over_a_rating_of_another_kind(heading):
    event = f"No.,Name,FideID,{heading},1.Rd\n1,Ada Soto,11,1650,2w1\n2,Bo Mölk,13,1750,1b0\n"
    assert with_list(COMBINED, event, "--pool standard").column("rating") == {
        "Ada Soto": 1800,
        "Bo Mölk": 1900,
    }
