"""What other pairing programs write, shaped after their real files."""

import pytest

from tests.support import SWISS, SWISS_CHANGES, Answer, rate, write

RATED = "--k 20 --date 2026-03-07"
ROWS = [line.split(",") for line in SWISS.splitlines()[1:]]


def page(heading, rows, title="<h2>Hill Open</h2>"):
    cells = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in [heading.split(","), *rows])
    return f"<html>{title}<table>{cells}</table></html>"


def vega_round(cell, *, opponent_first):
    opponent, colour, result = cell
    kind = "f" if result in "+-" else colour
    blocks = [
        f'<div class="res">{dict(zip("+-", "10", strict=True)).get(result, result)}</div>',
        f'<div class="c{kind}">{opponent} </div>',
    ]
    return "".join(blocks[::-1] if opponent_first else blocks)


def vega_player(number, name, rating):
    return f"<div><span>{name}</span></div><div><div>{number}</div><div>-</div><div>{rating}</div></div>"


@pytest.mark.parametrize("opponent_first", [False, True])
@pytest.mark.parametrize(
    ("heading", "player"),
    [
        ("ID,NAME,Rtg", lambda *cells: cells),
        ("Player,Rtg", lambda number, name, rating: [f"<span> {number} </span> <a>{name}</a>", rating]),
        ("#,Player", lambda number, name, rating: [number, vega_player(number, name, rating)]),
    ],
)
def test_vegas_crosstable(heading, player, opponent_first):
    rows = [
        [*player(*row[:3]), *(vega_round(each, opponent_first=opponent_first) for each in row[3:6])]
        for row in ROWS
    ]
    rows.append([*player("5", "Ed", "1500"), '<div class="res"> ½ </div><div class="cf">BYE</div>', "", ""])
    answer = rate(page(f"{heading},1,2,3", rows), RATED, "t.html")
    assert (answer.codes, answer.column("change_exact")) == (set(), SWISS_CHANGES | {"Ed": 0})
    assert answer.games("Bo", "reason")[-1] == ("forfeit",)


def test_vegas_pairing_pages_with_its_ratings_page_are_one_event():
    heading = "Table,White,Pts,Result,Pts,Black"
    for number, pairings in enumerate(
        ([("Ada", "1 - 0", "Bo"), ("Cy", "1", "( bye )")], [("Cy", "½ - ½", "Ada")]), 1
    ):
        rows = [[1, white, "(0)", result, "(0)", black] for white, result, black in pairings]
        write(
            f"in/pairs{number}.html",
            page(heading, rows, f"<h2>Hill Open</h2><h3>Pairing of round {number}</h3>"),
        )
    write("in/index.html", page("ID,NAME,Rtg,RtgF,RtgN", [[*row[:2], 1500, row[2], 1500] for row in ROWS]))
    answer = Answer(f"rate in {RATED} -o out.xlsx")
    assert (answer.codes, answer.events) == (set(), [("Hill Open", "standard", "2026-03-07")])
    assert answer.games("Ada", "round", "change_exact") == [(1, 6.0), (2, -7.0)]


@pytest.mark.parametrize("wrapped", ["{}", "---\ntitle: Open\n---\n# Results\n\n{}"])
def test_papis_pop_ups_and_rapid_ratings(wrapped):
    pop_up = "<div><b>{0}</b><div><table><tr><td>1<td>{0}<td>9<tr><td>1<td>B<td>Other</table></div></div>"
    rows = [
        [1, pop_up.format("SOTO Ada"), "2000&nbsp;R", "+&nbsp;2B"],
        [2, pop_up.format("VIDAL Bo"), "1900 F", "- 1N"],
    ]
    text = wrapped.format(page("Pl,Nom,Rapide,R 1", rows, "").removeprefix("<html>"))
    answer = rate(text, RATED, "t.md")
    assert (answer.column("change"), answer.events[0][1]) == ({"SOTO Ada": 7, "VIDAL Bo": -7}, "rapid")


