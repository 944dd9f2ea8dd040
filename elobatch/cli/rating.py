"""What `rate` and `check` do once their options are parsed."""

from dataclasses import dataclass
from pathlib import Path

import typer

from elobatch.cli import console
from elobatch.engine import pipeline
from elobatch.engine.rated import Run
from elobatch.identity.near import look_up
from elobatch.locales.words import Words
from elobatch.model.findings import Phrase
from elobatch.model.options import Options
from elobatch.model.problems import UsageError
from elobatch.model.source import Source
from elobatch.render import data, terminal
from elobatch.render.files import REPORT_SUFFIXES, check_output, write_report
from elobatch.render.lines import MOST_GAMES_IN_DETAIL, Lines


@dataclass(frozen=True)
class Request:
    files: list[Path]
    options: Options
    output: Path | None
    explain: str | None
    checking: bool
    json: bool
    quiet: bool

    @property
    def words(self) -> Words:
        return Words(self.options.lang)

    def serve(self) -> None:
        words, output = self.words, self.output or self._default_output()
        suffixes = (".xlsx", ".json") if self.checking else REPORT_SUFFIXES
        if output:
            check_output(
                output,
                [*map(Source.of, self.files), *self.options.players, *self.options.fide_list],
                words,
                suffixes,
            )
        with console.progress(words, quiet=self.quiet) as progress:
            run = pipeline.run(list(map(Source.of, self.files)), self.options, progress)
            lines = Lines(run.period) if run.period else None
            explained = self._players_to_explain(lines)
            if output and (lines or self.checking):
                # Only now is it known which files of a folder are inputs.
                check_output(output, run.inputs, words, suffixes)
                progress(Phrase("progress.writing", {"file": output.name}))
                write_report(output, run, None if self.checking else lines)
            else:
                output = None
        self._print(run, lines, explained)
        if output and not self.quiet:
            if (
                lines
                and not self.checking
                and output.suffix.lower() == ".xlsx"
                and lines.game_count > MOST_GAMES_IN_DETAIL
            ):
                console.note(words("details-omitted", count=lines.game_count))
            console.note(words("terminal.wrote", file=output))
        if not lines:
            raise typer.Exit(console.Exit.INPUT_ERRORS)

    def _default_output(self) -> Path | None:
        if self.checking or self.json:
            return None
        first = self.files[0].resolve() if self.files[0].is_dir() else self.files[0]
        return Path(f"{(first.name if first.is_dir() else first.stem) or 'results'}-rated.xlsx")

    def _players_to_explain(self, lines: Lines | None) -> list[int]:
        if self.explain is None or lines is None:
            return []
        found, near = look_up(self.explain, lines.names[lines.order].tolist())
        if not found:
            key = "usage.unknown-name.near" if near else "usage.unknown-name"
            raise UsageError(self.words(key, value=self.explain, others="; ".join(near)))
        return found

    def _print(self, run: Run, lines: Lines | None, explained: list[int]) -> None:
        words = self.words
        if self.json:
            data.write_report_json(console.json_stream(), run, None if self.checking else lines)
        elif lines and explained:
            for position in explained:
                console.show([*terminal.explanation(lines, position, words, with_pool=self.options.fide), ""])
        elif lines and not self.quiet and self.checking:
            counts = {"events": len(run.events), "players": len(lines.order), "games": lines.game_count}
            found = ", ".join(words(f"count.{name}", count=count) for name, count in counts.items())
            console.show([words("terminal.checked", found=found)])
        elif lines and not self.quiet:
            console.show([*terminal.period_table(run, lines, words), ""])
        console.show_problems(run.problems, words, every=self.checking)
