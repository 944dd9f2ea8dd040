"""Problems with the players, the dates, the standings and the report of an event that could be read."""

import re
from itertools import pairwise

from tests.app.remedies.case import to, upload
from tests.app.remedies.reading_cases import (
    DATED_SWISS,
    ELO,
    FIDE_LIST,
    GAME,
    GAMES,
    PAIR,
    players,
    rate,
    settings,
    with_column,
)
from tests.identity.test_fide_list import COMBINED, EVENT, ONE_POOL, combined, entry, figures
from tests.support import EXAMPLES, LIST_HEADING, SWISS

LISTED = "Date: 2026-03-07\n" + EVENT
"""Both its players are in FIDE's list."""
INTERNATIONAL = (EXAMPLES / "international.csv").read_text("utf-8-sig")
WITHOUT_FEDERATIONS = re.sub(",(?!ESP)[A-Z]{3},([mw]),", r",,\1,", INTERNATIONAL)
SWISS_ROUND = "White,White rating,Black,Black rating,Result\nAda,2100,Cy,1800,1-0\nDi,1650,Bo,1950,0-1"
UNDATED = "White,White rating,Black,Black rating,Result\nCy,1800,Di,1800,0-1"
APRIL = GAMES.replace("03-07", "04-07")
DAY = {"day": "2026-02-07"}


def fide(text=COMBINED, name="players_list.txt"):
    return [("/files/add/fide_list", upload(name, text))]


def reported(key, table, /, **rest):
    return rate(key, table, tab="Report to FIDE", **rest)


def timed(control, table=DATED_SWISS):
    return f"Time control: {control}\n{table}"


EIGHT = "".join(
    f"2026-03-07,{white},1800,{black},1800,1-0\n"
    for white, black in pairwise(["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"])
)

