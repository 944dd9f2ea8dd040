from itertools import combinations, product
from pathlib import Path

import pytest
from openpyxl import load_workbook

import elobatch
from elobatch.engine.arbiter.trf_form import berger
from tests.engine.arbiter_support import FIELD, at_home, changed, facts, norms, norms_in, write_event
from tests.support import Answer, run, write


def said(arguments):
    return " ".join(run(f"rate {arguments} --explain Soto").stdout.split())


def test_six_of_nine_is_a_gm_norm_and_half_a_point_less_is_not():
    found = norms("111======")
    assert facts(found["GM"], "status", "games", "score", "average", "performance") == (
        "made",
        9,
        6,
        2475,
        2600,
    )
    assert facts(found["GM"], "required", "credited") == (6, 9)
    assert facts(found["IM"], "required", "credited") == (4.5, 10)
    assert list(norms("11=======")) == ["IM"]


@pytest.mark.parametrize(
    ("soto", "expected"),
    [
        ("Soto,2300,,ESP,f", "GM IM WGM WIM"),
        ("Soto,2300,FM,ESP,m", "GM IM"),
        ("Soto,2300,IM,ESP,f", "GM WGM"),
        ("Soto,2300,WGM,ESP,", "GM IM"),
        ("Soto,2300,WFM,ESP,", "GM IM WGM WIM"),
        ("Soto,2300,GM,ESP,f", ""),
    ],
)
def test_only_titles_that_are_open_to_the_player(soto, expected):
    assert " ".join(norms("111======", soto=soto)) == expected


@pytest.mark.parametrize(
    ("results", "field", "article"),
    [
        ("111=====-", FIELD, "1.4.1"),
        ("111======", changed("federation", Jung="NON"), "1.4.1"),
        ("111======", changed("federation", at_home(), Berg="GER", Costa="FID"), "1.4.3"),
        ("111======", changed("federation", at_home(), Berg="GER", Costa="ITA", Dahl="NOR"), "1.4.4"),
        ("111======", changed("title", Berg="IM"), "1.4.5"),
        ("111======", changed("title", Faro="CM", Gil="AGM"), "1.4.5"),
        ("111111111", [(name, 2379, *rest) for name, _, *rest in FIELD], "1.4.8"),
    ],
)
def test_a_missed_norm_names_the_first_article_not_met(results, field, article):
    assert facts(norms(results, field=field)["GM"], "status", "failed", "credited") == (
        "missed",
        article,
        None,
    )


def test_a_forfeit_win_leaves_eight_games_but_a_last_round_one_may_count_as_a_loss():
    assert facts(norms("111===+==")["GM"], "status", "games", "credited") == ("made", 8, 9)
    assert facts(norms("1111====+")["GM"], "status", "games", "score") == ("made", 9, 6)
    assert facts(norms("111=====+")["GM"], "status", "games", "score") == ("made", 8, 5.5)
    assert norms("111===+==", "--rounds 10")["GM"]["status"] == "open"


@pytest.mark.parametrize(("bye", "status"), [("U", "made"), ("F", "missed"), ("H", "missed")])
def test_only_the_pairings_bye_stands_in_for_a_game(bye, status):
    def line(number, title, name, rating, federation, rounds):
        return f"001 {number:4} m{title:>3} {name:33} {rating} {federation}{'':33}{rounds}\n"

    own = "".join(f"  {at + 2:4} w {mark}" for at, mark in enumerate("1111===="))
    lines = [line(1, "", "Soto", 2300, "ESP", f"{own}  0000 - {bye}")]
    for at, (name, rating, title, federation) in enumerate(FIELD[:8]):
        lines.append(
            line(at + 2, title, name, rating, federation, " " * 10 * at + f"     1 b {'0000===='[at]}")
        )
    write("t.trf", "012 Open\n" + "".join(lines))
    assert norms_in(Answer("rate t.trf"))["GM"]["status"] == status


