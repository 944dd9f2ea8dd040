"""All wording, one TOML file for each language. The command line loads this, so it imports nothing heavy."""

import os
from enum import StrEnum

VARIABLE = "ELOBATCH_LANG"


class Language(StrEnum):
    EN = "en"
    ES = "es"
    DE = "de"
    FR = "fr"
    PT = "pt"


def usual_language() -> Language:
    """Where no option or setting says."""
    wanted = os.environ.get(VARIABLE, "").lower()
    return next((each for each in Language if each == wanted), Language.EN)
