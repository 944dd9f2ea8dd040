"""The commands `rate`, `check`, `calc` and `template`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from elobatch.cli import flags
from elobatch.locales import Language
from elobatch.model.choices import RatingsFrom
from elobatch.systems import System


def _rate_or_check_command(name: str, summary: str, output_help: str) -> Callable[..., None]:
    """Build the `rate` or the `check` command. They take the same options, but for two of `check`'s."""
    submission_option = Option(
        False, "--submission", help="Also check what would stop FIDE from rating it.", hidden=name != "check"
    )
    save_recipe_option = Option(
        None,
        metavar="FILE.toml",
        help="Write how each table was read.",
        readable=False,
        hidden=name != "check",
    )
    output_option = Option(None, "--output", "-o", metavar="PATH", help=output_help, readable=False)

    def command(
        files: flags.FilesArgument,
        output: Path | None = output_option,
        force: flags.ForceOption = False,
        json: flags.JsonOption = False,
        system: flags.SystemOption = System.FIDE,
        pool: flags.PoolOption = None,
        date: flags.DateOption = None,
        period: flags.PeriodOption = None,
        one_period: flags.OnePeriodOption = False,
        update: flags.UpdateOption = None,
        date_order: flags.DateOrderOption = None,
        encoding: flags.EncodingOption = None,
        k: flags.K = None,
        start_rating: flags.StartRatingOption = None,
        home_advantage: flags.HomeAdvantageOption = 0,
        margin: flags.MarginOption = False,
        players: flags.PlayersOption = None,
        fide_list: flags.FideListOption = None,
        ratings_from: flags.RatingsFromOption = RatingsFrom.EVENT,
        sheet: flags.SheetOption = None,
        column: flags.ColumnOption = None,
        recipe: flags.RecipeOption = None,
        save_recipe: Path | None = save_recipe_option,
        host: flags.HostOption = None,
        rounds: flags.RoundsOption = None,
        norm_event: flags.NormEventOption = None,
        tiebreaks: flags.TieBreaksOption = None,
        tiebreak_rules: flags.TieBreakRulesOption = None,
        prizes: flags.PrizesOption = None,
        share: flags.ShareOption = None,
        submission: bool = submission_option,
        explain: flags.ExplainOption = None,
        lang: flags.LangOption = Language.EN,
        strict: flags.StrictOption = False,
        quiet: flags.QuietOption = False,
    ) -> None:
        from elobatch.cli import console, request
        from elobatch.engine.options import Options, read_date, read_month
        from elobatch.model.inputs.source import Source

        with console.exit_codes():
            options = Options(
                system=system,
                pool=pool,
                date=read_date(date, lang),
                period=read_month(period, lang),
                date_order=date_order,
                encoding=encoding,
                k=k,
                start_rating=start_rating,
                players=tuple(map(Source.of, players or ())),
                fide_list=tuple(map(Source.of, fide_list or ())),
                ratings_from=ratings_from,
                sheet=sheet,
                lang=lang,
                strict=strict,
                home_advantage=home_advantage,
                margin=margin,
                one_period=one_period,
                update=update,
                recipe=Source.of(recipe) if recipe else None,
                host=host,
                rounds=rounds,
                norm_event=norm_event,
                tiebreaks=tiebreaks,
                tiebreak_rules=tiebreak_rules,
                prizes=Source.of(prizes) if prizes else None,
                share=share,
                submission=submission,
                columns=tuple(
                    (role.strip().lower(), text.strip())
                    for role, _, text in (each.partition("=") for each in column or ())
                ),
            )
            request.RateRequest(
                files,
                options,
                output,
                save_recipe,
                explain,
                checking=name == "check",
                json=json,
                quiet=quiet,
                force=force,
            ).serve()

    command.__name__, command.__doc__ = name, summary
    return command


rate = _rate_or_check_command(
    "rate",
    "Rate everything given, month by month.",
    ".xlsx, .csv, .json or .trf (default: <first input>-rated.xlsx).",
)
check = _rate_or_check_command(
    "check",
    "Read and check the files, and report problems only.",
    ".xlsx with the faulty cells marked, or .json.",
)


def calc(
    rating: Annotated[str | None, Argument(metavar="RATING", help="Your rating, or 'unrated'.")] = None,
    pairings: Annotated[
        list[str] | None, Argument(metavar="OPP:RESULT", help="Such as 1900:1 1620:0.5 1750:0.")
    ] = None,
    page: Annotated[
        Path | None,
        Option(metavar="FILE.html", help="Write a calculator for a web site instead.", readable=False),
    ] = None,
    force: flags.ForceOption = False,
    system: flags.SystemOption = System.FIDE,
    pool: flags.PoolOption = None,
    date: flags.DateOption = None,
    k: flags.K = None,
    born: Annotated[int | None, Option(metavar="YEAR", min=1900, max=2099, help="For finding K.")] = None,
    games: Annotated[int | None, Option(metavar="N", min=0, max=10**6, help="Rated games so far.")] = None,
    peak: Annotated[
        int | None, Option(metavar="RATING", min=0, max=3500, help="Highest rating so far.")
    ] = None,
    json: flags.JsonOption = False,
    lang: flags.LangOption = Language.EN,
) -> None:
    """Rate one player's games, with no file."""
    from elobatch.cli import console
    from elobatch.engine.calculator import calculate
    from elobatch.engine.options import Options, read_date
    from elobatch.model.problems.messages import UsageError
    from elobatch.render import data, files, terminal

    with console.exit_codes():
        options = Options(system=system, pool=pool, date=read_date(date, lang), k=k, lang=lang)
        if page and not rating:
            files.write_calculator(page, options, force=force)
            console.note(options.words("terminal.wrote", file=page))
            return
        if page or rating is None or not pairings:
            raise UsageError(options.words("usage.calc"))
        run = calculate(rating, pairings, options, birth_year=born, previous_games=games, peak=peak)
        assert run.period is not None
        if json:
            data.write_report_json(console.json_stream(), run, run.period)
        else:
            console.show(terminal.explanation(run, run.period, 0))
        console.show_problems(run.problems, options.words)


def template(
    path: Annotated[Path, Argument(metavar="PATH", help="Where to write it.", readable=False)] = Path(
        "tournament.xlsx"
    ),
    round_robin: Annotated[
        int | None, Option(metavar="N", min=3, max=50, help="With Berger's pairings for so many players.")
    ] = None,
    lang: flags.LangOption = Language.EN,
) -> None:
    """Write a blank tournament workbook to fill in."""
    from elobatch.cli import console
    from elobatch.locales.words import Words
    from elobatch.model.problems.messages import UsageError
    from elobatch.render.files import check_output
    from elobatch.render.output import replacing
    from elobatch.render.workbook import template

    words = Words(lang)
    with console.exit_codes():
        path = path / "tournament.xlsx" if path.is_dir() else path
        # The file there may be last week's filled copy.
        if path.exists():
            raise UsageError(words("usage.exists", value=path))
        check_output(path, [], words, (".xlsx",))
        with replacing(path, words) as draft:
            template.write(draft, words, round_robin)
        console.note(words("terminal.wrote", file=path))
