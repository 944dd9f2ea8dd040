"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from elobatch import systems
from elobatch.locales import VARIABLE, Language
from elobatch.model import choices

FilesArgument = Annotated[
    list[Path],
    Argument(
        metavar="FILE_OR_FOLDER",
        help="Crosstables, game lists, TRF or PGN files, or folders of them.",
        readable=False,
    ),
]
JsonOption = Annotated[bool, Option("--json", help="Print JSON, alone, on standard output.")]
SystemOption = Annotated[
    systems.System, Option(help="FIDE's rules; or plain Elo or Glicko-2, for other leagues.")
]
PoolOption = Annotated[
    choices.Pool | None, Option(help="Overrides what the files say; standard if nothing says.")
]
DateOption = Annotated[
    str | None, Option(metavar="YYYY-MM-DD", help="The events' start date; overrides the files.")
]
PeriodOption = Annotated[
    str | None, Option(metavar="YYYY-MM", help="Report one month, after those before it.")
]
OnePeriodOption = Annotated[bool, Option("--one-period", help="Rate everything as one period.")]
UpdateOption = Annotated[choices.UpdateInterval | None, Option(help="Under elo: how often ratings move.")]
DateOrderOption = Annotated[choices.DateOrder | None, Option(help="Settles dates such as 03/04/2026.")]
EncodingOption = Annotated[
    str | None, Option(metavar="NAME", help="Of text files that are not Unicode, such as cp1250.")
]
K = Annotated[float | None, Option("--k", metavar="N", help="One K for everybody.")]
StartRatingOption = Annotated[
    float | None, Option(metavar="N", help="Not under fide: for those with no rating (default 1500).")
]
HomeAdvantageOption = Annotated[
    float, Option(metavar="N", help="Under Elo: the points that being at home is worth.")
]
MarginOption = Annotated[bool, Option("--margin", help="Under Elo: a wider win counts for more.")]
PlayersOption = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="A table of ratings, K or birth years. Repeatable.", readable=False),
]
FideListOption = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="FIDE's monthly download: zip, txt or xml. Repeatable.", readable=False),
]
RatingsFromOption = Annotated[choices.RatingsFrom, Option(help="Who wins when both give a rating.")]
SheetOption = Annotated[str | None, Option(metavar="NAME", help="Read the games of this sheet only.")]
ColumnOption = Annotated[
    list[str] | None,
    Option(
        metavar="ROLE=HEADING", help="What a column holds, such as result=Marcador or white=B. Repeatable."
    ),
]
RecipeOption = Annotated[
    Path | None,
    Option(metavar="FILE.toml", help="A recipe that says how to read the tables.", readable=False),
]
HostOption = Annotated[
    str | None, Option(metavar="FED", help="The host federation, such as ESP; overrides the files.")
]
RoundsOption = Annotated[int | None, Option(metavar="N", help="How many rounds the event will have.")]
NormEventOption = Annotated[
    choices.NormEvent | None,
    Option(metavar="KIND", help="For norms: national, zonal, team-championship or world-cup."),
]
TieBreaksOption = Annotated[
    str | None,
    Option(metavar="CODES", help="The tie-breaks in order, such as DE,BH/C1,SB; overrides the files."),
]
TieBreakRulesOption = Annotated[
    choices.TieBreakRules | None, Option(help="How unplayed rounds count (default: by the event's start).")
]
PrizesOption = Annotated[
    Path | None, Option(metavar="FILE", help="A table with a row for each prize.", readable=False)
]
ShareOption = Annotated[
    choices.Share | None, Option(help="How those level on points share the main prizes (default: place).")
]
ExplainOption = Annotated[
    str | None, Option(metavar="NAME", help="Print one player's games and the reason for every number.")
]
LangOption = Annotated[
    Language, Option(envvar=VARIABLE, case_sensitive=False, help="The language of the output.")
]
StrictOption = Annotated[bool, Option("--strict", help="Treat every warning as an error.")]
QuietOption = Annotated[bool, Option("--quiet", help="Print nothing but problems.")]
ForceOption = Annotated[
    bool, Option("--force", help="Replace the output file even if elobatch did not write it.")
]
