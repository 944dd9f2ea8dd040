"""Creating a new club's folder."""

import json
import re
import shlex
from pathlib import Path

from elobatch.club.store.folder import Folder
from elobatch.engine.options import Options
from elobatch.locales import Language
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import tidy
from elobatch.read.containers.encodings import own_latin_page
from elobatch.render.output import replacing, writing
from elobatch.systems import System


def create(folder: Folder, name: str | None, system: System, k: float | None, lang: Language) -> None:
    """Set up a new club's folder, with club.toml, a members table, a results template and a note.

    Whatever the folder already holds stays as it is. Raises UsageError if it has a club.toml.
    """
    from elobatch.render.workbook import template  # openpyxl is slow to load.

    words = Options(system, k=k, lang=lang).words  # This checks K.
    if folder.settings.exists():
        raise UsageError(words("usage.exists", value=folder.settings))
    with writing(folder.root, words):
        folder.results.mkdir(parents=True, exist_ok=True)
    if not folder.tables("members"):
        headings = (words(f"template.{each}") for each in ("name", "rating", "birth-year", "aliases"))
        with replacing(folder.root / "members.csv", words) as draft:
            # Excel splits a CSV file on the list separator of its own language.
            draft.write_text(words("list-separator").join(headings) + "\n", encoding="utf-8-sig")
    title = tidy(name or "") or tidy(folder.root.resolve().name)
    if not any(folder.results.iterdir()):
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


def shell_quoted(folder: Path) -> str:
    """Return the path in quotes, ready to type in a shell.

    Every shell takes double quotes, but most expand what is in them. Single ones suit all but cmd.
    """
    text = str(folder)
    return shlex.quote(text) if re.search(r'[$`"!]|\\\\', text) else f'"{text}"'
