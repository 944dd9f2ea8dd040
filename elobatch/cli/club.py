"""The `club` commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option, Typer

from elobatch.cli import flags
from elobatch.locales import Language
from elobatch.model.choices import Scheduler
from elobatch.systems import System

if TYPE_CHECKING:
    from elobatch.model.ratings.club import ClubOutcome

app = Typer(
    help="Keep a club's ranking list, month after month.", no_args_is_help=True, rich_markup_mode=None
)

ClubFolder = Annotated[Path, Argument(metavar="FOLDER", help="The club's folder.", readable=False)]


@app.command()
def init(
    folder: ClubFolder,
    name: Annotated[str | None, Option(help="The club's name (default: the folder's).")] = None,
    system: flags.SystemOption = System.FIDE,
    k: flags.K = None,
    lang: flags.LangOption = Language.EN,
    own_files: Annotated[
        list[Path] | None,
        Option("--from", metavar="FILE...", help="Move in with the club's own files, which are not changed."),
    ] = None,
    more_files: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None,
    yes: Annotated[bool, Option("--yes", help="With --from, take every suggestion without asking.")] = False,
) -> None:
    """Create a club's folder. Nothing is overwritten."""
    from elobatch.cli import console, moving_in
    from elobatch.club import founding, settings
    from elobatch.club.store.folder import Folder
    from elobatch.locales.words import Words

    if more_files and not own_files:
        raise BadParameter("Put --from before the files.")
    club, sources = Folder(folder), moving_in.sources_of([*(own_files or ()), *(more_files or ())])
    with console.exit_codes():
        if sources and club.settings.exists() and not club.ledger.exists():  # It was left half-way.
            moving_in.add_files(club, sources, wholly=True)
        else:
            founding.create(club, name, system, k, lang, sources)
        if sources:
            moving_in.Guide(club, settings.words_of(club), yes).run()
        else:
            console.note(Words(lang)("club.created", folder=folder, typed=founding.shell_quoted(folder)))


@app.command()
def add(
    folder: ClubFolder,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Results, which are not changed.")],
    replace: Annotated[bool, Option("--replace", help="Replace the club's copy, whatever differs.")] = False,
) -> None:
    """Copy results into the club. A newer version of a file that it has adds only its new games."""
    from elobatch.cli import console, moving_in
    from elobatch.club.store.folder import Folder

    with console.exit_codes():
        moving_in.add_files(Folder(folder), moving_in.sources_of(files), wholly=replace)


