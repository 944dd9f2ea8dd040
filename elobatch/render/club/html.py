"""Pages that are one file each, with their styles, script and data inside."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from elobatch.locales.words import Words


def write_html(path: Path, template: str, words: Words, **context: object) -> None:
    environment = Environment(
        loader=PackageLoader(__package__, "web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {
        "separators": (",", ":"),
        "ensure_ascii": False,
        "allow_nan": False,
    }
    path.write_text(
        environment.get_template(template).render(words=words, **context), encoding="utf-8", errors="replace"
    )
