"""Books of 43, 431 and 4,310 exercises, made of the manual's under new numbers: time for each exercise, and memory."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

from race import content
from race.timing import KENZAN, Setting, Side, Time, line

PRML = 431
CHAPTER = 40
# Time counts as linear while each exercise of the larger book costs at most this much more.
LINEAR = 1.25


def scale(setting: Setting) -> Iterator[str]:
    whole, site = ("--to", "pdf,site"), ("--to", "site", "--no-check")
    books = {size: _book(setting, size) for size in (PRML // 10, PRML, PRML * 10)}
    races = [("Check, PDF and site", whole, list(books)[: 3 if setting.full else 2])]
    for work, options, sizes in (*races, ("Site, unchecked", site, list(books)[1:])):
        last = None
        for size in sizes:
            command = [KENZAN, "build", "--language", setting.language, *options]
            taken, memory = _measured(Side(command, books[size], ["build/site/index.html"], [".kenzan-cache"]))
            if last:
                ratio = taken.wall / size / (last[1].wall / last[0])
                yield line(f"{work}: {size} exercises", taken, f"{last[0]} exercises", last[1], ratio, LINEAR)
            if (size, options) == (PRML, whole):
                yield line(f"{work}: memory for {size}", f"{memory / 1e6:.0f} MB", "", "1 GB", memory / 1e9, 1)
            last = size, taken


def _book(setting: Setting, size: int) -> Path:
    """The manual's own exercises stay, so that references to them lead somewhere."""
    folder = content.copy_of_manual(setting, setting.scratch / str(size))
    exercises = [path.read_text("utf-8") for path in sorted(folder.glob("[0-9]*.md"))]
    numbered = zip(range(size - len(exercises)), cycle(exercises))
    return content.write(folder, {f"{10 + at // CHAPTER}.{1 + at % CHAPTER}.md": text for at, text in numbered})


def _measured(side: Side) -> tuple[Time, int]:
    """With the peak memory of all its processes together; a page that they share is counted once."""
    done, peak = threading.Event(), 0

    def sample() -> None:
        nonlocal peak
        while not done.wait(0.25):
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_full_info().pss for one in psutil.Process().children(recursive=True)))

    threading.Thread(target=sample).start()
    try:
        return side.time(), peak
    finally:
        done.set()
