"""What one run of the app holds."""

import tempfile
import threading
from dataclasses import dataclass, field
from pathlib import Path

from elobatch.model.problems.findings import Phrase

HOST = "127.0.0.1"


@dataclass
class Workspace:
    """The state of the running app: its port, secret key, scratch folder and progress."""

    port: int
    key: str
    scratch: Path
    """A private folder, which goes when the app stops."""
    folder: Path | None = None
    """The club to open, or where to start browsing."""
    step: Phrase | None = None
    """What any long work is doing now."""
    quitting: threading.Event = field(default_factory=threading.Event)

    @property
    def host(self) -> str:
        """Return the app's IP address and port, as in a Host header."""
        return f"{HOST}:{self.port}"

    @property
    def address(self) -> str:
        """Return the URL that opens the app, with its secret key."""
        return f"http://{self.host}/?key={self.key}"

    def new_file(self, suffix: str = "") -> Path:
        """Return an unused path in the scratch folder. No user's text is part of it."""
        return Path(tempfile.mkdtemp(dir=self.scratch)) / f"file{suffix}"
