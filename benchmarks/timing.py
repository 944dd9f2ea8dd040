"""Timing a whole process, and making its data."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

PYTHON = sys.executable
ELOBATCH = (PYTHON, "-m", "elobatch")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Command) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def best(*commands: Command, runs: int = 5, before: Callable[[], object] = lambda: None) -> list[Cost]:
    """The commands take turns, so that a busy moment hits them alike."""
    costs = []
    for _ in range(runs):
        before()
        costs.append([run(command) for command in commands])
    return [min(each) for each in zip(*costs, strict=True)]


def made(maker: str, path: Path, size: int) -> Path:
    """In a process of its own: a child's peak memory starts from its parent's."""
    if not path.exists():
        code = (
            f"import sys, pathlib, benchmarks.data as data; data.{maker}(pathlib.Path(sys.argv[1]), {size})"
        )
        subprocess.run([PYTHON, "-c", code, path], check=True)
    return path


def row(work: str, cost: Cost, baseline: float) -> str:
    figures = (
        f"{cost.seconds:.2f} s | {cost.megabytes:.0f} MB | {baseline:.2f} s | {cost.seconds / baseline:.2f}x"
    )
    return f"| {work} | {figures} |"
