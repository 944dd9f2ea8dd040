"""The commands: they parse options, call the library and print.

Each loads the library only when it runs, so that `--help` is as quick as typer allows.
"""

import atexit
import gc
import os
from typing import Annotated

import typer

import elobatch
from elobatch.cli import browser, club, rate

app = typer.Typer(
    name="elobatch",
    help="Rate chess crosstables by FIDE's rules, and keep a club's ranking list.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (browser.app, rate.rate, rate.check, rate.calc, rate.template):
    app.command()(command)
app.add_typer(club.app, name="club")


def _show_version(wanted: bool) -> None:
    """Print the version and exit, if `--version` was given."""
    if wanted:
        typer.echo(f"elobatch {elobatch.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the `elobatch` command, after tuning the garbage collector and NumPy for a short process."""
    # A run makes millions of objects and next to no cycles, so looking for them, now or at exit, costs time.
    gc.set_threshold(1_000_000, 20, 100)
    atexit.register(gc.freeze)
    # NumPy would start a thread on every core for linear algebra, of which there is none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    app(prog_name="elobatch")
