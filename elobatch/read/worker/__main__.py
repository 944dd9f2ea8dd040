"""Answers each path on stdin with its sheets, or with why it is refused."""

import pickle
import sys
from array import array
from collections import defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from elobatch.model import limits, marks
from elobatch.read.worker.survey import Faults, Unfit, survey

_MEMORY_BYTES = 1900 * 1024**2

Sheet = tuple[str, bool, int, bytes, list[Any]]
"""Name, whether hidden, width, the cells as 32-bit codes, and the values that they stand for."""


def read(path: Path) -> list[Sheet]:
    faults = survey(path)
    with path.open("rb") as file:
        workbook = CalamineWorkbook.from_filelike(file)
    properties = workbook.workbook_properties
    if marks.RESULT_KEYWORD in (properties.keywords or ""):
        raise Unfit("own-output", source=properties.subject or "")
    return [
        _encode(workbook, each.name, each.visible != SheetVisibleEnum.Visible, faults.get(each.name, {}))
        for each in workbook.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet
    ]


def _encode(workbook: CalamineWorkbook, name: str, hidden: bool, faults: Faults) -> Sheet:
    sheet = workbook.get_sheet_by_name(name)
    last_row, last_column = (
        map(max, zip(sheet.end or (0, 0), *faults, strict=True)) if faults else sheet.end or (0, 0)
    )
    if key := limits.passed_by(last_row + 1, last_column + 1):
        raise Unfit(key, name, limits.cell_name(last_row, last_column))
    width = last_column + 1
    code_of: dict[Any, int] = defaultdict(count(1).__next__, {"": 0})
    codes = array("i", bytes(4 * width * (last_row + 1)))
    for number, row in enumerate(sheet.to_python(skip_empty_area=False)):
        # True and 1 are one key to a dict.
        values = [str(value).upper() if type(value) is bool else value for value in row]
        codes[number * width : number * width + len(row)] = array("i", map(code_of.__getitem__, values))
    for (number, column), text in faults.items():
        codes[number * width + column] = code_of[text]
    return name, hidden, width, codes.tobytes(), list(code_of)


def answer(path: Path) -> object:
    try:
        return read(path)
    except Unfit as unfit:
        return unfit.answer
    except PasswordError:
        return Unfit("encrypted-file").answer
    except PermissionError as error:
        return error
    except BaseException:  # damaged files raise anything, a Rust panic included
        return Unfit("damaged-file").answer


def serve() -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError):
        while True:
            pickle.dump(answer(Path(pickle.load(sys.stdin.buffer))), answers)
            answers.flush()


serve()
