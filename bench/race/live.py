"""From a saved edit to the refreshed page, in `kenzan serve` and in `mkdocs serve`."""

import json
import re
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from race import content
from race.install import python_peers, version
from race.timing import KENZAN, Command, FailedError, Setting, line, run

HOST = "127.0.0.1"
MARKER = "still being edited"
DEADLINE = 120
# The pause between two edits, in which each server goes quiet.
REST = 0.7


def serve(setting: Setting) -> Iterator[str]:
    """The ratio is to the time that MkDocs logs for its rebuild, which leaves out its wait for the file to change."""
    ours = _kenzan(setting)
    whole, rebuild = _mkdocs(setting, list(ours))
    taken, peer = statistics.median(ours.values()), f"MkDocs Material {version('mkdocs-material')}"
    shown = f"{taken:.3f} s (slowest of {len(ours)}: {max(ours.values()):.3f})"
    theirs = f"{rebuild:.2f} s to rebuild ({whole:.2f} to the page)"
    yield line("An edited step to a checked page", shown, peer, theirs, taken / rebuild, 0.5)


def _kenzan(setting: Setting) -> dict[str, float]:
    """In each of several exercises one step starts out marked as unchecked, so that no cache knows its verdict."""
    folder = content.copy_of_manual(setting, setting.scratch / "solutions")
    steps = json.loads(run([KENZAN, "check", ".", "--json", "--no-cache"], folder, statuses=(0, 1)))["steps"]
    confirmed = {step["file"]: step["line"] for step in steps if step["verdict"] in {"proved", "tested"}}
    names = [name for name in confirmed if name[0].isdigit()]
    sources = {name: (folder / name).read_text("utf-8") for name in names[:: max(1, len(names) // 9)]}
    for name, text in sources.items():
        lines = text.split("\n")
        lines[confirmed[name] - 1] += f" % unchecked: {MARKER} in {name}"
        content.write(folder, {name: "\n".join(lines)})
    times = {}
    with _serving([KENZAN, "serve", "--port", "{port}"], folder) as port:
        for name, text in sources.items():
            address = f"/{setting.language}/{name.removesuffix('.md')}.html"
            before = _get(port, address)
            waiting = re.search(r"/\.kenzan/wait\?\d+", before)
            time.sleep(REST)
            started = time.perf_counter()
            _save(folder / name, text)
            after = _get(port, waiting[0]) and _get(port, address) if waiting else ""
            if f"{MARKER} in {name}" not in before or f"{MARKER} in {name}" in after or "<math" not in after:
                raise FailedError(f"the edit to {name} did not reach its page")
            times[name] = time.perf_counter() - started
    return times


def _mkdocs(setting: Setting, names: list[str]) -> tuple[float, float]:
    pages = content.plain_manual(setting)
    folder = content.mkdocs_project(setting.scratch / "mkdocs", pages)
    times = []
    with _serving([python_peers() / "mkdocs", "serve", "--livereload", "-a", HOST + ":{port}"], folder) as port:
        for name in names:
            time.sleep(REST)
            started = time.perf_counter()
            _save(folder / "docs" / name, f"{pages[name]}\n{MARKER}\n")
            while MARKER not in _get(port, f"/{name.removesuffix('.md')}/"):
                if time.perf_counter() - started > DEADLINE:
                    raise FailedError(f"the edit to {name} did not reach MkDocs' page")
                time.sleep(0.02)
            times.append(time.perf_counter() - started)
    logged = re.findall(r"built in ([\d.]+) seconds", folder.with_suffix(".log").read_text("utf-8"))
    return statistics.median(times), statistics.median(map(float, logged[1:]))


def _save(path: Path, text: str) -> None:
    """At one stroke, so that no server is timed on half a file."""
    content.write(path.parent, {".saving": text})
    (path.parent / ".saving").replace(path)


@contextmanager
def _serving(command: Command, folder: Path) -> Iterator[int]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    words = [str(word).replace("{port}", str(port)) for word in command]
    log = folder.with_suffix(".log")
    with log.open("wb") as stream, subprocess.Popen(words, cwd=folder, stdout=stream, stderr=stream) as server:
        try:
            started = time.perf_counter()
            while not _answers(port):
                if server.poll() is not None or time.perf_counter() - started > DEADLINE:
                    raise FailedError(f"{words[0]} did not start:\n{log.read_text('utf-8')}")
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def _answers(port: int) -> bool:
    with suppress(ConnectionError):
        return bool(_get(port, "/"))
    return False


def _get(port: int, address: str) -> str:
    connection = HTTPConnection(HOST, port, timeout=DEADLINE)
    try:
        connection.request("GET", address)
        return connection.getresponse().read().decode()
    finally:
        connection.close()
