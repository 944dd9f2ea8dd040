"""Moving in at a terminal: the app's three steps, as questions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import typer

from elobatch.cli import console
from elobatch.club import founding, settings, update
from elobatch.club.edit import results, undo
from elobatch.club.edit.editor import Editor
from elobatch.club.moving_in import names, sheets, versions
from elobatch.club.moving_in.starting import Past, beginning_in_words, take_members_of
from elobatch.club.store.folder import Folder
from elobatch.locales.words import Words
from elobatch.model.inputs.recipe import Recipe
from elobatch.model.inputs.source import Source
from elobatch.model.inputs.table_report import report_at
from elobatch.model.problems.answers import Answer
from elobatch.model.problems.findings import Finding, no_progress
from elobatch.model.problems.messages import Stopped, has_errors, in_words, say, stopped_by
from elobatch.model.ratings.club import Standing
from elobatch.read.files import is_passed_over
from elobatch.render.club.wording import shown

_MEANINGS = ("1-0", "1/2-1/2", "0-1", "+:-", "-:+", "not played")


def sources_of(paths: Sequence[Path]) -> list[Source]:
    """Return these files, and those within these folders, under the names that the club's copies get."""
    files = [
        (each, path.parent)
        for path in paths
        for each in (sorted(path.rglob("*")) if path.is_dir() else [path])
    ]
    named = (
        Source(path.relative_to(top).as_posix(), path, path.parent != top)
        for path, top in files
        if not path.is_dir()
    )
    return [each for each in named if not (each.in_folder and any(map(is_passed_over, each.name.split("/"))))]


@contextmanager
def editing(folder: Folder) -> Iterator[Editor]:
    """Hold the club's lock for an edit, which is saved wholly or not at all."""
    club = settings.load(folder)
    editor = Editor(folder, club, club.words)
    with folder.locked(club.words), undo.all_or_nothing(editor):
        yield editor


def add_files(folder: Folder, sources: Sequence[Source], *, wholly: bool) -> None:
    """Copy files into the club's results, taking only what is new from versions of those it has."""
    with editing(folder) as editor:
        renewed = versions.renew(editor, sources, wholly=wholly)
        new = results.add(editor, [each for each in sources if each not in renewed], replace=wholly)
    console.show(each.in_words(editor) for each in renewed.values())
    console.show(editor.words("moving-in.copied", file=each.name) for each in new)


