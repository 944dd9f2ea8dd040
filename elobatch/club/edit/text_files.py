"""club.toml and recipe.toml as text, for what no form can change and for mending a typing mistake."""

import re
from pathlib import Path

from elobatch.club import settings
from elobatch.club.edit.editor import Editor
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Finding, Findings, Refusal
from elobatch.model.problems.messages import Stopped
from elobatch.read.containers.text import TextFile
from elobatch.read.recipes.parsing import read_recipes

_MISSPELT_DETAIL = {"unknown-setting": "setting", "bad-recipe.key": "key"}
"""The detail of a problem that has the word for which `nearest` is suggested. For others it is `value`."""


def text_of(editor: Editor, path: Path) -> str:
    """Return the file's text as far as it is any, or "" if there is no such file."""
    if not path.is_file():
        return ""
    try:
        with TextFile(editor.folder.source(path), editor.settings.encodings).open() as file:
            return file.read()
    except Refusal:
        return path.read_text("utf-8", "replace").replace("\0", "")


def errors_in(editor: Editor, path: Path, text: str) -> list[Finding]:
    """Return the errors that the settings, or the recipes, would have with this text."""
    findings = Findings()
    if path == editor.folder.recipe:
        read_recipes(path.name, text, findings)
    else:
        try:
            settings.load(editor.folder, Source(path.name, text.encode() or b"\n"))
        except Stopped as error:
            return list(error.findings)
    return [each for each in findings.gathered() if each.severity == "error"]


def as_suggested(text: str, error: Finding) -> str | None:
    """Return the text with the error's suggestion in place of the misspelt word, or None if it has none."""
    lines, number = text.split("\n"), error.place.line
    misspelt = str(error.details.get(_MISSPELT_DETAIL.get(error.key, "value"), "")).strip('"')
    if not (number and misspelt and (nearest := error.details.get("nearest"))):
        return None
    word = rf"(?<![\w-]){re.escape(misspelt)}(?![\w-])"
    lines[number - 1], replaced = re.subn(word, lambda _: str(nearest), lines[number - 1], count=1)
    return "\n".join(lines) if replaced else None


def without_line(text: str, number: int) -> str:
    """Return the text with a line turned into a comment."""
    return "\n".join(f"# {line}" if at == number else line for at, line in enumerate(text.split("\n"), 1))
