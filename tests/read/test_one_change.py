"""After one slip in a cell, a row or a heading, the figures are the same, or a new problem says why not."""

import csv
import io

import pytest

import elobatch
from tests.support import rows_of

TABLES = {
    "swiss": """
        No.,Name,Rtg,K,1.Rd,2.Rd,3.Rd
        1,Adela Sotomayor,2100,20,3w1,2b½,4w1
        2,Boris Vidalon,1950,40,4b1,1w½,3b+
        3,Cyril Marshall,1800,20,1b0,4w½,2w-
        4,Diana Rocafort,1650,40,2w0,3b½,1b0""",
    "grid": """
        Name,Elo,1,2,3,4
        Adela Sotomayor,2100,*,½,1,1
        Boris Vidalon,1950,½,*,0,1
        Cyril Marshall,1800,0,1,*,½
        Diana Rocafort,1650,0,0,½,*""",
    "list": """
        Date,Round,Pool,White,White rating,Black,Black rating,Result
        2026-03-07,1,Rapid,Adela Sotomayor,2100,Cyril Marshall,1800,1-0
        2026-03-07,1,Rapid,Diana Rocafort,1650,Boris Vidalon,1950,0-1
        2026-03-08,2,Rapid,Boris Vidalon,1950,Adela Sotomayor,2100,½-½
        2026-03-08,2,Rapid,Cyril Marshall,1800,Diana Rocafort,1650,1-0
        2026-03-09,3,Rapid,Adela Sotomayor,2100,Diana Rocafort,1650,0-1
        2026-03-09,3,Rapid,Cyril Marshall,1800,Boris Vidalon,1950,+:-""",
    "goals": """
        Date,Round,Home,Away,Home goals,Away goals
        2026-03-07,1,Millbrook United,Oakfield Rovers,3,1
        2026-03-07,1,Redcliff Town,Ashgrove City,0,2
        2026-03-14,2,Oakfield Rovers,Redcliff Town,2,2
        2026-03-14,2,Ashgrove City,Millbrook United,1,0""",
    "sets": """
        Round,Player 1,Player 2,Set 1,Set 2,Set 3
        1,Adela Sotomayor,Cyril Marshall,6-4,3-6,7-5
        1,Diana Rocafort,Boris Vidalon,2-6,4-6,
        2,Boris Vidalon,Adela Sotomayor,7-6,6-0,
        2,Cyril Marshall,Diana Rocafort,6-1,6-7,4-6""",
    "winners": """
        Date,Round,Winner,Loser,Score
        2026-03-07,1,Adela Sotomayor,Cyril Marshall,21-17
        2026-03-07,1,Boris Vidalon,Diana Rocafort,12-21
        2026-03-08,2,Boris Vidalon,Adela Sotomayor,21-9
        2026-03-08,2,Diana Rocafort,Cyril Marshall,21-19""",
}
NOTES = ["Updated 3 March", "Arbiter,Jo Bell,2026", "Average,1875,,1875", "Total,,,,6", "Round 9"]


def slips_in(text):
    """None of them makes another valid cell, which no reader could tell from the truth."""
    yield from ("#N/A", "~", f" {text.upper()} ")
    if text[:1].isalpha() and " " in text:
        yield from ("", "17", f"FM {text}", f"{text} (ESP)", text[:-1], f"{text} Ruiz")
    elif text:
        yield from ("maybe", f"{text}?!")


def changes(rows):
    def with_row(at, *new):
        return [*rows[:at], *new, *rows[at + 1 :]]

    for at, row in enumerate(rows):
        for column, text in enumerate(row):
            for new in slips_in(text) if at else ("", "Xyz", text.upper(), row[column - 1]):
                yield with_row(at, [*row[:column], new, *row[column + 1 :]])
        yield from (
            with_row(at, ["", *row]),
            with_row(at, row[1:]),
            with_row(at, row, row),
            with_row(at, [], row),
        )
        yield with_row(at, [";".join(row)])
    yield rows[1:]
    yield from ([*rows, *gap, note.split(",")] for note in NOTES for gap in ([], [[]]))


def outcome(rows, system):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    try:
        report = elobatch.rate(io.StringIO(file.getvalue()), system=system)
    except elobatch.InputError as error:
        return None, {(each.code, each.severity) for each in error.problems}
    # Not the names: a crosstable spells each only once, so that any spelling is valid.
    figures = sorted(
        report.players[["pool", "rating", "k", "games", "change_exact"]].round(6).to_numpy().tolist()
    )
    return figures, {(each.code, each.severity) for each in report.problems}


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_the_outcome_is_right_or_warned_of_or_refused(table):
    rows, system = rows_of(TABLES[table]), "fide" if table in ("swiss", "grid", "list") else "elo"
    right, usual = outcome(rows, system)
    assert len(right) == 4
    silent = []
    for each in changes(rows):
        figures, problems = outcome(each, system)
        if figures != right and problems <= usual:
            silent.append([row for row in each if row not in rows] or each)
    assert silent == []