@pytest.mark.parametrize(
    ("results", "kind", "expected"),
    [
        ("111====", "team-championship", ("made", 7)),
        ("111====", "world-cup", ("missed", None)),
        ("111=====", "world-cup", ("made", 9)),
    ],
)
def test_championships_that_need_fewer_games(results, kind, expected):
    assert facts(norms(results, f"--norm-event {kind}")["GM"], "status", "credited") == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--norm-event zonal", ("made", "1.4.3c")),
        ("--norm-event national --host esp", ("made", "1.4.3a")),
        ("--norm-event national", ("made", "1.4.3a")),
        ("--norm-event national --host POR", ("missed", None)),
        ("", ("missed", None)),
    ],
)
def test_claimed_exemptions(options, expected):
    assert facts(norms("111======", options, field=at_home())["GM"], "status", "exemption") == expected


def with_foreigners(count=20, absent=()):
    """Soto meets only Spaniards, while some foreign masters draw with each other."""
    names = [f"Guest {chr(65 + at) * 4}" for at in range(count)]
    field = at_home() + [(name, 2100, "IM", ("GER", "ITA", "NOR")[at % 3]) for at, name in enumerate(names)]
    arguments = write_event("111======", field, soto="Soto,2550,,ESP,m")
    with Path("t.csv").open("a", encoding="utf-8") as file:
        for number in range(1, 10):
            for at in range(0, count, 2):
                if at or number not in absent:
                    file.write(f"{number},{names[at]},{names[at + 1]},½-½\n")
    return arguments


def test_an_international_open_needs_its_host_and_twenty_foreigners_in_every_round():
    assert norms_in(Answer(f"rate {with_foreigners()} --host ESP"))["GM"]["exemption"] == "1.4.3d"
    assert norms_in(Answer(f"rate {with_foreigners()} --host GER"))["GM"]["failed"] == "1.4.3"
    assert norms_in(Answer(f"rate {with_foreigners(18)} --host ESP"))["GM"]["failed"] == "1.4.3"
    assert "either reading" in said(f"{with_foreigners(absent=[4])} --host ESP")
    assert "either reading" not in said(f"{with_foreigners(absent=[4, 5])} --host ESP")
    undecided = Answer(f"rate {with_foreigners()} --strict")
    assert norms_in(undecided) == {}
    assert all("--host" in each["message"] for each in undecided.problems)
    assert undecided.codes == {"norm-undecided"}


@pytest.mark.parametrize(
    ("field", "wanted"),
    [
        ([(*each[:2], "", each[3]) for each in FIELD], "The files give no titles"),
        (changed("title", Berg="Grand"), "the title, or a blank for none, of Berg"),
        (
            changed("federation", at_home(), Berg="GER", Costa="", Dahl="Norway", Engel=""),
            "federation of Costa; Dahl; Engel",
        ),
    ],
)
def test_what_is_missing_gives_no_verdict_but_says_what_to_supply(field, wanted):
    assert "GM" not in norms("111======", "-o out.xlsx", field=field)
    assert wanted in " ".join(str(row[0]) for row in load_workbook("out.xlsx")["Norms"].values)


def test_a_missing_federation_that_cannot_matter_leaves_the_verdict():
    assert norms("111======", field=changed("federation", Ito=""))["GM"]["status"] == "made"
    lacking = changed("title", changed("federation", Ito=""), Berg="IM")
    assert norms("111======", field=lacking)["GM"]["failed"] == "1.4.5"


def test_an_unknown_sex_is_asked_for():
    assert "add a Sex column" in said(write_event("=========", soto="Soto,2300,,ESP,"))


def test_rapid_and_plain_elo_have_no_norms():
    assert norms("111======", "--pool rapid") == norms("111======", "--system elo") == {}
    assert run(f"rate {write_event('1')} --system elo --norm-event zonal").exit_code == 2
    assert run(f"rate {write_event('1')} --host Spain").exit_code == 2


