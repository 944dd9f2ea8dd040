"""Names that a file or folder can have on any system."""

import re

_NOT_ON_WINDOWS = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[. ]+|[. ]+$')
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9])(\..*)?", re.I)


def safe_name(name: str) -> str:
    name = _NOT_ON_WINDOWS.sub("_", name)
    return f"_{name}" if _DEVICE.fullmatch(name) else name
