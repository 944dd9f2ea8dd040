"""Which kind of workbook a file is, and whether it is safe to open."""

import re
import zipfile
from importlib import import_module

from elobatch.model.inputs import limits
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Refusal

ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"


def read_grids(source: Source, *, zipped: bool) -> list[Grid]:
    """Read an xlsx, ods or xls workbook as a grid for each sheet. Raise Refusal if it is damaged."""
    try:
        # Each reader's library is slow to load, so only the one that is needed is.
        reader = import_module(f"{__package__}.{_kind_of_zip(source) if zipped else 'xls'}")
        grids: list[Grid] = reader.read_grids(source)
    except (Refusal, ImportError, PermissionError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A damaged file can raise anything, even a Rust panic.
        raise Refusal("damaged-file") from error
    return grids


def _kind_of_zip(source: Source) -> str:
    """Return "xlsx" or "ods". Raise Refusal for a zip file that is no workbook, too large or encrypted."""
    with source.open() as file, zipfile.ZipFile(file) as archive:
        members = archive.infolist()
    names = [member.filename.replace("\\", "/") for member in members]  # Some programs on Windows pack so.
    if "xl/workbook.xml" not in names and "content.xml" not in names:
        raise Refusal(_why_no_workbook(names))
    if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
        raise Refusal("too-large.unpacked")
    if any(member.flag_bits & 1 for member in members):
        raise Refusal("encrypted-file")
    return "xlsx" if "xl/workbook.xml" in names else "ods"


def _why_no_workbook(names: list[str]) -> str:
    """Return the key of the refusal for a zip file that holds these names and is no readable workbook."""
    if "xl/workbook.bin" in names:
        return "unsupported-file.xlsb"
    if "[Content_Types].xml" in names:
        is_excel = any(name.startswith("xl/") for name in names)
        return "damaged-file" if is_excel else "unsupported-file.document"
    if any(re.search(r"(players|rating)_list", name) for name in names):
        return "unsupported-file.fide-list"
    return "unsupported-file.archive"
