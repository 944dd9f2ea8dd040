"""The files in lists/, by their names."""

from pathlib import Path

from elobatch.model.ratings.club import Archive
from elobatch.render.club import books, calculator, page
from elobatch.render.club.presentation import Presentation
from elobatch.render.club.public import PublicClub


class ListWriter:
    """A writer of the files that a club publishes in lists/."""

    def __init__(self, archive: Archive, presentation: Presentation) -> None:
        self.club, self.presentation = PublicClub(archive, presentation.words), presentation

    def write(self, path: Path) -> None:
        """Write the file that the path's name asks for: the latest list, a web page or a month's workbook."""
        title, words, _, rules = self.presentation
        match path.name:
            case "latest.xlsx":
                books.write_latest(path, self.club, title, words)
            case "latest.csv":
                books.write_latest_csv(path, self.club)
            case "index.html":
                page.write_page(path, self.club, self.presentation)
            case "calculator.html":
                calculator.write_calculator(path, title, words, rules, self.club)
            case _:
                books.write_month(path, path.stem, self.club, title, words)
