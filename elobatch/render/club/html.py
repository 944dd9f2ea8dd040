"""Pages that are one file each, with their styles, script and data inside."""

from functools import cache
from pathlib import Path

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined

from elobatch.locales.words import Words


@cache
def _environment() -> Environment:
    loader = PackageLoader(__package__, "web")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies |= {"json.dumps_function": _as_json, "json.dumps_kwargs": {}}
    return environment


def _as_json(data: object) -> str:
    """Ten years are half a million numbers, for which the standard library takes ten times as long."""
    return orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS).decode()


def write_html(path: Path, template: str, words: Words, **context: object) -> None:
    page = _environment().get_template(template).render(words=words, **context)
    path.write_text(page, encoding="utf-8", errors="replace")
