"""Who wins what, how it is shared, and what a missing fact leaves open."""

import random
from datetime import date
from itertools import product

import pytest
from openpyxl import load_workbook

from elobatch.engine.prizes import prize_list
from elobatch.engine.standings import EventStandings
from elobatch.model.choices import Share, TieBreakRules
from elobatch.model.events.pairing_cards import Pairing, PairingCard
from elobatch.model.events.prizes import MAIN_LIST, Category, Prize
from elobatch.model.events.standings import PlacesFrom, Placing, Standings
from elobatch.model.problems.findings import NOWHERE
from elobatch.model.ratings.codes import GameKind
from tests.render.test_workbook import rated, values
from tests.support import Answer, rows_of, run, write, write_workbook

# Ada, Bo, Cy and Di have a point each, and stand in that order.
EVENT = """\
Pine Open
Date: 2026-04-06
Rk.,Name,Rtg,FED,Sex,Born,Team,1.Rd
1,Ada,2100,ESP,f,1990,Owls,5w1
2,Bo,2000,ARG,m,2012,Bats,6w1
3,Cy,1750,ESP,m,1985,Owls,7w1
4,Di,1700,ARG,f,2013,Bats,8w1
5,Ed,1600,ESP,m,1950,Owls,1b0
6,Flo,1500,ESP,f,2014,Owls,2b0
7,Gus,,ESP,m,2001,Bats,3b0
8,Hal,1450,ESP,m,1970,Owls,4b0
"""
SHARED_PLACES = EVENT.replace("Rk.", "No.")
MAIN = "Prize,Amount,Rating below,Unrated,Born from,Sex\nFirst,500\nSecond,300\nThird,200\n"


def answer_to(prizes, options="", event=EVENT):
    return Answer(f"rate {write('t.csv', event)} --k 20 --prizes {write('p.csv', prizes)} {options}")


def money(prizes, options="", event=EVENT):
    answer = answer_to(prizes, options, event)
    assert answer.errors == []
    return {each["player"]: each["amount"] for each in answer.json["prizes"] if each["amount"]}


def winners(prizes, event=EVENT):
    return [(each["prize"], each["player"]) for each in answer_to(prizes, event=event).json["prizes"]]


@pytest.mark.parametrize(
    ("share", "amounts"), [("place", [500, 300, 200]), ("equal", [250] * 4), ("hort", [375, 275, 225, 125])]
)
def test_the_three_ways_to_share(share, amounts):
    assert money(MAIN, f"--share {share}") == dict(zip(("Ada", "Bo", "Cy", "Di"), amounts, strict=False))


def test_those_who_share_a_place_share_its_prizes_to_the_cent():
    assert list(money(MAIN, event=SHARED_PLACES).values()) == [250] * 4
    assert list(money("Prize,Amount\nFirst,100.03\n", event=SHARED_PLACES).values()) == [25.03, 25, 25, 25]


def test_a_player_takes_the_most_valuable_prize_and_the_rest_pass_down():
    assert money(f"{MAIN}Under 1800,250,1800,no\nSecond under 1800,50,1800,no\n") == {
        **{"Ada": 500, "Bo": 300, "Cy": 250, "Di": 200, "Ed": 50}
    }


def test_on_equal_value_the_higher_row_wins():
    assert ("Third", "Cy") in winners(f"{MAIN}Under 1800,200,1800,no\n")
    assert ("Under 1800", "Cy") in winners(MAIN.replace("Third", "Under 1800,200,1800,no\nThird"))


def test_the_main_list_is_shared_again_without_whoever_leaves_it():
    assert money(f"{MAIN}Junior,260,,,2010\n", "--share equal") == {
        "Ada": 333.34,
        "Cy": 333.33,
        "Di": 333.33,
        "Bo": 260,
    }


def test_equal_claims_to_a_category_divide_all_that_they_get():
    # Cy and Di are both under 1800. With one of them on that prize, three share the main list.
    prizes = f"{MAIN}Under 1800,360,1800,no\n".replace("Third,200", "Third,100")
    assert money(prizes, event=SHARED_PLACES) == {"Ada": 300, "Bo": 300, "Cy": 330, "Di": 330}


def test_nobody_leaves_a_shared_place_for_less_than_their_share():
    prizes = f"{MAIN}Best woman,200,,,,women\n".replace("Third,200", "Third,100")
    assert money(prizes, event=SHARED_PLACES) == dict.fromkeys(("Ada", "Bo", "Cy", "Di"), 225) | {"Flo": 200}