def test_after_round_five_the_scores_needed_follow_the_annex():
    # 3½ against a sum of 12,600. For 6 of 9 the sum must be 22,271, and for 6½ of 9, 21,902.
    assert facts(norms("11===", "--rounds 9")["GM"], "status", "needs", "games") == ("open", None, 5)
    text = said(f"{write_event('11===')} --rounds 9")
    assert "2½ of 4 against an average of 2418 or more → 3 of 4 against an average of 2326 or more" in text
    assert "Provisional: after round 5 of 9" in text


def test_a_norm_is_not_open_when_it_is_out_of_sight_or_of_reach():
    assert "GM" not in norms("0====", "--rounds 9")
    late = changed("title", Berg="IM", Costa="IM", Dahl="IM")
    assert "still to be met: 3" in said(f"{write_event('11====', late)} --rounds 9")
    assert norms("111====", "--rounds 9", field=late)["GM"]["failed"] == "1.4.5"


def test_a_norm_made_in_nine_rounds_stands_whatever_follows():
    longer = [*FIELD, ("Kerr", 2500, "", "SCO")]
    assert facts(norms("111======0", field=longer)["GM"], "status", "games") == ("made", 9)
    assert norms("111======*", field=longer)["GM"]["status"] == "made"


def grid(marks, field=FIELD):
    """All but Soto draw with each other."""
    players, flipped = [("Soto", 2300, "", "ESP"), *field], str.maketrans("10+-", "01-+")
    rows = [f"Name,Rtg,Title,FED,{','.join(map(str, range(1, len(players) + 1)))}"]
    for at, player in enumerate(players):
        cells = [marks[at - 1].translate(flipped), *"½" * len(field)] if at else ["", *marks]
        cells[at] = "*"
        rows.append(",".join(map(str, [*player, *cells])))
    return f"{write('t.csv', chr(10).join(rows))} --k 20 --date 2026-03-01"


def test_in_a_round_robin_every_round_counts_and_empty_cells_are_games_to_come():
    longer = [*FIELD, ("Kerr", 2500, "GM", "SCO")]
    assert "GM" not in norms_in(Answer(f"rate {grid('111½½½½½½0', longer)}"))
    answer = Answer(f"rate {grid('111½½½½  ')}")
    assert facts(norms_in(answer)["GM"], "status", "needs") == ("open", 1)
    assert facts(answer.json["events"][0], "rounds", "provisional") == (9, True)


def test_what_the_regulations_leave_open_is_said_where_it_decides():
    assert "a forfeit in a round robin" in said(grid("1111½½½½½-", [*FIELD, ("Kerr", 2500, "GM", "SCO")]))
    assert "The rest round" in said(grid("1111½½½½", FIELD[:8]))
    assert "A norm needs 120" in said(write_event("111======", above="Time control: 60+30\n"))


def test_a_months_cut_of_an_event_is_not_examined():
    write_event("111======")
    rows = "".join(f"2026-0{1 + at // 5}-0{1 + at},Soto,{who[0]},1-0\n" for at, who in enumerate(FIELD))
    write("t.csv", "Date,White,Black,Result\n" + rows)
    assert "--period leaves out" in said("t.csv --players p.csv --period 2026-01")


def test_the_certificate_has_what_it1_asks_for():
    field = changed("rating", [*FIELD, ("Kerr", 1500, "", "SCO")], Jung=2100)
    above = "Spring Open\nChief arbiter: Jo Bell (900000009)\nFederation: ESP\n"
    norms("1111====11", "-o out.xlsx", field=field, above=above, soto="Soto,2300,IM,ESP,m")
    rows = [
        [each for each in row if each is not None] for row in load_workbook("out.xlsx")["Certificates"].values
    ]
    assert rows[0] == ["GM norm: Soto"]
    for wanted in (
        ["Chief arbiter and ID", "Jo Bell (900000009)"],
        ["Opponents from the host federation", "2"],
        ["Titled opponents", "6 (GM 3, IM 2, WGM 0, WIM 0, FM 1, WFM 0)"],
        [9, "Jung", "KOR", 2100, 2200, "1"],
        [10, "Kerr", "SCO", 1500, "1", "ignored"],
        ["Opponents' average (Ra)", "2453"],
        ["Score required", "6½"],
        ["Points above the norm", "½"],
    ):
        assert wanted in rows


