"""hidden.txt: a second record of who is hidden, so that a lost or older ledger publishes nobody."""

from collections.abc import Iterable

from elobatch.club.store.folder import Folder
from elobatch.identity.names import split_aliases
from elobatch.locales.words import Words
from elobatch.model.problems.findings import Finding, Place
from elobatch.model.problems.messages import stopped_by
from elobatch.model.ratings.club import Membership
from elobatch.render.output import replacing

_COMMENT = "# "


def read(folder: Folder, words: Words) -> list[tuple[str, ...]]:
    """Return the names of each hidden member. Raises InputError if the file is there but cannot be opened."""
    try:
        lines = folder.hidden.read_text("utf-8-sig", "replace").splitlines()
    except FileNotFoundError:
        return []
    except OSError as error:
        finding = Finding("error", "unreadable-file", Place(folder.hidden.name), {"cause": error.strerror})
        raise stopped_by([finding], words.language) from None
    return [names for line in lines if not line.startswith(_COMMENT) and (names := split_aliases(line))]


def write(folder: Folder, memberships: Iterable[Membership], words: Words) -> None:
    """Write each hidden member's names to hidden.txt, unless it has just those already."""
    hidden = sorted(split_aliases(each.hidden) for each in memberships if each.hidden)
    if hidden != read(folder, words):
        with replacing(folder.hidden, words) as draft:
            lines = [_COMMENT + words("club.hidden-note"), *("| " + " | ".join(names) for names in hidden)]
            draft.write_text("\n".join(lines) + "\n", encoding="utf-8")
