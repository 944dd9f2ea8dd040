"""Files that the browser sends."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from pathlib import PurePosixPath

from flask import request

from elobatch.app.visit import words, workspace
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import tidy
from elobatch.read.files import is_passed_over
from elobatch.render.output import writing


def received() -> tuple[Source, ...]:
    """Save the uploaded files in the scratch folder, and return them as sources sorted by name.

    Those of a folder are named by their path from it down. Raises UsageError if there are none.
    """
    sources = []
    for upload in request.files.getlist("files"):
        parts = PurePosixPath(tidy(upload.filename or "").strip("/")).parts
        in_folder = len(parts) > 1
        if parts and not (in_folder and any(map(is_passed_over, parts[1:]))):
            path = workspace.new_file()
            with writing(path, words):
                upload.save(path)
            sources.append(Source("/".join(parts), path, in_folder))
    if not sources:
        raise UsageError(words("failure.no-files"))
    return _with_unique_names(sorted(sources, key=lambda each: each.name))


def _with_unique_names(sources: Iterable[Source]) -> tuple[Source, ...]:
    """Return the sources with a number added to repeated names.

    Files from different folders may come with one name.
    """
    named: dict[str, Source] = {}
    for source in sources:
        path = PurePosixPath(source.name)
        numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
        name = next(each for each in chain([source.name], numbered) if each not in named)
        named[name] = replace(source, name=name)
    return tuple(named.values())