def test_python_has_the_norms_and_the_options():
    write_event("11===")
    report = elobatch.rate("t.csv", players="p.csv", rounds=9, host="ESP", norm_event="zonal")
    assert report.norms.query("player == 'Soto'")[["norm", "status"]].values.tolist() == [
        ["GM", "open"],
        ["IM", "open"],
    ]
    assert list(elobatch.rate("t.csv", players="p.csv", pool="rapid").norms) == list(report.norms)


def all_play_all(results, field, cycles=1, above="", leave_out=()):
    """By rounds, as far as Soto's results go. The others draw."""
    names, rows = ["Soto", *(each[0] for each in field)], []
    arguments, per_cycle = write_event("", field), len(names) - 1
    for cycle, (one, other) in product(range(cycles), combinations(range(len(names)), 2)):
        number = berger(one + 1, other + 1, len(names))[0] + cycle * per_cycle
        if number <= len(results) and (one, other) not in leave_out:
            result = {"1": "1-0", "=": "½-½", "0": "0-1"}["=" if one else results[number - 1]]
            rows.append(f"{number},{names[one]},{names[other]},{result}\n")
    write("t.csv", f"{above}Round,White,Black,Result\n{''.join(rows)}")
    return Answer(f"rate {arguments}")


@pytest.mark.parametrize("above", ["Rounds: 10\n", "Tournament type: Double round robin\n"])
def test_a_double_round_robin_is_not_over_after_nine_rounds(above):
    # The Annex asks 7½ of 10 against 2450.
    answer = all_play_all("11111====", [(name, 2450, *rest) for name, _, *rest in FIELD[:5]], 2, above)
    assert facts(norms_in(answer)["GM"], "status", "needs") == ("open", 0.5)
    assert facts(answer.json["events"][0], "rounds", "rounds_played") == (10, 9)


def test_a_round_robin_stays_one_when_a_game_is_missing():
    field = [*FIELD, ("Kerr", 2475, "GM", "SCO"), ("Lind", 2475, "GM", "FIN")]
    assert "GM" not in norms_in(all_play_all("1111=====00", field, leave_out=[(3, 4)]))


def test_clubs_in_an_individual_event_do_not_make_it_one_of_teams():
    arguments = with_foreigners()
    heading, *rows = Path("p.csv").read_text("utf-8").splitlines()
    write("p.csv", "\n".join([f"{heading},Team", *(f"{row},Club {at % 17}" for at, row in enumerate(rows))]))
    assert norms_in(Answer(f"rate {arguments} --host ESP"))["GM"]["exemption"] == "1.4.3d"


@pytest.mark.parametrize("row", ["", "7,Soto,bye,\n"])
def test_a_round_that_the_file_does_not_explain_is_asked_about(row):
    arguments = write_event("111===+==")
    write("t.csv", Path("t.csv").read_text("utf-8").replace("7,Soto,Holm,+:-\n", row))
    assert "why one round was not played" in said(arguments)


def test_a_blank_sex_is_no_man_where_women_are_blank_too():
    arguments = write_event("=========", changed("title", Ito="WGM"), soto="Soto,2300,,ESP,")
    write("p.csv", Path("p.csv").read_text("utf-8").replace("KOR,m", "KOR,f").replace(",m", ","))
    assert "add a Sex column" in said(arguments)


def test_no_norm_is_worked_out_while_the_files_have_errors():
    """A warning that a norm is undecided would be about games that may be misread."""
    arguments = write_event("111======", changed("federation", **{each[0]: "" for each in FIELD}))
    assert "norm-undecided" in Answer(f"rate {arguments}").codes
    with Path("t.csv").open("a", encoding="utf-8") as file:
        file.write("1,Yara,Zeno,1-O!\n")
    assert "norm-undecided" not in Answer(f"rate {arguments}").codes
