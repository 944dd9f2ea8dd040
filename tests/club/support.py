from pathlib import Path

from tests.support import Answer, all_text_in, write

MEMBERS = "Name,Rating\nAda Soto,1800\nBo Vidal,1800\n"


def club(settings="k = 20", members=MEMBERS, folder="c"):
    write(f"{folder}/club.toml", f"format = 1\n{settings}\n")
    if members:
        write(f"{folder}/members.csv", members)


def games(name, *rows, heading="Date,White,Black,Result", folder="c"):
    return write(f"{folder}/results/{name}.csv", "\n".join([heading, *rows]))


def two_months():
    """Ada goes to 1810 and then to 1799."""
    club()
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    games("feb", "2026-02-14,Bo Vidal,Ada Soto,1-0")


def update(through="2026-02", options="", folder="c"):
    return Answer(f"club update {folder} --through {through} {options}")


def listed(period, options="", folder="c"):
    return Answer(f"club list {folder} --period {period} {options}")


def all_that_is_published():
    return "\n".join(all_text_in(path) for path in Path("c/lists").rglob("*") if path.is_file()).lower()
