"""One player's event, in the files that an arbiter would have."""

from tests.support import Answer, write

# They average 2475, for which the Annex asks 6 of 9 for a GM norm, and 4½ for an IM norm.
FIELD = [
    ("Berg", 2550, "GM", "GER"),
    ("Costa", 2550, "GM", "ITA"),
    ("Dahl", 2550, "GM", "NOR"),
    ("Engel", 2475, "IM", "GER"),
    ("Faro", 2475, "IM", "ESP"),
    ("Gil", 2475, "FM", "ESP"),
    ("Holm", 2400, "", "SWE"),
    ("Ito", 2400, "", "JPN"),
    ("Jung", 2400, "", "KOR"),
]
_RESULTS = {"1": "1-0", "=": "½-½", "0": "0-1", "+": "+:-", "-": "-:+", "*": "*"}


def changed(column, field=FIELD, **values):
    at = ("name", "rating", "title", "federation").index(column)
    return [(*each[:at], values.get(each[0], each[at]), *each[at + 1 :]) for each in field]


def at_home(field=FIELD):
    return [(*each[:3], "ESP") for each in field]


def write_event(results, field=FIELD, soto="Soto,2300,,ESP,m", above=""):
    games = (
        f"{number},Soto,{who[0]},{_RESULTS[mark]}\n"
        for number, (who, mark) in enumerate(zip(field, results, strict=False), 1)
    )
    write("t.csv", f"{above}Round,White,Black,Result\n{''.join(games)}")
    players = "".join(",".join(map(str, each)) + ",m\n" for each in field)
    write("p.csv", f"Name,Rating,Title,Federation,Sex\n{soto}\n{players}")
    return "t.csv --players p.csv --k 20 --date 2026-03-01"


def norms(results, options="", **event):
    return norms_in(Answer(f"rate {write_event(results, **event)} {options}"))


def norms_in(answer, player="Soto"):
    assert answer.errors == []
    return {each["norm"]: each for each in answer.json["norms"] if each["player"] == player}


def facts(norm, *fields):
    return tuple(norm[field] for field in fields)
