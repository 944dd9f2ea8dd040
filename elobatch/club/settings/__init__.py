"""Loading a club's settings from club.toml."""

import re
import tomllib
from contextlib import suppress
from dataclasses import replace
from typing import Any

from elobatch.club.settings.checking import FILE, SettingsChecker
from elobatch.club.settings.table import Settings
from elobatch.club.store.folder import Folder
from elobatch.locales import Language, usual_language
from elobatch.locales.words import Words
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, Place, Refusal
from elobatch.model.problems.messages import InputError, stopped_by
from elobatch.model.text import tidy
from elobatch.read.containers.encodings import LATIN_PAGES, Encodings, is_text_encoding
from elobatch.read.containers.text import TextFile


def load(folder: Folder, draft: Source | None = None) -> Settings:
    """Return the settings in the club's club.toml, or in a `draft` of it. Raise InputError for a mistake."""
    findings, language = Findings(), usual_language()
    try:
        file, text, given = _parse(draft or folder.source(folder.settings), Encodings())
    except (FileNotFoundError, NotADirectoryError):
        findings.error("not-a-club", Place(str(folder.root)))
    except OSError as error:
        findings.error("unreadable-file", Place(FILE), cause=error.strerror)
    except Refusal as refusal:
        findings.error(refusal.key, Place(FILE), **refusal.details)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        findings.error("bad-setting.syntax", Place(FILE, line=line and int(line[1])), cause=str(error))
    else:
        settings = SettingsChecker(text, given, findings).settings(tidy(folder.root.resolve().name))
        if not findings.error_count:
            return replace(settings, guess=file.guess())
        with suppress(ValueError):
            language = Language(given.get("lang", ""))
    raise stopped_by(findings.gathered(), language)


def file_of(folder: Folder, encoding: str | None = None) -> tuple[TextFile, str]:
    """Return club.toml and its text. If it is not Unicode, it is read in `encoding`, or else as it says."""
    return _parse(folder.source(folder.settings), Encodings(encoding))[:2]


def words_of(folder: Folder) -> Words:
    """Return the texts in the club's language, even if its settings have errors."""
    try:
        return load(folder).words
    except InputError as error:
        return Words(error.language)


def _parse(source: Source, encodings: Encodings) -> tuple[TextFile, str, dict[str, Any]]:
    """Return a TOML file, its text and its values, read again in any code page that the file names."""
    file = TextFile(source, encodings)
    with file.open() as lines:
        text = lines.read()
    given = tomllib.loads(text)
    # The file may name its own code page.
    if file.guessed and is_text_encoding(own := str(given.get("encoding"))):
        return _parse(source, Encodings(own))
    if file.guessed and (page := given.get("latin_page")) in LATIN_PAGES and page != encodings.latin_page:
        return _parse(source, Encodings(latin_page=str(page)))
    return file, text, given
