"""What was found last time, one entry for each source, in `.kenzan-cache` at the root of its manual.

An entry is two lines of JSON, each behind a checksum: the report, which holds while its key does, and the result for
each claim, which holds for as long as the checker is the same. An entry that cannot be read or written is no entry.
"""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from types import UnionType
from typing import Any, cast, get_args, get_origin, get_type_hints

from kenzan.check.evidence import Memory
from kenzan.check.report import Report, Splice
from kenzan.source import Span

FOLDER = ".kenzan-cache"
_NOT_THE_CHECKER = {"render", "restore", "cli", "__pycache__"}
_LIBRARIES = ("numpy", "sympy", "gmpy2", "mpmath", "markdown_it", "mdit_py_plugins", "yaml")


@cache
def checker_version() -> bytes:
    """A hash of our own code, and of when each library was installed: an entry from elsewhere is never believed."""
    hashed = blake2b(sys.version.encode(), digest_size=32)
    for parent, folders, names in os.walk(Path(__file__).parents[1]):
        folders[:] = sorted(set(folders) - _NOT_THE_CHECKER)
        for name in sorted(name for name in names if name.endswith(".py")):
            hashed.update(name.encode() + Path(parent, name).read_bytes())
    for spec in map(find_spec, _LIBRARIES):
        if spec and spec.origin:
            hashed.update(b"%d" % os.stat(spec.origin).st_mtime_ns)
    return hashed.digest()


def key_of(*inputs: object) -> str:
    return blake2b(repr(inputs).encode(), digest_size=16).hexdigest()


def _checksum(payload: bytes, key: str) -> bytes:
    return blake2b(key.encode() + payload, digest_size=16, key=checker_version()).hexdigest().encode()


class Entry:
    """`key` covers all that the report depends on."""

    def __init__(self, root: Path, file: str, key: str) -> None:
        self.path = root / FOLDER / key_of(os.path.abspath(file))
        self.key = key

    def report(self) -> Report | None:
        return cast(Report | None, self._read(0, self.key, Report))

    def memory(self) -> Memory:
        return cast(Memory, self._read(1, "", Memory) or Memory())

    def _read(self, line: int, key: str, kind: Any) -> Any:
        try:
            checksum, payload = self.path.read_bytes().split(b"\n")[line].split(b" ", 1)
        except (OSError, IndexError, ValueError):
            return None
        return _decoder(kind)(json.loads(payload)) if checksum == _checksum(payload, key) else None

    def write(self, report: Report, memory: Memory) -> None:
        """The entry lands by a rename, so that no reader sees half of it."""
        payloads = (json.dumps(value, default=plain).encode() for value in (report, memory))
        lines = [_checksum(one, key) + b" " + one for one, key in zip(payloads, (self.key, ""), strict=True)]
        folder, draft = self.path.parent, self.path.with_suffix(f".{os.urandom(6).hex()}")
        try:
            if not folder.is_dir():
                folder.mkdir(exist_ok=True)
                (folder / ".gitignore").write_text("*\n")
            if not folder.is_symlink():
                draft.write_bytes(b"\n".join(lines))
                draft.replace(self.path)
        except OSError:
            with suppress(OSError):
                draft.unlink()


def plain(value: Any) -> dict[str, Any]:
    """A dataclass as `json` can write it."""
    return {name: getattr(value, name) for name in value.__match_args__}


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    """Makes a value of this type from its JSON. Types are looked into late, since some hold themselves."""
    inner = get_args(kind)
    if kind is Span:
        return Span._make
    if kind is Splice:
        return lambda pair: Splice(Span(*pair[0]), pair[1])
    if get_origin(kind) is UnionType:
        return lambda value: None if value is None else _decoder(inner[0])(value)
    if get_origin(kind) is tuple:
        return lambda values: tuple(map(_decoder(inner[0]), values)) if values else ()
    if get_origin(kind) is dict:
        return lambda table: {key: _decoder(inner[1])(value) for key, value in table.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        nested = {one.name: found for one in fields(kind) if (found := _decoder(hints[one.name])) is not _same}
        return lambda table: kind(**table | {name: decode(table[name]) for name, decode in nested.items()})
    return _same


def _same(value: Any) -> Any:
    return value
