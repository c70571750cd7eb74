"""Running whole processes against the clock."""

import os
import resource
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).parents[2]
KENZAN = Path(sys.executable).with_name("kenzan")
# After this many seconds, a race stops as soon as it has had two rounds.
PATIENCE = 15
TIMEOUT = 3600

Command = Sequence[str | Path]


class FailedError(Exception):
    """A side did not do its work, so its time means nothing."""


class Setting(NamedTuple):
    data: Path
    manual: Path
    scratch: Path
    runs: int
    language: str
    full: bool


class Time(NamedTuple):
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} s (CPU {self.cpu:.2f})"


@dataclass(frozen=True)
class Side:
    """A command that must write each of `makes`. Those and `caches` are removed first, so that every run is cold."""

    command: Command
    folder: Path
    makes: Sequence[str] = ()
    caches: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    statuses: Sequence[int] = (0,)

    def time(self) -> Time:
        for name in (*self.makes, *self.caches):
            path = self.folder / Path(name).parts[0]
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        cpu, wall = cpu_of_children(), time.perf_counter()
        run(self.command, self.folder, self.environment, self.statuses)
        taken = Time(time.perf_counter() - wall, cpu_of_children() - cpu)
        for name in self.makes:
            if not (self.folder / name).is_file():
                raise FailedError(f"{self.command[0]} did not write {name}")
        return taken


def run(
    command: Command, folder: Path | None = None, environment: Mapping[str, str] = {}, statuses: Sequence[int] = (0,)
) -> str:
    words = list(map(str, command))
    try:
        done = subprocess.run(
            words,
            cwd=folder,
            env={**os.environ, **environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise FailedError(str(error)) from None
    if done.returncode not in statuses or "Traceback (most recent call last)" in done.stderr:
        raise FailedError(f"{shlex.join(words)[:300]} failed:\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}")
    return done.stdout


def race(sides: Sequence[Side], runs: int) -> list[Time]:
    """The best time of each side, which leaves out a first run that had to fill the disk cache."""
    rounds, started = list[list[Time]](), time.perf_counter()
    while len(rounds) < (runs if time.perf_counter() - started < PATIENCE else min(runs, 2)):
        rounds.append([side.time() for side in sides])
    return [min(times) for times in zip(*rounds, strict=True)]


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def line(work: str, ours: object, peer: str, theirs: object, ratio: float, target: float) -> str:
    """A row of the table."""
    return f"| {work} | {ours} | {peer} | {theirs} | {ratio:.2f} | {target} | {'yes' if ratio <= target else 'no'} |"
