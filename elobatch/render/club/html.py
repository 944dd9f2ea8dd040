"""Pages that are one file each, with their styles, script and data inside."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from elobatch.locales.words import Words


@cache
def _environment() -> Environment:
    """Return the Jinja environment for the templates in web/, which is built once."""
    loader = PackageLoader(__package__, "web")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment


def write_html(path: Path, template: str, words: Words, **context: object) -> None:
    """Render a template from web/ with the context, and save the page at `path`."""
    page = _environment().get_template(template).render(words=words, **context)
    path.write_text(page, encoding="utf-8", errors="replace")
