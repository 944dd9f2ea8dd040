"""Whatever the bytes, the answer is ratings or problems. `--hypothesis-profile long` searches longer."""

import shutil
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from elobatch.model.events.sport import CHESS, MATCHES
from elobatch.model.inputs.recipe import GridCells, Layout, Recipe
from elobatch.read.recipes.roles import ROLES
from elobatch.read.values import cells, dates, time_control
from elobatch.read.values.notations import NOTATIONS, TRF
from elobatch.read.values.outcomes import read_outcome
from tests.identity.test_fide_list import COMBINED, EVENT, XML
from tests.read.test_crosstables import GRID
from tests.read.test_trf_and_pgn import PAIR, game
from tests.render.test_trf import OPEN
from tests.support import EXAMPLES, LIST_HEADING, SWISS, Answer, run, write

pytestmark = pytest.mark.slow

PIECES = [
    *"0123456789½=+-*/:.,;|\t\n\"'(){}[]<>#&? wbWBxFé²٣\0",
    "1/2",
    "bye",
    "Name",
    "Round 2",
    "K",
    "ID",
    "Result",
    "#N/A",
    "2026-03-07",
    "min",
    "Oct",
    "99999999999",
]
scraps = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), scraps), min_size=1, max_size=4)

SAMPLES = {
    "swiss": "Cup\nDate : 2026/03/07\nTime control : 15+10\n" + SWISS,
    "grid": GRID,
    "list": "Round 1 on 2026/03/07\n"
    + LIST_HEADING
    + "2026-03-07,Ada,1800,Bo,1700,1-0\n07/03/2026,Cy,,bye,,1\n",
    "doubles": "Home;Away;Set 1;Set 2\nAda / Bo;Cy / Di;6-1;7-6(5)\nAda / Cy;Bo / Di;1-6;1-6\n",
    "trf": f"012 Cup\n042 2026/03/07\n062 2\n122 90+30\n{'132':91}26/03/07\n162 W 3.0\n{PAIR}",
    "pgn": game(Date="2026.03.07", TimeControl="900+10", Round="1.1")
    + game(moves="1. e4 {x} 0-1", Result="0-1"),
    "unheaded": "Round 1\n1;1.;Ada;2000;–;3.;Cy;1800;1 – 0\n2;4.;Ed;1700;–;2.;Bo;1900;0 – 1\n",
    "unheaded grid": "Cup\n,Grid,AS,BV,CM\n1,Ada,×,1>1,½\n2,Bo,0>0,×,\n3,Cy,½,,×\n",
    "aligned": "No Name     Rtg  |  1    2\n 1 Ada Soto 2000 | +W2  =B2\n 2 Bo Vidal 1900 | -B1  =W1\n",
    "two lines": "Pair|Player Name|Total|Round\nNum|ID|Pts|1\n1|ADA|1|W 2\nMI|90000001 / R: 2000 ->2003||W\n"
    "2|BO|0|L 1\nMI|90000002 / R: 1900 ->1890||B\n",
    "one cell": "FM Ada Soto - Bo (ESP) 1 - 0\nBo - Ada Soto ½ - ½\n",
    "log": "Date,Player,Colour,Opponent,Result\n2026-03-07,Ada,b,Bo,win\n2026-03-07,Bo,w,Ada,0-1\n",
    "winners": "Round,Winner,Loser,Set 1,Set 2,Tiebreak\n1,Ada,Bo,6-4,3-6,10-7\n1,ada,Cy,6-1,2-0 ret.,\n",
    "vega": "<html><h3>Cross Table</h3><table><tr><th>Player<th>1<tr><td><b>1</b> Ada<td><div>1</div>"
    '<div class="cw">2'
    '</div><tr><td><b>2</b> Bo<table><tr><td>x</table><td><div>0</div><div class="cb">1</div></table>',
    "notation": "Nr,Name\n1,Ada,3wu,2zr,1.5\n2,Bo,4zu,1wr,1.5\n3,Cy,1zv,4wv,0\n4,Di,2wv,3zu,1\n",
    "scores": "Name,Ada,Bo,Cy,Wins\nAda,,21,21,2\nBo,17,,21,1\nCy,9,19,,0\n",
    "marks": "Date,White,Black,Result,Forfeit,Notes\n2026-03-07,Ada,Bo,1,yes,\nBlitz\n,Bo,Cy,2,,w.o.\n",
    "two rows": "game,player,score\n1,Ada,10\n1,Bo,4\n2,Bo,7\n2,Cy,10\n3,Ada,10\n3,Cy,8\n",
    "reserves": "Round,White team,White,Black team,Black,Result\n1,A,Ada,B,Bo,1½-½\n1,B,Cy,A,Di,2-0\n"
    "2,C,Ada,B,Bo,1-1\n2,B,Cy,C,Ed,0-2\n",
    "form": "Results 2024/25\nDate,Your name,Opponent,Result,Games\n17 Sep,Ada,Bo,win,3-0\n"
    "ditto,Bo,Ada,loss,w/o\n14 Jan,Cy,Ada,win,3-1,,Bo,Cy,1-0\n",
    "senders": "Timestamp,Sent by,White,Black,Result\n2026-03-07 20:00,Bo,Ada,Bo,I lost\n"
    "2026-03-07 20:05,Ada,Ada,Bo,I won\n2026-03-08 20:00,Cy,Cy,Ada,I won\n",
    "links": "Link,White,Black,Result\n" + "".join(f"www.x.org/{at},Ada,B{at},1-0\n" for at in "123412"),
    "card": "Board,Rating,Owls,V,Bats,Rating\n1 (B),1800,Ada,1-0,Bo (def),1700\n2,,,0-0,,\nTotal,,,1-0,,\n",
    "stacked": ",Name,1,2,3\n1,Ada,,,1\n2,Bo,,,\n3,Cy,0,,\n\n,,Group,B,now\n,Name,1,2\n1,Di,,0\n2,Ed,0,\n",
    "side by side": "White,Black,Result,,Name,Rating\nAda,Bo,1-0,,Ada,1800\n\nKto,Kim\nAda,Bo\nBo,Ada\n",
    "page": "<html><h2>Cup</h2><table><tr><th>White<th>Black<th>Result"
    "<tr><td rowspan=2>Ada<td>Bo<td>1-0<tr><td>Cy<td>0-1</table>",
}


