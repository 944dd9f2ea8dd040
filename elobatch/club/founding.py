"""Creating a new club's folder."""

import json
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from elobatch.club import settings
from elobatch.club.edit import results
from elobatch.club.edit.editor import Editor
from elobatch.club.store.folder import Folder
from elobatch.engine.options import Options
from elobatch.locales import Language
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, no_progress
from elobatch.model.problems.messages import UsageError, stopped_by
from elobatch.model.text import tidy
from elobatch.read.containers import open_source
from elobatch.read.containers.encodings import own_latin_page
from elobatch.read.files import Inputs
from elobatch.render.output import replacing, writing
from elobatch.systems import System


def create(
    folder: Folder,
    name: str | None,
    system: System,
    k: float | None,
    lang: Language,
    own_files: Sequence[Source] = (),
) -> None:
    """Set up a new club's folder, with club.toml, a members table, a results template and a note.

    Copies of the club's `own_files` take the template's place. Whatever the folder already holds stays as it
    is. Raises UsageError if it has a club.toml, and InputError if one of the files cannot be opened.
    """
    from elobatch.render.workbook import template  # openpyxl is slow to load.

    options = Options(system, k=k, lang=lang)  # This checks K.
    words = options.words
    if folder.settings.exists():
        raise UsageError(words("usage.exists", value=folder.settings))
    _check_can_be_opened(own_files, options)
    with writing(folder.root, words):
        folder.results.mkdir(parents=True, exist_ok=True)
    if not folder.tables("members"):
        headings = (words(f"template.{each}") for each in ("name", "rating", "birth-year", "aliases"))
        with replacing(folder.root / "members.csv", words) as draft:
            # Excel splits a CSV file on the list separator of its own language.
            draft.write_text(words("list-separator").join(headings) + "\n", encoding="utf-8-sig")
    title = tidy(name or "") or tidy(folder.root.resolve().name)
    if not own_files and not any(folder.results.iterdir()):
        with replacing(folder.results / words("club.results-file"), words) as draft:
            template.write_results(draft, words)
    if not (note := folder.root / words("club.note-file")).exists():
        with replacing(note, words) as draft:
            draft.write_text(words("club.note", name=title), encoding="utf-8")
    quoted = json.dumps(title, ensure_ascii=False)
    k_line = "# k = 20" if k is None else f"k = {k:g}"
    text = words("club.settings-file", name=quoted, system=system, k=k_line, latin_page=own_latin_page())
    with replacing(folder.settings, words) as draft:
        draft.write_text(text, encoding="utf-8")
    if own_files:
        results.add(Editor(folder, settings.load(folder), words), own_files, replace=False)


def _check_can_be_opened(sources: Sequence[Source], options: Options) -> None:
    """Raise InputError for files that the club would refuse, before there is half a club."""
    inputs = Inputs(options.read_context(Findings()), no_progress)
    for source in sources:
        with inputs.guarding(source):
            open_source(source, inputs.context.encodings)
    if inputs.context.findings.error_count:
        raise stopped_by(inputs.context.findings.gathered(), options.lang)


def shell_quoted(folder: Path) -> str:
    """Return the path in quotes, ready to type in a shell.

    Every shell takes double quotes, but most expand what is in them. Single ones suit all but cmd.
    """
    text = str(folder)
    return shlex.quote(text) if re.search(r'[$`"!]|\\\\', text) else f'"{text}"'
