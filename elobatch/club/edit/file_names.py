"""Names that a file or folder can have on any system, and by which it is shown."""

import re

_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[. ]+|[. ]+$')
_WINDOWS_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9])(\..*)?", re.I)


def safe_name(name: str) -> str:
    """Return a file name that Windows accepts: `_` replaces bad characters and precedes names like CON."""
    name = _FORBIDDEN_ON_WINDOWS.sub("_", name)
    return f"_{name}" if _WINDOWS_DEVICE_NAME.fullmatch(name) else name


def shown_name(name: str) -> str:
    """Return the name of one of a club's files as people see it, who may never open its folders."""
    return name.removeprefix("results/")


def may_come_again(name: str) -> bool:
    """True for a file of results that somebody gave the club, and so may give again in a newer version."""
    return name.startswith("results/") and not name.startswith("results/entered/")
