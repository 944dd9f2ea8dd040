"""How large an input may be. The workbook process loads this too, so it imports nothing."""

FILE_BYTES = 2 * 1024**3
UNPACKED_BYTES = 1024**3
PAGE_BYTES = 50 * 1024**2
COLUMNS = 2_000
CELLS = 10_000_000
CELL_LENGTH = 32_767


def passed_by(height: int, width: int) -> str | None:
    """The problem with a used range of this size, if any."""
    if width > COLUMNS:
        return "too-large.columns"
    return "too-large.range" if height * width > CELLS else None


def cell_name(row: int, column: int) -> str:
    """`F12` for row 11 and column 5."""
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def cell_position(name: str) -> tuple[int, int]:
    """The row and column of `F12`."""
    letters = name.rstrip("0123456789")
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
    return int(name[len(letters) :]) - 1, column - 1
