"""What one run of the app holds."""

import tempfile
import threading
from dataclasses import dataclass, field
from pathlib import Path

from elobatch.model.problems.findings import Phrase

HOST = "127.0.0.1"


@dataclass
class Workspace:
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
        return f"{HOST}:{self.port}"

    @property
    def address(self) -> str:
        return f"http://{self.host}/?key={self.key}"

    def new_file(self, suffix: str = "") -> Path:
        """A path that nothing has yet. No user's text is part of it."""
        return Path(tempfile.mkdtemp(dir=self.scratch)) / f"file{suffix}"