PLAYERS = [
    rate("ambiguous-name", GAMES, given=players("Name,ID\nBo Lind,A1\nBo Lind,A2"), correct=to("Bo Linder")),
    rate("below-1400", GAMES.replace("1800", "1200", 1)),
    rate(
        "duplicate-id", "No.,Name,Rtg,FIDE ID,1.Rd\n1,Ada,1800,11,2w1\n2,Bo,1800,11,1b0", correct={"D3": "12"}
    ),
    rate(
        "id-with-two-names",
        with_column("White FIDE ID", "11") + "2026-03-08,Zoe Wren,1800,Cy,1800,1-0,11",
        same_person=[],
        correct={"G3": "12"},
    ),
    rate(
        "k-assumed",
        LISTED,
        fide_list=FIDE_LIST,
        players=upload("p.csv", "Name,K\nSoto Ada,20\nBo Mölk,20"),
        player_details={"k:Soto Ada": "20", "k:Bo Mölk": "20"},
    ),
    rate("list-differs", LISTED.replace("1900", "1950"), given=fide(), ratings_from={"ratings_from": "list"}),
    rate(
        "list-month",
        LISTED,
        given=fide(ONE_POOL.replace("MAR26", "JAN25"), "standard_rating_list.txt"),
        other_file=upload("standard_march.txt", ONE_POOL),
    ),
    rate(
        "lists-disagree",
        GAMES,
        given=players("Name,K\nBo Lind,20") + players("Name,K\nBo Lind,40", "more.csv"),
        correct={"B2": "20"},
    ),
    rate(
        "name-reordered",
        GAMES + "2026-03-08,Torvel Ana,1800,Cy,1800,1-0",
        same_person=[],
        correct={"B3": "Ana Torvel"},
    ),
    rate(
        "no-ratings",
        "No.,Name,FED,1.Rd\n1,Soto Ada,ESP,2w1\n2,Bo Mölk,GER,1b0",
        players=upload("p.csv", "Name,Rating\nSoto Ada,1800\nBo Mölk,1900"),
        fide_list=FIDE_LIST,
        system=[],
        only_standings=[],
    ),
    rate(
        "no-standard-list",
        LISTED.replace("Bo Mölk,1900", "Cy,0"),
        given=settings(pool="rapid") + fide(ONE_POOL, "rapid_rating_list.txt"),
        fide_list=FIDE_LIST,
    ),
    rate(
        "not-a-fide-list",
        GAMES,
        given=fide("Name,K\nBo Lind,20", "own.csv"),
        other_file=FIDE_LIST,
        players=upload("own.csv", "Name,K\nBo Lind,20"),
    ),
    rate(
        "not-in-list",
        "Date,White,Black,Result\n2026-03-07,Ada,Bo,1-0",
        given=players("Name,Rating\nAda,1800\nBob Marsh,1700"),
        correct=to("Bob Marsh"),
    ),
    rate(
        "odd-rating",
        GAMES + "2026-03-07,Cy,1750,Di,1900,1-0\n2026-03-07,Jo,180,Kai,1810,1-0",
        correct=to("1800"),
    ),
    rate(
        "rated-then-unrated",
        "Date : 2026/01/10 to 2026/03/20\n" + SWISS,
        beside={"open.csv": LIST_HEADING + "2026-02-10,Bo,,Eva,1960,1-0"},
        correct={"C2": "1950"},
    ),
    rate(
        "several-in-list",
        LISTED.replace("ESP", ""),
        given=fide(),
        player_details={"fide_id:Soto Ada": "11"},
        correct={"D3": "ESP"},
    ),
    rate(
        "similar-names",
        GAMES + "2026-03-08,Ana Torvell,1800,Cy,1800,1-0",
        same_person=[],
        correct={"B3": "Ana Torvel"},
    ),
    rate(
        "standard-rating-by-name",
        LISTED.replace("1900", ""),
        given=settings(pool="rapid") + fide(),
        player_details={"fide_id:Bo Mölk": "13"},
        correct=to("1900"),
    ),
]
DATES = [
    rate("date-assumed", SWISS, date={"date": "2026-03-07"}),
    rate(
        "duplicate-event",
        SWISS,
        beside={"u.csv": SWISS + "\n"},
        date_tables=DAY,
        remove_file=[],
        correct={"B2": "Eva"},
    ),
    rate("earlier-rules", GAMES.replace("2026", "2012")),
    rate(
        "event-order-assumed",
        f"Event,{LIST_HEADING}B,2026-03-07,Ada,1900,Bo,1900,½-½\nA,2026-03-07,Ada,1800,Cy,1800,½-½",
        correct={"B2": "2026-03-08"},
    ),
    rate(
        "event-within-another",
        SWISS,
        beside={"u.csv": SWISS_ROUND},
        date_tables=[DAY, {"day": "2026-03-07"}],
        remove_file=[],
        correct={"E2": "0-1"},
    ),
    rate("games-left-out", GAMES + APRIL.removeprefix(LIST_HEADING), given=settings(period="2026-04")),
    rate(
        "long-period.undated",
        "Player 1,Player 2,Result\n" + "".join(f"Ana,Ben,99-{n + 10}\n" for n in range(36)),
        given=ELO,
    ),
    rate(
        "no-games.period",
        SWISS,
        given=settings(period="2026-05"),
        period={"period": ""},
        date={"date": "2026-05-02"},
    ),
    rate("odd-date", LIST_HEADING + EIGHT + "2025-03-07,Jo,1800,Kai,1800,1-0", correct=to("2026-03-07")),
    rate(
        "pool-assumed",
        GAMES,
        name="rapid.csv",
        pool={"pool": "standard"},
        correct=["Insert a row above", {"A1": "Time control: 90 min + 30 sec"}],
    ),
    rate(
        "shared-games.copy",
        LIST_HEADING + EIGHT,
        beside={"u.csv": LIST_HEADING + EIGHT.replace("Ivy", "Jo")},
        remove_file=[],
        correct="Empty this row",
    ),
    rate(
        "undated-event.last",
        GAMES,
        beside={"april.csv": APRIL, "cup.csv": UNDATED},
        insert_row=[{}, {"A1": "2026-02-07"}],
        correct={"F1": "Date", "F2": "2026-02-07"},
    ),
    rate(
        "undated-games",
        LIST_HEADING + ",Cy,1800,Di,1800,1-0\n" + GAME + GAME.replace("03-07", "04-07"),
        correct={"A2": "2026-04-07"},
    ),
    rate(
        "unequal-times", "222 W300-B240\n" + PAIR, name="t.trf", pool={"pool": "blitz"}, correct=to("222 300")
    ),
]
STANDINGS = [
    rate(
        "bad-prize.rising",
        {"Open": SWISS, "Prizes": "Prize,Amount\nFirst,50\nSecond,100"},
        name="t.xlsx",
        correct={"B2": "500"},
    ),
    rate(
        "bad-tiebreak.round-robin",
        "Type: Round robin\n" + SWISS,
        given=settings(tiebreaks="BH"),
        tiebreaks={"tiebreaks": "SB"},
        correct={"A1": "Type: Swiss"},
    ),
    rate(
        "bye-unscored",
        "Round,White,Black,Result\n1,Ada,Bo,1-0\n1,Cy,bye,\n2,Cy,Ada,1-0\n2,Bo,bye,1-0",
        given=settings(system="elo", tiebreaks="BH"),
        correct={"D3": "1-0"},
    ),
    rate(
        "no-standings",
        "Home,Away,Score\nAna / Bo,Cy / Di,3-1\nAna / Cy,Bo / Di,3-1",
        given=settings(system="elo", tiebreaks="WIN"),
        tiebreaks={"tiebreaks": ""},
        correct={"A2": "Ana", "B2": "Cy", "A3": "Bo", "B3": "Di"},
    ),
    rate(
        "norm-undecided",
        WITHOUT_FEDERATIONS,
        players=upload("p.csv", "Name,FED\nKiran Ravindrel,IND"),
        fide_list=upload(
            "players_list.txt", combined(entry(900000101, "Ravindrel, Kiran", "IND", figures(2590, 10)))
        ),
        player_details={"federation:Ravindrel, Kiran": "IND"},
    ),
    rate(
        "places-differ.chosen",
        SWISS.replace("No.", "Rk.")
        .replace("3w1", "3w+")
        .replace("1b0,4w", "1b-,4w")
        .replace("3b+", "3b1")
        .replace("2w-", "2w0"),
        given=settings(tiebreaks="WON"),
        tiebreaks={"tiebreaks": ""},
        tiebreak_rules={"tiebreak_rules": "virtual"},
        correct={"A1": "No."},
    ),
    rate(
        "prize-undecided",
        {"Open": SWISS, "Prizes": "Prize,Amount,Sex\nBest woman,50,women"},
        name="t.xlsx",
        player_details={"sex:Ada": "w", "sex:Bo": "m"},
        players=upload("p.csv", "Name,Sex\nAda,f\nBo,m"),
        correct={"C2": ""},
    ),
    rate(
        "tiebreak-dropped",
        SWISS.replace("Rtg", "Remark"),
        given=[*players("Name,Rating\nAda,2100\nBo,1950\nDi,1650"), *settings(tiebreaks="ARO")],
        tiebreaks={"tiebreaks": "SB"},
        players=upload("p.csv", "Name,Rating\nCy,1800"),
        player_details={"rating:Cy": "1800"},
    ),
]
SLOW = {"time_control": "120 min + 30 sec"}
REPORT = [
    reported("event-unfinished", "Number of rounds: 5\n" + DATED_SWISS),
    reported("first-period-short", timed("90 min / 20 moves + 60 min"), event_details=SLOW),
    reported(
        "match-not-rated", "No.,Name,Rtg,1.Rd,2.Rd\n1,Ada,1800,2w1,2b1\n2,Bo,,1b0,1w0", correct={"C3": "1700"}
    ),
    reported(
        "missing-detail",
        DATED_SWISS,
        event_details=SLOW,
        host={"host": "ESP"},
        correct=["Insert a row above", {"A1": "Time control: 120 min"}],
    ),
    reported(
        "missing-fide-id.several", LISTED, fide_list=FIDE_LIST, player_details={"fide_id:Soto Ada": "11"}
    ),
    reported(
        "name-cut",
        DATED_SWISS.replace("Ada", "Ada Maximiliane Lindqvist-Aramburu de Soto"),
        correct=to("Ada Soto"),
    ),
    reported("report-late", GAMES.replace("2026", "2025")),
    reported(
        "report-monthly",
        GAMES + APRIL.replace("04-07", "05-07").removeprefix(LIST_HEADING),
        period={"period": "2026-03"},
    ),
    reported("rounds-assumed", "Name,Rtg,1,2,3\nAda,1800,*,½,1\nBo,1800,½,*,0\nCy,1800,0,1,*"),
    rate("rounds-assumed.more", INTERNATIONAL, given=settings(rounds="5"), rounds={"rounds": "9"}),
    reported(
        "time-control-too-long",
        timed("90 min + 30 sec"),
        given=settings(pool="rapid"),
        pool={"pool": "standard"},
        event_details={"time_control": "15 min"},
    ),
    reported("time-control-too-short", timed("60 min"), event_details=SLOW),
    reported(
        "too-many-rounds-a-day",
        timed("180 min + 30 sec", "Date: 2026-03-07 to 2026-03-07\n" + SWISS),
        event_details={"time_control": "90 min + 30 sec"},
    ),
]
CASES = [*PLAYERS, *DATES, *STANDINGS, *REPORT]