@app.command()
def update(
    folder: ClubFolder,
    through: Annotated[
        str | None,
        Option(
            metavar="YYYY-MM",
            help="The last month to publish (default: the last complete one, up to 3 past the last game).",
        ),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would happen, and write nothing.")] = False,
    restate: Annotated[bool, Option("--restate", help="Accept that published ratings change.")] = False,
    strict: flags.StrictOption = False,
    quiet: Annotated[bool, Option("--quiet", help="Print nothing but problems and corrections.")] = False,
    json: flags.JsonOption = False,
) -> None:
    """Replay the results, and publish every month that is new or has changed."""
    from elobatch.cli import console
    from elobatch.club import settings, update
    from elobatch.club.store.folder import Folder
    from elobatch.engine.options import read_month
    from elobatch.render.club import wording

    with console.exit_codes(), _errors_as_json(json):
        words = settings.words_of(Folder(folder))
        with console.progress(words, quiet=quiet) as progress:
            request = update.UpdateRequest(
                read_month(through, words.language), dry_run, restate, strict, progress
            )
            outcome = update.update(Folder(folder), request)
        if json:
            _print_json(outcome)
        else:
            console.show([] if quiet else [wording.summary(outcome, words, dry_run=dry_run)])
            console.show(wording.correction_lines(outcome.corrections, words))
        console.show_problems(outcome.problems, words, every=True)
        if (outcome.published or outcome.rebuilt) and not (quiet or dry_run):
            console.note(words("terminal.wrote", file=Folder(folder).lists))


@app.command("list")
def show_list(
    folder: ClubFolder,
    period: Annotated[
        str | None, Option(metavar="YYYY-MM", help="Which month (default: the latest).")
    ] = None,
    revision: Annotated[
        int | None, Option(metavar="N", help="Which revision, from 1 (default: the latest).")
    ] = None,
    live: Annotated[bool, Option("--live", help="Add the games that wait. Publishes nothing.")] = False,
    json: flags.JsonOption = False,
) -> None:
    """Print a published list."""
    from elobatch.cli import console
    from elobatch.club import archive, settings
    from elobatch.club.store.folder import Folder
    from elobatch.render.club import wording

    with console.exit_codes(), _errors_as_json(json):
        club = settings.load(Folder(folder))
        with console.progress(club.words, quiet=False) as progress:
            outcome = archive.find_list(Folder(folder), club, period, revision, live=live, progress=progress)
        if json:
            _print_json(outcome)
        elif outcome.period:
            month = club.words(
                "club.list-live" if live else "club.list-after", month=club.words.month(outcome.period)
            )
            console.show(wording.list_lines(f"{club.title} · {month}", outcome.standings, club.words))
        else:
            console.show([club.words("club.no-month-yet")])
        console.show_problems(outcome.problems, club.words)


@app.command()
def season(
    folder: ClubFolder,
    period: Annotated[
        str | None, Option(metavar="YYYY-MM", help="A month of it (default: the latest).")
    ] = None,
    json: flags.JsonOption = False,
) -> None:
    """Print a season's table and its awards."""
    from elobatch.cli import console
    from elobatch.club import archive, settings
    from elobatch.club.store.folder import Folder
    from elobatch.render.club import wording
    from elobatch.render.data import write_json

    with console.exit_codes(), _errors_as_json(json):
        club = settings.load(Folder(folder))
        found = archive.season(Folder(folder), club, period)
        if json:
            players, awards = ([each._asdict() for each in lines] for lines in (found.players, found.awards))
            months = {"first": found.first, "period": found.last}
            write_json(console.json_stream(), months, players=players, awards=awards, problems=())
        else:
            console.show(wording.season_lines(club.title, found, club.words))


@app.command()
def withdraw(
    folder: ClubFolder,
    after: Annotated[str, Option(metavar="YYYY-MM", help="The last month to keep.")],
    json: flags.JsonOption = False,
) -> None:
    """Take back months that were published by mistake."""
    from elobatch.cli import console
    from elobatch.club import settings, withdrawal
    from elobatch.club.store.folder import Folder
    from elobatch.render.club import wording

    with console.exit_codes(), _errors_as_json(json):
        club = settings.load(Folder(folder))
        outcome = withdrawal.withdraw(Folder(folder), club, after)
        if json:
            _print_json(outcome)
        else:
            console.show([wording.withdrawal(outcome, club.words)])


@app.command()
def hide(folder: ClubFolder, json: flags.JsonOption = False) -> None:
    """Take the members marked Hidden out of lists/ now. Publishes no month."""
    from elobatch.cli import console
    from elobatch.club import hiding, settings
    from elobatch.club.store.folder import Folder
    from elobatch.render.club import wording

    with console.exit_codes(), _errors_as_json(json):
        club = settings.load(Folder(folder))
        outcome = hiding.hide(Folder(folder), club)
        if json:
            _print_json(outcome)
        else:
            console.show(
                [wording.summary(outcome, club.words) if outcome.rebuilt else club.words("club.none-to-hide")]
            )
        console.show_problems(outcome.problems, club.words, every=True)


@app.command()
def history(folder: ClubFolder, name: Annotated[str, Argument(metavar="NAME", help="A member.")]) -> None:
    """Print a member's ratings and games, with reasons."""
    from elobatch.cli import console
    from elobatch.club import archive, settings
    from elobatch.club.store.folder import Folder
    from elobatch.render.club import wording

    with console.exit_codes():
        club = settings.load(Folder(folder))
        console.show(wording.history_lines(archive.history(Folder(folder), club, name), club.words))


@app.command()
def log(folder: ClubFolder) -> None:
    """Print past runs, with their warnings and corrections."""
    from elobatch.cli import console
    from elobatch.club import archive, settings
    from elobatch.club.store.folder import Folder
    from elobatch.render.club import wording

    with console.exit_codes():
        club = settings.load(Folder(folder))
        console.show(wording.log_lines(archive.log(Folder(folder), club), club.words))


@app.command()
def schedule(
    folder: ClubFolder,
    scheduler: Annotated[Scheduler, Option("--for", help="What will run the job.")],
    then: Annotated[
        str | None, Option(metavar="COMMAND", help="To run after a good update, such as an upload.")
    ] = None,
    on_failure: Annotated[
        str | None, Option(metavar="COMMAND", help="To run after a failed one, such as a mail.")
    ] = None,
) -> None:
    """Print a job that updates the club, ready to install. Installs nothing."""
    from elobatch.cli import console
    from elobatch.club import schedule, settings
    from elobatch.club.store.folder import Folder

    with console.exit_codes():
        words = settings.load(Folder(folder)).words
        console.show([schedule.job(folder, scheduler, words, schedule.Hooks(then, on_failure))])
        console.note(words(f"club.install-{scheduler}"))


@contextmanager
def _errors_as_json(wanted: bool) -> Iterator[None]:
    """If `wanted`, print the problems of an InputError from the block as JSON. The error is raised again."""
    from elobatch.model.problems.messages import InputError
    from elobatch.model.ratings.club import ClubOutcome

    try:
        yield
    except InputError as error:
        if wanted:
            _print_json(ClubOutcome(problems=error.problems))
        raise


def _print_json(outcome: "ClubOutcome") -> None:
    """Print a club command's outcome as JSON: period, changed, players, corrections and problems."""
    from dataclasses import asdict

    from elobatch.cli import console
    from elobatch.render.data import write_json

    write_json(
        console.json_stream(),
        {"period": outcome.period, "changed": outcome.changed},
        players=(each.record() for each in outcome.standings),
        corrections=(each._asdict() for each in outcome.corrections),
        problems=map(asdict, outcome.problems),
    )
