"""The output folder. Files are staged whole, then moved into place; only files that we wrote are ever replaced."""

import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from kenzan.read.manual import MANIFEST
from kenzan.source import Diagnostic, InputError

Files = Mapping[str, Path | str | bytes]
_STAGE = ".kenzan-stage-"


class Stage:
    """A hidden folder inside the output, with a folder for each format."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def add(self, folder: str, files: Files) -> None:
        for name, content in files.items():
            path = self.root / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, path)
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def staged(out: Path, sources: Iterable[Path], clean: bool = True) -> Iterator[Stage]:
    """If the block ends well, what it staged replaces the last output; with `clean`, our older files go too."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        with _locked(out):
            for abandoned in out.glob(f"{_STAGE}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            with tempfile.TemporaryDirectory(prefix=_STAGE, dir=out) as temporary:
                yield Stage(Path(temporary))
                _publish(Path(temporary), out, sources, clean)
    except OSError as error:
        message = f"cannot write the output: {error.strerror or error}"
        raise InputError(Diagnostic("error", "output", message, str(out))) from None


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """A second build waits for the first. The system drops the lock if its holder dies."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def _publish(stage: Path, out: Path, sources: Iterable[Path], clean: bool) -> None:
    """All that can fail for want of space comes before the first file is replaced."""
    moves = []
    holding = {parent for source in sources for parent in Path(os.path.abspath(source)).parents}
    for folder in sorted(stage.iterdir()):
        target = out / folder.name
        if Path(os.path.abspath(target)) in holding:
            raise _in_the_way(target, "holds sources")
        new = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
        old = _listed(target)
        for name in sorted(new - old):
            if os.path.lexists(target / name):
                raise _in_the_way(target / name, "is in the way, and was not written by Kenzan")
        (folder / MANIFEST).write_text("".join(f"{name}\n" for name in sorted(new | old)), "utf-8")
        (folder / f"{MANIFEST}-after").write_text("".join(f"{name}\n" for name in sorted(new)), "utf-8")
        moves.append((folder, target, new, old - new if clean else set()))
    for _, target, new, _ in moves:
        for parent in {(target / name).parent for name in new}:
            parent.mkdir(parents=True, exist_ok=True)
    with _uninterrupted():
        for folder, target, new, stale in moves:
            for name in (MANIFEST, *new):
                os.replace(folder / name, target / name)
            for name in stale:
                _remove(target, name)
            if clean:
                os.replace(folder / f"{MANIFEST}-after", target / MANIFEST)


def _in_the_way(path: Path, why: str) -> InputError:
    hints = ("move it, or choose another folder with --out",)
    return InputError(Diagnostic("error", "output", f"this {why}", str(path), hints=hints))


def _listed(folder: Path) -> set[str]:
    try:
        return set((folder / MANIFEST).read_text("utf-8", errors="replace").split("\n")) - {""}
    except FileNotFoundError:
        return set()


def _remove(folder: Path, name: str) -> None:
    """A stale file and the folders that it leaves empty. A list that points outside `folder` is not believed."""
    with suppress(OSError, ValueError):
        if (folder / name).parent.resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink()
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the few renames, so that old and new pages are not left mixed."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