OPTIONS = [
    "",
    "--system elo --margin",
    "--system glicko2",
    "--period 2026-03",
    "--system elo --column winner=B --column loser=C",
]


def edited(text, changes):
    for position, length, scrap in changes:
        start = int(position * len(text))
        text = text[:start] + scrap + text[start + length :]
    return text.encode()


def assert_answered(answer):
    assert (answer.exit_code, bool(answer.players)) == ((1, False) if answer.errors else (0, True))


@given(st.one_of(scraps, st.text(max_size=12)))
def test_cells(text):
    assert not any((parser(text) or 0) < 0 for parser in (cells.rating, cells.number, cells.birth_year))
    assert all(day.year >= 1900 for day in dates.readings(text).values())
    assert time_control.pool_of(text) in (None, "standard", "rapid", "blitz")
    assert all(
        not each.first + each.second > 1 for sport in (CHESS, MATCHES) if (each := read_outcome(text, sport))
    )
    assert all(not each.score > 1 for notation in (*NOTATIONS, TRF) if (each := notation.read(text)))


@pytest.mark.parametrize("sample", SAMPLES)
@given(changes=edits, options=st.sampled_from(OPTIONS))
def test_events(sample, changes, options):
    Path("t.txt").write_bytes(edited(SAMPLES[sample], changes))
    answer = Answer(f"rate t.txt {options}")
    assert_answered(answer)
    assert (
        run(f"{'check' if answer.errors else 'rate'} t.txt {options} -o out.xlsx").exit_code
        == answer.exit_code
    )


RECIPE = """[[table]]
file = "t.*"
rows = "A1:F9"
heading_row = 1
layout = "games"
reports = true
owner = "Ada"
fill_down = ["date"]
skip_rows = [4]
columns = { date = "A", player = "Player", opponent = "D", result = "Result", colour = "$C" }
words = { win = "1-0" }
"""


@given(changes=edits)
@example(changes=[])
def test_recipes(changes):
    write("t.txt", SAMPLES["log"])
    Path("r.toml").write_bytes(edited(RECIPE, changes))
    assert_answered(Answer("rate t.txt --system elo --recipe r.toml"))