@pytest.mark.parametrize(
    ("heading", "value", "winner"),
    [
        ("Rating from", "1500", "Ada"),
        ("Unrated", "yes", "Gus"),
        ("Born from", "2013", "Di"),
        ("Born until", "1960-12-31", "Ed"),
        ("Sex", "men", "Bo"),
        ("Federation", "arg", "Bo"),
        ("Team", "bats", "Bo"),
    ],
)
def test_each_condition(heading, value, winner):
    assert winners(f"Prize,Amount,{heading}\nBest,10,{value}\n") == [("Best", winner)]


def test_trophies_go_by_place_beside_the_money():
    table = f"{MAIN}Cup,\nBronze medal,\nWomen's cup,,,,,f\nWomen's plate,,,,,f\n"
    assert winners(table)[3:] == [
        ("Cup", "Ada"),
        ("Bronze medal", "Cy"),
        ("Women's cup", "Ada"),
        ("Women's plate", "Di"),
    ]
    assert winners("Prize,Amount\nFirst,50\n2nd,20\n3rd,\n")[2] == ("3rd", "Cy")
    assert winners("Prize,Sex\n25th anniversary cup,f\n", SHARED_PLACES) == [
        ("25th anniversary cup", each) for each in ("Ada", "Di")
    ]


def test_a_missing_birth_year_leaves_open_only_what_it_could_change():
    event = EVENT.replace("1985", "")
    assert money(f"{MAIN}Junior,50,,,2013\n", event=event) == {"Ada": 500, "Bo": 300, "Cy": 200, "Di": 50}
    answer = answer_to(f"{MAIN}Junior,250,,,2013\n", "-o out.xlsx", event)
    assert [each["player"] for each in answer.json["prizes"]] == ["Ada", "Bo"]
    assert {(each["cell"], "birth year or date of Cy" in each["message"]) for each in answer.problems} == {
        ("A4", True),
        ("A5", True),
    }
    rows = values(load_workbook("out.xlsx")["Prizes"], "Prize", "Player", "Remark")
    assert rows[0] == ("Junior", None, "Undecided. Supply the birth year or date of Cy.")


@pytest.mark.parametrize(
    ("rest", "winner"), [(",yes", ["Gus"]), (",no", ["Hal"]), ("\nUnrated,,,yes", ["Hal"]), ("", [])]
)
def test_whether_the_unrated_are_below_a_rating_is_the_tables_to_say(rest, winner):
    assert list(money(f"Prize,Amount,Rating below,Unrated\nUnder 1500,10,1500{rest}\n")) == winner


def test_who_never_came_wins_nothing():
    assert (
        money(
            "Prize,Amount,Born until\nVeteran,10,1960\n",
            event=EVENT.replace("5w1", "5w+").replace("1b0", "1b-"),
        )
        == {}
    )


@pytest.mark.parametrize("amount", ["1000.5", '"1,000.50"', '"1.000,50 €"', "$1000.50", "EUR 1 000.50"])
def test_amounts_as_people_write_them(amount):
    assert money(f"Prizes of the open\n\nPRIZE,Amount (€),Note\nFirst,{amount},cash\n\nTotal,{amount}\n") == {
        "Ada": 1000.5
    }


@pytest.mark.parametrize(
    ("table", "cell"),
    [
        *(
            (f"Prize,Amount\nFirst,{amount}\n", "B2")
            for amount in ("-5", "a book", "2 books", "1k", "10%", "5+5")
        ),
        ("Prize,Amount\n,50\n", "A2"),
        ("Prize,Amount,Age\nFirst,50,12\n", "C1"),
        ("Prize,Rating below\nFirst,low\n", "B2"),
        ("Prize,Rating below,Rating from\nFirst,1600,1800\n", "A2"),
        ("Prize,Born from\nFirst,03/04/2012\n", "B2"),
        ("Prize,Born from\nFirst,14\n", "B2"),
        ("Prize,Sex\nFirst,any\n", "B2"),
        ("Prize,Unrated\nFirst,perhaps\n", "B2"),
        ("Prize,Federation\nFirst,Narnia\n", "B2"),
        ("Name,Amount\nAda,5\n", None),
        ("Prize\n" + "Cup\n" * 501, None),
    ],
    ids=range(17),
)
def test_a_faulty_row_is_an_error_at_its_place(table, cell):
    assert answer_to(table).errors == [("bad-prize", cell)]


TROPHY_FIRST = "Prize,Amount,Sex\nFirst,\nSecond,300\nThird,100\n"


