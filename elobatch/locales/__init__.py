"""All wording, in a folder for each language. The command line loads this, so it imports nothing heavy."""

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
    """Return the language that `ELOBATCH_LANG` names, or else English.

    It applies where no option or setting names one.
    """
    wanted = os.environ.get(VARIABLE, "").lower()
    return next((each for each in Language if each == wanted), Language.EN)
