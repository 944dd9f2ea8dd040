"""A problem as a user meets it: the files that provoke it, and how each of its remedies is used."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tests.support import write, write_workbook

Content = str | bytes | dict | Callable[[Path], None]
"""A file's text or bytes, a workbook's sheets, or a function that writes it."""
Step = dict | str
"""What is typed into a form, by field or by cell, or else the label of a button or link.

The field `value` is the cell that a link leads to, and `files` has each upload's content by its name.
"""
ANSWER = "the first answer that the problem's card offers"
REPORTS = "Date,Player,Opponent,Result\n" + "".join(
    f"2026-01-{day},Ada Soto,Bo Vidal,win\n2026-01-{day},Bo Vidal,Ada Soto,{result}\n"
    for day, result in [*((day, "loss") for day in range(10, 20)), (25, "win")]
)
IN_TWO_SPELLINGS = """Date,Player,Opponent,Result
2026-01-10,Ada Soto,Bo Vidal,win
2026-01-10,Bo Vidal,"Soto, Ada",loss
"""
CELL = re.compile("[A-Z]+[0-9]+")


@dataclass
class Case:
    key: str
    files: Mapping[str, Content]
    uses: Mapping[str, Step | Sequence[Step]]
    """By remedy. The first step fills its form. After a link, the steps are taken where that leads."""
    in_a_club: bool = False
    tab: str = "Check and mend"
    """The screen that shows the problem."""
    query: str = ""
    """What is asked of that screen."""
    given: Sequence[tuple[str, dict]] = field(default_factory=list)
    """The address and the fields of each form that is sent first."""
    history: Callable[[], object] = lambda: None
    """What has happened to a club before the app opens it."""


def put(name: str, content: Content) -> Path:
    path = write(name, content if isinstance(content, str) else "")
    if isinstance(content, bytes):
        path.write_bytes(content)
    elif isinstance(content, dict):
        write_workbook(path, **content)
    elif callable(content):
        content(path)
    return path


def to(text: str) -> Step:
    """Correct the cell or line that the problem points at."""
    return {"value": text}


def upload(name: str, content: Content, **fields: str) -> Step:
    return {"files": {name: content}, **fields}
