# `pyinstaller download/elobatch.spec` makes dist/elobatch.
# A folder, because a single file would unpack itself at every start, which takes many seconds.
from pathlib import PurePath

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from elobatch.locales import Language


def is_wanted(name):
    """Babel brings a thousand locales."""
    path = PurePath(name)
    return path.parent.name != "locale-data" or path.stem in ("root", *Language)


found = Analysis(
    ["launch.py"],
    # Rating systems, workbook readers and chardet's models are loaded by name.
    hiddenimports=collect_submodules("elobatch") + collect_submodules("chardet"),
    # The metadata has every library's licence.
    datas=collect_data_files("elobatch") + collect_data_files("chardet") + copy_metadata("elobatch", recursive=True),
    excludes=["tkinter", "setuptools"],
)
program = EXE(
    PYZ(found.pure),
    found.scripts,
    name="elobatch",
    exclude_binaries=True,
    hide_console="minimize-late",  # on Windows, after a double click
    upx=False,
)
COLLECT(program, found.binaries, [each for each in found.datas if is_wanted(each[0])], name="elobatch", upx=False)
