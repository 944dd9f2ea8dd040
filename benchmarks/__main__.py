"""Makes the data, runs each command beside its baseline, and prints a table. Needs Linux or macOS."""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import elobatch
from benchmarks.timing import ELOBATCH, PYTHON, Cost, best, made, row, run

IMPORTS = (PYTHON, "-c", "import pandas, openpyxl, typer")
EMPTY_APP = (PYTHON, "-c", "import typer; app = typer.Typer(); app.command()(lambda: None); app()", "--help")
READ_LINES = """import io, sys, zipfile
archive = zipfile.ZipFile(sys.argv[1])
for line in io.TextIOWrapper(archive.open(archive.namelist()[0]), "utf-8"): pass"""


def start_up(_: Path) -> Iterator[str]:
    baseline, shown, calculated = best(
        EMPTY_APP, (*ELOBATCH, "--help"), (*ELOBATCH, "calc", "1500", "1900:1"), runs=9
    )
    yield row("`--help`", shown, baseline.seconds)
    yield row("`calc`", calculated, baseline.seconds)


def event(folder: Path) -> Iterator[str]:
    for size in (30, 300, 3000):
        file = made("swiss_workbook", folder / f"open-{size}.xlsx", size)
        rate = (*ELOBATCH, "rate", file, "--tiebreaks", "DE,BH/C1,BH,SB", "-o", folder / "out.xlsx")
        baseline, cost = best(IMPORTS, rate, runs=5 if size < 1000 else 2)
        yield row(f"event of {size:,} players", cost, baseline.seconds)


def norms(folder: Path) -> Iterator[str]:
    files = {
        "event of 300 with titles and federations": made("titled_workbook", folder / "titled.xlsx", 300),
        "19 rounds of 300 masters": made("masters_workbook", folder / "masters.xlsx", 19),
    }
    for work, file in files.items():
        rate = (*ELOBATCH, "rate", file, "-o", folder / "out.xlsx")
        without_norms, cost = best((*rate, "--pool", "rapid"), rate)
        yield row(work, cost, without_norms.seconds)


def rules(_: Path) -> Iterator[str]:
    ours, theirs = map(float, subprocess.check_output([PYTHON, "-m", "benchmarks.rules", "1000000"]).split())
    figures = f"{ours:.2f} s | | {theirs:.2f} s | {theirs / ours:.0f}x faster"
    yield f"| rules alone, 1,000,000 games | {figures} |"


def month(folder: Path) -> Iterator[str]:
    for size in (100_000, 1_000_000):
        file = made("federation_month", folder / f"month-{size}.csv", size)
        read = (PYTHON, "-c", "import sys, pandas; pandas.read_csv(sys.argv[1])", file)
        baseline, cost = best(read, (*ELOBATCH, "rate", file, "-o", folder / "out.csv"))
        yield row(f"{size:,} games, CSV to CSV", cost, baseline.seconds)


def fide_list(folder: Path) -> Iterator[str]:
    listed = made("fide_list", folder / "players_list.zip", 1_900_000)
    rate = (
        *ELOBATCH,
        "rate",
        made("swiss_workbook", folder / "open-300.xlsx", 300),
        "-o",
        folder / "out.csv",
    )
    baseline, without, cost = best(
        (PYTHON, "-c", READ_LINES, listed), rate, (*rate, "--fide-list", listed), runs=3
    )
    added = Cost(cost.seconds - without.seconds, cost.megabytes - without.megabytes)
    yield row("added by `--fide-list`, 1,900,000 rows", added, baseline.seconds)


def club(folder: Path) -> Iterator[str]:
    for years in (1, 10):
        past, copy = made("club", folder / f"club-{years}", 12 * years + 1), folder / "club"
        run((*ELOBATCH, "club", "update", past, "--through", f"{2015 + years}-12"))

        def restore(past: Path = past, copy: Path = copy) -> None:
            shutil.rmtree(copy, ignore_errors=True)
            shutil.copytree(past, copy)

        baseline, cost = best(
            IMPORTS, (*ELOBATCH, "club", "update", copy, "--through", f"{2016 + years}-01"), before=restore
        )
        yield row(f"club's new month after {12 * years} months", cost, baseline.seconds)
    league = (
        *ELOBATCH,
        "rate",
        copy / "results",
        "--players",
        copy / "members.csv",
        "-o",
        folder / "out.csv",
    )
    yield row("the same ten years through `rate`", best(league)[0], cost.seconds)


def app(folder: Path) -> Iterator[str]:
    from benchmarks import browser  # loaded earlier, it would count towards every child's peak memory

    return browser.measure(folder)


def main() -> None:
    benchmarks = {
        each.__name__: each for each in (start_up, event, norms, rules, month, fide_list, club, app)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=benchmarks, nargs="+", default=list(benchmarks))
    parser.add_argument("--data", type=Path, help="a folder in which to keep the data for the next run")
    options = parser.parse_args()
    # An installed package has its bytecode, as the baselines do. A checkout may not.
    compileall.compile_dir(Path(elobatch.__file__).parent, quiet=1)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n")
    print("| Work | Time | Memory | Baseline | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.data or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for name in options.only:
            for line in benchmarks[name](folder):
                print(line, flush=True)


main()