def test_sevillas_byes_and_unplayed_round_and_swiss_chesss_forfeits():
    answer = rate(
        "No.,Name,Rtg,1,2,3\n1,Ada,1800,2w1,3+,2b.\n2,Bo,1800,1b0,pab,1w.\n3,Cy,1800,pab,1-,", RATED
    )
    assert answer.games("Ada", "reason") == [(None,), ("forfeit",), ("not-played",)]


def test_us_chess():
    answer = rate(
        """
        -----------------------------------------------------
         Pair | Player Name               |Total|Round|Round|
         Num  | USCF ID / Rtg (Pre->Post) | Pts |  1  |  2  |
        -----------------------------------------------------
            1 | ADA SOTO                  |1.5  |W   2|H    |
           MI | 90000001 / R: 2000 ->2003 |N:1  |W    |     |
        -----------------------------------------------------
            2 | BO VIDAL                  |1.0  |L   1|W   3|
           OH | 90000002 / R: 1900P17->19 |     |B    |W    |
        -----------------------------------------------------
            3 | CY MARSH                  |1.0  |B    |L   2|
           MI | 90000003 / R: Unrated->99 |     |     |B    |
        """,
        RATED,
    )
    assert answer.column("rating") == {"ADA SOTO": 2000, "BO VIDAL": 1900, "CY MARSH": None}
    assert (answer.codes, answer.fields("BO VIDAL", "id", "change")) == (
        {"national-rating"},
        ("90000002", -7),
    )


@pytest.mark.parametrize(
    "text",
    [
        """
        Hill Open,  7 March

          N NAME         Rtg   T  Fed  Pts |   1     2
        ----------------------------------------------
          1 Anna Soto    2000  FM ESP  1.5 | +W2   =B2
          2 Erik Luna    1900     ESP  0.5 | -B1   =W1

         Generated by Vega
        """,
        """
        Place Name       Rtg  Score
          1   Anna Soto  2000 1.5
          2   Erik Luna  1900 0.5

        No  Name       Feder Rtg   1    2
        1.  Anna Soto        2000  2:W  2:D
        2.  Erik Luna        1900  1:L  1:D
        """,
        """
        Pl  Nom         Elo     R 1    R 2
         1  Anna Soto   2000 F  + 2B   = 2N
         2  Erik Luna   1900 F  - 1N   = 1B
        """,
        """
        Paarungsliste der 1. Runde
        Tisch  Teilnehmer  Elo   -  Teilnehmer  Elo   Ergebnis
            1  Anna Soto   2000  -  Erik Luna   1900  1 - 0
        Paarungsliste der 2. Runde
        Tisch  Teilnehmer  Elo   -  Teilnehmer  Elo   Ergebnis
            1  Erik Luna   1900  -  Anna Soto   2000  ½ - ½
        """,
        """
        1  Anna Soto  2000  Erik Luna  1900  1 - 0
        2  Erik Luna  1900  Anna Soto  2000  ½ - ½
        """,
    ],
)
@pytest.mark.parametrize("wrapped", ["{}", "<html><pre>{}</pre></html>"])
def test_text_aligned_with_spaces(text, wrapped):
    answer = rate(wrapped.format(text), RATED, "t.txt")
    assert answer.column("change_exact") == {"Anna Soto": 4.4, "Erik Luna": -4.4}


@pytest.mark.parametrize(
    "heading", ["Datum;Wit;Zwart;Uitslag", "Data;Bianco;Nero;Risultato", "Giorno;Casa;Ospite;Esito"]
)
def test_dutch_and_italian(heading):
    answer = rate(f"{heading}\n7 maart 2026;Ada;Bo;1-0\n8 marzo 2026;Bo;Ada;patta", "--system elo")
    assert (answer.codes, answer.games("Ada", "date", "score")) == (
        set(),
        [("2026-03-07", 1), ("2026-03-08", 0.5)],
    )
