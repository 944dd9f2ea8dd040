"""What `rate` and `check` do once their options are parsed."""

from dataclasses import dataclass
from pathlib import Path

import typer

from elobatch.cli import console
from elobatch.engine import pipeline
from elobatch.engine.checks.player_warnings import problems_of
from elobatch.engine.options import Options
from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.identity.near import look_up
from elobatch.model.inputs.limits import MOST_GAMES_IN_DETAIL
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Phrase
from elobatch.model.problems.messages import UsageError
from elobatch.render import data, terminal
from elobatch.render.files import REPORT_SUFFIXES, check_output, prepare_for_output, write_report
from elobatch.render.recipes import write_recipes
from elobatch.render.standings.text import place_explanation, standings_and_prizes, team_explanation
from elobatch.render.table_reports import table_report_lines


@dataclass(frozen=True)
class RateRequest:
    """One call of `rate` or `check`, with its parsed options."""

    files: list[Path]
    options: Options
    output: Path | None
    save_recipe: Path | None
    explain: str | None
    checking: bool
    json: bool
    quiet: bool
    force: bool

    def serve(self) -> None:
        """Rate or check the files, write any output file, and print the results and problems.

        Exits with code 1 if the input has errors.
        """
        words, output = self.options.words, self.output or self._default_output()
        if self.options.submission and not self.checking:
            raise UsageError(words("usage.submission"))
        if self.save_recipe and not self.checking:
            raise UsageError(words("usage.save-recipe"))
        if self.save_recipe:
            check_output(self.save_recipe, map(Source.of, self.files), words, (".toml",), force=self.force)
        suffixes = (".xlsx", ".json") if self.checking else REPORT_SUFFIXES
        if output:
            inputs = [*map(Source.of, self.files), *self.options.players, *self.options.fide_list]
            check_output(output, inputs, words, suffixes, force=self.force)
        with console.progress(words, quiet=self.quiet) as progress:
            run = prepare_for_output(
                output, pipeline.run(list(map(Source.of, self.files)), self.options, progress)
            )
            period = run.period
            of_a_team = list(team_explanation(run, self.explain)) if self.explain and period else []
            explained = [] if of_a_team else self._players_to_explain(period)
            if output and (period or self.checking):
                # Only now is it known which files of a folder are inputs.
                check_output(output, run.inputs, words, suffixes, force=self.force)
                progress(Phrase("progress.writing", {"file": output.name}))
                write_report(output, run, None if self.checking else period)
            else:
                output = None
        is_saved = self.save_recipe is not None and write_recipes(self.save_recipe, run)
        self._print(run, period, explained, of_a_team)
        if is_saved and not self.quiet:
            console.note(words("terminal.wrote", file=self.save_recipe))
        if output and not self.quiet:
            is_report = output.suffix.lower() == ".xlsx" and not self.checking
            if period and is_report and period.game_count > MOST_GAMES_IN_DETAIL:
                console.note(words("details-omitted", count=period.game_count))
            console.note(words("terminal.wrote", file=output))
        if not period:
            raise typer.Exit(console.Exit.INPUT_ERRORS)

    def _default_output(self) -> Path | None:
        """Return `<first input>-rated.xlsx`, or None for `check` and `--json`."""
        if self.checking or self.json:
            return None
        first = self.files[0].resolve() if self.files[0].is_dir() else self.files[0]
        return Path(f"{(first.name if first.is_dir() else first.stem) or 'results'}-rated.xlsx")

    def _players_to_explain(self, period: Period | None) -> list[int]:
        """Return the positions of the players whom `--explain` names. Raise UsageError if none fits."""
        if self.explain is None or period is None:
            return []
        positions, near = look_up(self.explain, period.players["name"].tolist())
        if not positions:
            key = "usage.unknown-name.near" if near else "usage.unknown-name"
            raise UsageError(self.options.words(key, value=self.explain, others="; ".join(near)))
        return positions

    def _print(self, run: Run, period: Period | None, explained: list[int], of_a_team: list[str]) -> None:
        """Print the JSON, explanations, check summary or ratings table, as asked, and then the problems."""
        words = self.options.words
        if self.json:
            data.write_report_json(console.json_stream(), run, None if self.checking else period)
        elif of_a_team:
            console.show([*of_a_team[1:], ""])
        elif period and explained:
            for position in explained:
                console.show(
                    [
                        *terminal.explanation(run, period, position),
                        *place_explanation(run, period.players["key"].iloc[position]),
                        "",
                    ]
                )
        elif period and not self.quiet and self.checking:
            counts = {"events": len(run.events), "players": len(period.players), "games": period.game_count}
            found = ", ".join(words(f"count.{name}", count=count) for name, count in counts.items())
            console.show([words("terminal.checked", found=found)])
            if self.options.system.rules.scale.official:
                key = "terminal.checked.submission" if self.options.submission else "terminal.checked.reading"
                console.show(terminal.wrapped([words(key)]))
        elif period and not self.quiet:
            console.show([*terminal.period_table(run, period, words), "", *standings_and_prizes(run)])
        if self.checking and not (self.json or self.quiet):
            console.show(table_report_lines(run.table_reports, words))
        problems = (
            problems_of(run, period, explained) if period and explained and not self.json else run.problems
        )
        console.show_problems(problems, words, every=self.checking)