@given(
    sample=st.sampled_from(list(SAMPLES)),
    layout=st.sampled_from([None, *Layout]),
    cells=st.sampled_from([None, *GridCells]),
    columns=st.lists(st.tuples(st.sampled_from(list(ROLES)), st.sampled_from("ABCDEF")), max_size=5),
    owner=st.sampled_from([None, "Ada"]),
    reports=st.booleans(),
)
@example(sample="two lines", layout=None, cells=GridCells.SUMS, columns=[], owner=None, reports=True)
def test_any_roles_for_any_table(sample, layout, cells, columns, owner, reports):
    recipe = Recipe(layout=layout, cells=cells, columns=tuple(columns), owner=owner, reports=reports)
    write("t.txt", SAMPLES[sample])
    assert_answered(Answer(f"rate t.txt --system elo --recipe {write('r.toml', recipe.as_toml())}"))


ARBITERS = {
    "swiss": OPEN,
    "norm": (EXAMPLES / "international-round-5.csv").read_text("utf-8"),
    "grid": "Type: Double round robin\nRounds: 6\n" + GRID,
    "teams": "Bo.,,Owls,Rtg,-,,Bats,Rtg,2 : 0\n1,WGM,Ada,2300,-,,Bo,1900,1-0\n2,,Cy,1800,-,IM,Di,2400,*\n",
    "trf": SAMPLES["trf"] + f"142 2\n222 40/5400+30:900\n{'013 Owls':36}   1\n{'013 Bats':36}   2\n",
}


@pytest.mark.parametrize("sample", ARBITERS)
@given(changes=edits)
def test_whatever_is_rated_can_be_reported_and_read_back(sample, changes):
    Path("t.txt").write_bytes(edited(ARBITERS[sample], changes))
    answer = Answer("rate t.txt --k 20")
    assert Answer("check t.txt --submission").exit_code in (answer.exit_code, 1)
    if not answer.errors and len(answer.json["events"]) == 1:
        assert run("rate t.txt --k 20 -o out.xlsx").exit_code == run("rate t.txt -o out.trf").exit_code == 0
        again = Answer("rate out.trf --k 20")
        changes = [
            sorted(each["change"] or 0 for each in report.json["players"]) for report in (answer, again)
        ]
        assert again.errors or changes[0] == changes[1]


@pytest.mark.parametrize("sample", [COMBINED, XML], ids=["text", "xml"])
@given(changes=edits)
def test_fide_lists(sample, changes):
    write("t.csv", EVENT)
    Path("list.txt").write_bytes(edited(sample, changes))
    assert_answered(Answer("rate t.csv --fide-list list.txt"))


@given(changes=edits)
@example(changes=[(0.25, 0, ",")])  # a pooled score far above the pooled games
def test_players_tables(changes):
    write("t.csv", SWISS)
    table = "Name,ID,Rating,K,Birth year,Peak,Aliases,Pooled games,Pooled score,Pooled average\n"
    table += "Ada,7,2100,20,1999,2200,A|B,,,\nBo,8,,,,,,2,1,1700\n"
    Path("p.csv").write_bytes(edited(table, changes))
    assert_answered(Answer("rate t.csv --players p.csv"))


CLUB = {
    "club.toml": 'date_order = "dmy"\nnewcomers = "fide"\nseparate_pools = true\n'
    '[[changes]]\nfrom = "2026-03"\nk = 30\nregress = 0.5\n',
    "members.csv": "Name,ID,Rating,Previous games,Joined,Left,Guest\n"
    "Ada,7,2100,3,2026-01-01,,\nBo,8,,,,2026-09-01,no\n",
    "adjustments.csv": "Date,Name,Rating,Change,Reason,Pool\n2026-02-01,Ada,,-5,Why,\n"
    "2026-03-01,Bo,1700,,,rapid\n",
    "history.csv": "Name,2025-06,Dec 2025\nAda,2000,2050\n",
    "rounds.csv": "File,Round,Date\ncup.csv,1,2026-02-07\ncup.csv,2,2026-03-07\n",
    "results/cup.csv": SAMPLES["swiss"],
    "results/list.csv": SAMPLES["list"].replace("1-0", "0-1"),
}


@given(name=st.sampled_from(list(CLUB)), changes=edits)
@example(name="club.toml", changes=[])
def test_club_folders(name, changes):
    shutil.rmtree("c", ignore_errors=True)
    for each, text in CLUB.items():
        write(f"c/{each}", text)
    Path("c", name).write_bytes(edited(CLUB[name], changes))
    answer = Answer("club update c --through 2026-03 --dry-run")
    assert answer.exit_code == bool(answer.errors)
    assert changes or answer.players
