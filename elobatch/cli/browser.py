"""The `app` command, which opens elobatch in the browser."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def app(
    folder: Annotated[Path | None, Argument(metavar="FOLDER", help="A club to open.")] = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 is any free one.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Do everything in your browser."""
    from elobatch.app.server import serve
    from elobatch.cli import console
    from elobatch.locales import usual_language
    from elobatch.locales.words import Words

    words = Words(usual_language(), in_app=True)

    def announce(address: str) -> None:
        console.show([address])
        console.note(words("server.running"))

    with console.exit_codes():
        serve(folder, port, words, announce, browser=not no_browser)