@dataclass
class Guide:
    """The way from a club's own files to its first list. Every answer is saved at once."""

    folder: Folder
    words: Words
    takes_suggestions: bool

    def run(self) -> None:
        """Go through the sheets, the names and the ratings. Raise InputError where that cannot go on."""
        self._answer_questions()
        self._take_members()
        self._settle_names()
        self._choose_ratings()
        month = Past(self._editor()).first_list()
        through = "" if month is None else f" --through {month}"
        command = f"elobatch club update {founding.shell_quoted(self.folder.root)}{through}"
        console.show(["", self.words("moving-in.next", command=command)])

    def _editor(self) -> Editor:
        return Editor(self.folder, settings.load(self.folder), self.words)

    def _choose(self, question: str, options: Sequence[str], *, has_suggestion: bool = True) -> int | None:
        """Return the position of the chosen option, the first being the suggestion. None if none is made."""
        console.show(["", question, *(f"  {number}. {each}" for number, each in enumerate(options, 1))])
        if self.takes_suggestions:
            console.show([f"{self.words('moving-in.choice')}: {1 if has_suggestion else '?'}"])
            return 0 if has_suggestion else None
        numbers = [str(number) for number in range(1, len(options) + 1)]
        while (
            typed := typer.prompt(self.words("moving-in.choice"), "1" if has_suggestion else None)
        ) not in numbers:
            console.show([", ".join(numbers)])
        return numbers.index(typed)

    def _problems(self) -> list[Finding]:
        """Return the club's errors, but for those that the step on names settles."""
        try:
            update.live_list(self.folder, settings.load(self.folder), no_progress)
        except Stopped as error:
            return [each for each in error.findings if each.code not in names.NAME_PROBLEMS]
        return []

    def _answer_questions(self) -> None:
        """Ask the reader's questions, show what each sheet is taken for, and stop at any other error."""
        asked: set[str] = set()
        while self._ask_next_question(asked):
            pass
        for sheet in sheets.sheets_of(self._editor()):
            games = self.words("count.games", count=sheet.games)
            taken_for = (
                games if sheet.taken_for == "games" else self.words(f"moving-in.taken-for.{sheet.taken_for}")
            )
            console.show([f"{sheet.label}: {taken_for}"])
        if has_errors(problems := self._problems()):
            console.note(self.words("moving-in.again"))
            raise stopped_by(problems, self.words.language, self.words.sport)

    def _ask_next_question(self, asked: set[str]) -> bool:
        """Ask about the first error that has answers and is not yet among those `asked`. False if none is."""
        for finding in (each for each in self._problems() if each.severity == "error"):
            text = f"{say(finding.place, self.words)}: {in_words([finding], self.words)[0].message}"
            if text not in asked and (answers := self._answers_to(finding)):
                asked.add(text)
                if (
                    chosen := self._choose(text, [label for label, _ in answers], has_suggestion=False)
                ) is not None:
                    with editing(self.folder) as editor:
                        sheets.answer(editor, answers[chosen][1])
                return True
        return False

    def _answers_to(self, finding: Finding) -> list[tuple[str, Recipe]]:
        """Return the readings that a problem offers, or its word's meanings, in words and as entries."""
        file, sheet, cell, _ = finding.place
        answers = [(self._described(each), each.entry) for each in finding.answers]
        if (word := str(finding.details.get("word") or "")) and file and cell:
            reports = (each for found in sheets.sheets_of(self._editor()) for each in found.reports)
            if report := report_at(reports, file, sheet, cell):
                said = report.said
                answers += [
                    (f"{word} = {each}", replace(said, words=(*said.words, (word, each))))
                    for each in _MEANINGS
                ]
        return answers

    def _described(self, answer: Answer) -> str:
        """Return an answer as its recipe's line, with some of the games that it gives."""
        said = {key: each for key, each in answer.entry.as_values().items() if key not in ("file", "sheet")}
        if not answer.games:
            return self.words("moving-in.skip") if said.get("layout") == "skip" else str(said)
        return f"{self.words('count.games', count=answer.games)}: {'; '.join(answer.examples)}"

    def _take_members(self) -> None:
        found = sheets.sheets_of(self._editor())
        if likeliest := sheets.likeliest_members(found):
            listing = [likeliest, *(each for each in found if each.people and each is not likeliest)]
            options = [*(each.label for each in listing), self.words("moving-in.no-sheet")]
            for sheet in listing[self._choose(self.words("moving-in.members-on"), options) :][:1]:
                with editing(self.folder) as editor:
                    count = take_members_of(editor, sheet)
                console.show([self.words("moving-in.members-taken", count=count, sheet=sheet.label)])

    def _settle_names(self) -> None:
        """Offer all the suggestions at once, and ask about each name that this leaves open."""
        words, strangers = self.words, names.strangers_in(self._editor())
        if not strangers:
            return
        called: dict[str | None, str] = {
            each: words(f"moving-in.own-{each.name.lower()}") for each in names.Own
        }
        console.show(["", words("moving-in.strangers", count=len(strangers))])
        for each in strangers:
            remark = (
                f" ({words('moving-in.same-surname', names='; '.join(each.same_surname))})"
                if each.same_surname
                else ""
            )
            console.show([f"  {each.name} -> {called.get(each.suggestion, each.suggestion or '?')}{remark}"])
        accepts_all = self._choose("", [words("moving-in.accept"), words("moving-in.one-by-one")]) == 0
        meant = {each.name: each.suggestion for each in strangers if accepts_all and each.suggestion}
        for stranger in (each for each in strangers if each.name not in meant):
            options = [*stranger.likely, *names.Own, *stranger.same_surname]
            labels = [called.get(each, each) for each in options]
            if (
                at := self._choose(stranger.name, labels, has_suggestion=bool(stranger.suggestion))
            ) is not None:
                meant[stranger.name] = options[at]
        with editing(self.folder) as editor:
            names.settle(editor, meant)

    def _choose_ratings(self) -> None:
        """Show the list beside the club's own last ratings, and ask which to go on from."""
        words, past = self.words, Past(self._editor())
        standings: Sequence[Standing] = update.live_list(
            self.folder, past.editor.settings, no_progress
        ).standings
        last, first = past.own.last, past.own.first
        lines, unmatched = past.beside(standings, last)
        width = max((len(each.standing.name) for each in lines), default=0)
        console.show(["", f"{'':{width}}  elobatch  {last.label if last else ''}"])
        console.show(
            f"{each.name:{width}}  {shown(each.rating) or '':>8}  {shown(own) or ''}" for each, own in lines
        )
        console.show([words("moving-in.unmatched", names="; ".join(unmatched))] if unmatched else [])
        if last is None:
            return
        month, starts = (
            past.month_of(last),
            [
                first,
                *(
                    each
                    for each in [*past.own.columns, None]
                    if each is not first and not (each and each.month)
                ),
            ],
        )
        no_first = words("moving-in.no-first", rating=words.number(past.editor.settings.start_rating))
        options = [f"{words('moving-in.last-title')} ({last.label}, {words.month(str(month))})"]
        options += [f"{words('moving-in.all-title')} ({each.label if each else no_first})" for each in starts]
        chosen = self._choose(words("moving-in.ratings"), options)
        with editing(self.folder) as editor:
            if chosen:
                replace(past, editor=editor).rate_all_games(starts[chosen - 1])
            else:
                replace(past, editor=editor).go_on_from(last, month)
        console.show([beginning_in_words(settings.load(self.folder), words)])