@pytest.mark.parametrize(
    ("more", "options", "amounts"),
    [
        ("", "", {"Bo": 300, "Cy": 100}),
        ("", "--share equal", dict.fromkeys(("Ada", "Bo", "Cy", "Di"), 100)),
        ("Best woman,50,women", "", {"Ada": 50, "Bo": 300, "Cy": 100}),
        ("Best man,500,men", "", {"Bo": 500, "Cy": 300, "Di": 100}),
        ("Fourth,50\nBest woman,200,women", "--share equal", {"Ada": 200, "Bo": 150, "Cy": 150, "Di": 150}),
    ],
)
def test_a_first_place_with_only_a_trophy_leaves_the_money_to_the_next(more, options, amounts):
    assert money(TROPHY_FIRST + more, options) == amounts
    assert ("First", "Ada") in winners(TROPHY_FIRST + more)


@pytest.mark.parametrize(
    ("table", "shown", "style"),
    [
        ("Prize,Amount\nFirst,€500\nSecond,300", "€300", r"\€#,##0_W"),
        ("Prize,Amount\nFirst,500 kr\nSecond,300 kr", "300 kr", r"#,##0\ \k\r_W"),
        ("Prize,Amount (EUR)\nFirst,500\nSecond,300", "300 EUR", r"#,##0\ \E\U\R_W"),
    ],
)
def test_the_currency_reaches_the_ceremony(table, shown, style):
    said = run(f"rate {write('t.csv', EVENT)} --k 20 --prizes {write('p.csv', table)} -o out.xlsx").stdout
    assert f"Second · Bo · {shown}" in said and f"Handed out: {shown.replace('300', '800')} of" in said
    cells = [cell for row in load_workbook("out.xlsx")["Prizes"] for cell in row]
    assert [cell.number_format for cell in cells if cell.value == 300] == [style]


def test_a_team_that_nobody_plays_for_is_named():
    assert "Bats; Owls" in answer_to("Prize,Team\nCup,Ouls\n").problem("bad-prize")["message"]


def test_a_workbooks_own_sheet_and_the_order_of_the_ceremony():
    prizes = rows_of(f"{MAIN}=1+1,40,,,2013\n")
    write_workbook("t.xlsx", Open=EVENT, Prizes=prizes)
    sheet = load_workbook("t.xlsx")
    sheet["Prizes"]["A5"].data_type = "s"
    sheet.save("t.xlsx")
    _, workbook = rated("t.xlsx --k 20")
    assert values(workbook["Prizes"], "Prize", "Player", "Amount", "Signature") == [
        ("=1+1", "Di", 40, None),
        ("Third", "Cy", 200, None),
        ("Second", "Bo", 300, None),
        ("First", "Ada", 500, None),
    ]
    assert "First · Ada · 500" in run("rate t.xlsx").stdout


def test_a_sheet_of_past_winners_is_no_table_of_prizes():
    write_workbook("t.xlsx", Open=EVENT, Prizes="Prize,Winner,Paid\nFirst,Ada,yes")
    answer = Answer("rate t.xlsx --k 20")
    assert (answer.errors, answer.json["prizes"]) == ([], [])


def test_the_table_of_prizes_is_never_written_over():
    write("t.csv", EVENT)
    assert run(f"rate t.csv --prizes {write('p.csv', MAIN)} -o p.csv --force").exit_code == 2


def test_a_trophy_goes_to_the_place_that_it_names():
    assert winners("Prize,Amount\n1st,100\n5th place book,\n")[1] == ("5th place book", "Ed")
    assert winners("Prize\nTrofeo San Vicente\n") == [("Trofeo San Vicente", "Ada")]
    assert winners("Prize\nThird place trophy\n") == [("Third place trophy", "Cy")]


@pytest.mark.parametrize(
    "listed",
    [
        "Champion trophy|Runner-up trophy",
        "Winner's trophy|Runner up trophy",
        "Champion 25-26|1st Runner-up|2nd runner-up",
        "Copa campeón|Copa subcampeón|Puesto 3",
        "1er lugar|2do lugar|3er lugar",
        "Vereinsmeister|Vizemeisterin|Rang 3",
        "Médaille d'or|Médaille d'argent|Médaille de bronze",
        "Championne|Vice-championne|3ème",
        "Campeã|Vice|Terceira colocação",
    ],
)
def test_trophies_go_to_their_named_places_from_any_row(listed):
    names = listed.split("|")
    won = dict(winners("\n".join(["Prize", *reversed(names)])))
    assert won == dict(zip(names, ["Ada", "Bo", "Cy"], strict=False))


def test_money_in_the_order_of_a_ceremony_and_with_its_fund():
    assert money("Prize,Amount\n3rd,100\n2nd,200\n1st,300\nPrize fund,600\n") == {
        "Ada": 300,
        "Bo": 200,
        "Cy": 100,
    }


