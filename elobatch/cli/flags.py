"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from elobatch import systems
from elobatch.locales import VARIABLE, Language
from elobatch.model import choices

Files = Annotated[
    list[Path],
    Argument(
        metavar="FILE_OR_FOLDER",
        help="Crosstables, game lists, TRF or PGN files, or folders of them.",
        readable=False,
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON, alone, on standard output.")]
System = Annotated[systems.System, Option(help="FIDE's rules; or plain Elo or Glicko-2, for other leagues.")]
Pool = Annotated[choices.Pool | None, Option(help="Overrides what the files say; standard if nothing says.")]
Date = Annotated[
    str | None, Option(metavar="YYYY-MM-DD", help="The events' start date; overrides the files.")
]
Period = Annotated[str | None, Option(metavar="YYYY-MM", help="Rate only that month's games.")]
DateOrder = Annotated[choices.DateOrder | None, Option(help="Settles dates such as 03/04/2026.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="Of text files that are not Unicode, such as cp1250.")
]
K = Annotated[float | None, Option("--k", metavar="N", help="One K for everybody.")]
StartRating = Annotated[
    float | None, Option(metavar="N", help="Not under fide: for those with no rating (default 1500).")
]
HomeAdvantage = Annotated[
    float, Option(metavar="N", help="Under Elo: the points that being at home is worth.")
]
Margin = Annotated[bool, Option("--margin", help="Under Elo: a wider win counts for more.")]
Players = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="A table of ratings, K or birth years. Repeatable.", readable=False),
]
FideList = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="FIDE's monthly download: zip, txt or xml. Repeatable.", readable=False),
]
RatingsFrom = Annotated[choices.RatingsFrom, Option(help="Who wins when both give a rating.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="Read the games of this sheet only.")]
Column = Annotated[
    list[str] | None,
    Option(
        metavar="ROLE=HEADING", help="What a column holds, such as result=Marcador or white=B. Repeatable."
    ),
]
Host = Annotated[
    str | None, Option(metavar="FED", help="The host federation, such as ESP; overrides the files.")
]
Rounds = Annotated[int | None, Option(metavar="N", help="How many rounds the event will have.")]
NormEvent = Annotated[
    choices.NormEvent | None,
    Option(metavar="KIND", help="For norms: national, zonal, team-championship or world-cup."),
]
Explain = Annotated[
    str | None, Option(metavar="NAME", help="Print one player's games and the reason for every number.")
]
Lang = Annotated[Language, Option(envvar=VARIABLE, case_sensitive=False, help="The language of the output.")]
Strict = Annotated[bool, Option("--strict", help="Treat every warning as an error.")]
Quiet = Annotated[bool, Option("--quiet", help="Print nothing but problems.")]
Force = Annotated[bool, Option("--force", help="Replace the output file even if elobatch did not write it.")]
