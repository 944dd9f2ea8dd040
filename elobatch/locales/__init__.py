"""All wording, one TOML file for each language. The command line loads this, so it imports nothing heavy."""

from enum import StrEnum


class Language(StrEnum):
    EN = "en"
    ES = "es"