@pytest.mark.parametrize(
    ("rows", "severity", "cell"),
    [
        ("1st,\n3rd,300\n4th,200", "error", "A3"),
        ("1st,€300\n2nd,$200", "warning", "A3"),
        ("1st,300\n2nd-4th,100", "error", "A3"),
        ("Main,300\nAll together,800", "warning", "A3"),
        ("1. Preis,500\nDamenpreis,100", "error", "A3"),
        ("1st,500\n2nd,200\nBest game,100", "error", "A4"),
        ("1st,500\n4th-6th book,", "error", "A3"),
        ("1st,500\nLast place spoon,", "error", "A3"),
        ("1st,500\nBest game,", "error", "A3"),
        ("1º,500\n2º a 4º,100", "error", "A3"),
        ("1st,500\n2-4 place,100", "error", "A3"),
        ("1st,500\n2nd & 3rd,100", "error", "A3"),
        ("Sixth place book,\nFifteenth place book,", "error", "A3"),
        ("First,300\nBest woman,100", "warning", "A3"),
        ("First,300\nU12 cup,", "warning", "A3"),
    ],
)
def test_a_name_that_says_otherwise_than_its_row(rows, severity, cell):
    problem = answer_to(f"Prize,Amount\n{rows}\n").problem("bad-prize")
    assert (problem["severity"], problem["cell"]) == (severity, cell)


def test_one_month_of_a_long_event_has_no_places_or_prizes():
    games = "Date,Round,White,Black,Result\n2026-03-02,1,Ada,Bo,1-0\n2026-04-06,2,Bo,Ada,1-0\n"
    answer = answer_to(MAIN, "--system elo --period 2026-04 -o out.xlsx", games)
    assert (answer.json["standings"], answer.json["prizes"], answer.problem("no-standings")["severity"]) == (
        [],
        [],
        "warning",
    )


CATEGORIES = [MAIN_LIST, Category(rating_below=1800), Category(born_from=date(2010, 1, 1)), Category(sex="w")]


def drawn(seed):
    chance = random.Random(seed)
    prizes = [
        Prize("", cents, category)
        for category in CATEGORIES
        for cents in sorted(
            chance.choices([0, 1000, 2000, 3333, 5000, 10001], k=chance.randint(0, 4)),
            reverse=chance.random() < 0.9,
        )
    ]
    points = sorted(chance.choices(range(5), k=chance.randint(2, 10)), reverse=True)
    rows = []
    for at, each in enumerate(points):
        is_shared = at and each == points[at - 1] and chance.random() < 0.4
        rows.append(Placing(at, "", at, rows[-1].place if is_shared else at + 1, each))
    game = [Pairing(1, 0, GameKind.PLAYED, 1)]
    cards = [
        PairingCard(
            "",
            "",
            NOWHERE,
            None,
            chance.choice([1500, 2000]),
            game,
            sex=chance.choice("mw"),
            born=chance.choice(["1990", "2012"]),
        )
        for _ in rows
    ]
    return (
        prizes,
        EventStandings(Standings(rows, PlacesFrom.FILE, TieBreakRules.OF_2026)),
        cards,
        chance.choice(list(Share)),
    )


def test_prizes_never_exceed_the_fund_and_nobody_wins_two_in_money():
    for seed in range(3000):
        prizes, standings, cards, share = drawn(seed)
        result = prize_list(prizes, standings, cards, share)
        paid = [each for each in result.awards if each.cents]
        used = {row for each in paid for row in each.prizes}
        assert (
            sum(each.cents for each in paid)
            == sum(prizes[row].cents for row in used)
            <= sum(each.cents for each in prizes)
        ), seed
        assert len({each.competitor for each in paid}) == len(paid), seed
        assert result.undecided == [], seed


def test_what_is_decided_stays_so_whatever_the_missing_facts_turn_out_to_be():
    open_prizes = 0
    for seed in range(1500):
        prizes, standings, cards, share = drawn(seed)
        gaps = {
            (random.Random(seed + each).randrange(len(cards)), fact)
            for each, fact in enumerate(("born", "sex", "born"))
        }

        gaps = sorted(gaps)

        def with_facts(facts, cards=cards, gaps=gaps):
            known = list(cards)
            for (at, name), value in zip(gaps, facts, strict=True):
                known[at] = known[at]._replace(**{name: value})
            return known

        partly = prize_list(prizes, standings, with_facts([None] * len(gaps)), share)
        open_prizes += len(partly.undecided)
        assert all(each.lacking for each in partly.undecided), seed
        accounted = {row for each in partly.awards for row in each.prizes} | {
            each.prize for each in partly.undecided
        }
        for facts in product(*({"born": ("1990", "2012"), "sex": "mw"}[name] for _, name in gaps)):
            whole = prize_list(prizes, standings, with_facts(facts), share)
            assert set(partly.awards) <= set(whole.awards), seed
            assert {row for each in whole.awards for row in each.prizes} <= accounted, seed
    assert open_prizes > 1000
