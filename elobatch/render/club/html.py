"""Pages that are one file each, with their styles, script and data inside."""

from functools import cache
from pathlib import Path
from unicodedata import decomposition

from jinja2 import Environment, PackageLoader, StrictUndefined

from elobatch.locales.words import Words
from elobatch.model.text import fold

_CYRILLIC = 0x400


@cache
def _environment() -> Environment:
    """Return the Jinja environment for the templates in web/, which is built once."""
    loader = PackageLoader(__package__, "web")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.globals["letters"] = letters_without_accents()
    return environment


def letters_without_accents() -> dict[str, str]:
    """Return how names are compared in letters such as ø and ß, which a script cannot take apart."""
    letters = (each for each in map(chr, range(_CYRILLIC)) if each.islower() and not decomposition(each))
    return {each: fold(each) for each in letters if fold(each) != each}


def html_of(template: str, words: Words, **context: object) -> str:
    """Return a template from web/, rendered with the context."""
    return _environment().get_template(template).render(words=words, **context)


def write_html(path: Path, template: str, words: Words, **context: object) -> None:
    """Render a template from web/ with the context, and save the page at `path`."""
    path.write_text(html_of(template, words, **context), encoding="utf-8", errors="replace")
