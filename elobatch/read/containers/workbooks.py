"""Workbooks, read in a process of their own: on a damaged file the reader can abort instead of raising."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np

from elobatch.model.grid import Grid
from elobatch.model.problems import Place, Refusal

_PATIENCE_SECONDS = 12
_SECONDS_PER_MEGABYTE = 5


class Workbooks:
    """One process serves a whole run, and is started again if a file kills it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, path: Path, label: str) -> list[Grid]:
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "elobatch.read.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            )
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None and answers is not None
        timer = threading.Timer(
            _PATIENCE_SECONDS + _SECONDS_PER_MEGABYTE * path.stat().st_size / 2**20, self._process.kill
        )
        timer.start()
        try:
            pickle.dump(str(path.absolute()), requests)
            requests.flush()
            answer = pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            raise Refusal("damaged-file") from None
        finally:
            timer.cancel()
        if isinstance(answer, OSError):
            raise answer
        if isinstance(answer, tuple):
            key, sheet, cell, details = answer
            raise Refusal(key, Place(sheet=sheet, cell=cell), **details)
        return [
            Grid(label, name, np.frombuffer(codes, np.int32).reshape(-1, width).copy(), values, hidden)
            for name, hidden, width, codes, values in answer
        ]

    def close(self) -> None:
        if self._process is not None:
            with suppress(OSError), self._process:
                self._process.kill()
            self._process = None
