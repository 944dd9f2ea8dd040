"""The names that a spreadsheet gives its columns and cells."""


def column_name(column: int) -> str:
    """Return a column's spreadsheet letters: `F` for column 5."""
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def cell_name(row: int, column: int) -> str:
    """Return a cell's spreadsheet name: `F12` for row 11 and column 5."""
    return f"{column_name(column)}{row + 1}"


def cell_position(name: str) -> tuple[int, int]:
    """Return the row and column of a cell's name, counted from 0: (11, 5) for `F12`."""
    letters = name.rstrip("0123456789")
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
    return int(name[len(letters) :]) - 1, column - 1
