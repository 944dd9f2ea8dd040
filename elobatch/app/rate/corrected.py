"""The user's files as they were mended: one by itself, or several in a ZIP that the app takes back."""

import shutil
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from elobatch.app.rate.carrying import as_comments, rows_to_carry
from elobatch.app.rate.desk import Draft
from elobatch.app.table_forms import as_text
from elobatch.app.visit import words, workspace
from elobatch.model.inputs.limits import FILE_BYTES
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import OutputError, UsageError
from elobatch.render.output import writing

_OUR_MARK = b"elobatch corrected files"
"""The comment of our ZIP, which tells it from a workbook and from FIDE's list."""


def corrected_copy(draft: Draft, source: Source) -> tuple[Path, str] | None:
    """Write a file with all that was said, and return its path and suffix, or None if it cannot be shown."""
    from elobatch.render.workbook import marked  # XlsxWriter is slow to load.

    run = draft.run()
    if any(each.file == source.name for each in run.grids):
        with writing(path := workspace.new_file(".xlsx"), words):
            marked.write_corrected(path, run, source.name, rows_to_carry(draft, source.name))
        return path, ".xlsx"
    if (text := as_text(source, draft.options.encodings)) is None:
        return None
    with writing(path := workspace.new_file(), words), text.open() as file:
        path.write_bytes((file.read().rstrip("\n") + "\n" + as_comments(draft, text)).encode())
    return path, PurePosixPath(source.name).suffix


def bundle(draft: Draft) -> Path:
    """Write a ZIP of all a draft's files. They keep their stems, which may say an event's name or pool."""
    taken = {each.name for sources in draft.by_kind.values() for each in sources}
    path = workspace.new_file(".zip")
    with writing(path, words), ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.comment = _OUR_MARK
        for source in (*draft.sources, *draft.options.fide_list):
            name = source.name
            if source in draft.sources and (copy := corrected_copy(draft, source)):
                source, name = Source.of(copy[0]), _with_suffix(name, copy[1], taken)
                taken.add(name)
            with source.open() as content, archive.open(name, "w", force_zip64=True) as member:
                shutil.copyfileobj(content, member)
    return path


def _with_suffix(name: str, suffix: str, taken: set[str]) -> str:
    """Return a file's name with this suffix, which follows its own if another file has the name."""
    wanted = str(PurePosixPath(name).with_suffix(suffix))
    return name + suffix if wanted != name and wanted in taken else wanted


def is_bundle(source: Source) -> bool:
    """True for a ZIP that `bundle` wrote."""
    with source.open() as file:
        file.seek(max(source.size() - len(_OUR_MARK), 0))
        return file.read() == _OUR_MARK


def unpacked(sources: Sequence[Source]) -> list[Source]:
    """Return the sources with each of our ZIPs replaced by its files. Raise UsageError for a damaged one."""
    by_name = {
        each.name: each
        for source in sources
        for each in (_files_in(source) if is_bundle(source) else [source])
    }
    return list(by_name.values())


def _files_in(source: Source) -> Iterator[Source]:
    """Yield a ZIP's files, copied to the scratch folder. Their names are never used as paths."""
    try:
        with source.open() as file, ZipFile(file) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            if sum(each.file_size for each in members) > FILE_BYTES:
                raise UsageError(words("failure.too-large"))
            for member in members:
                path = workspace.new_file()
                with archive.open(member) as content, writing(path, words), path.open("wb") as copy:
                    shutil.copyfileobj(content, copy)
                yield Source(member.filename, path, in_folder="/" in member.filename)
    except OutputError:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError):  # A wrong offset fails as a seek.
        raise UsageError(words("mend.damaged-zip", file=source.name)) from None
