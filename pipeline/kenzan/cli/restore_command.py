"""`kenzan restore`: print a text with its mathematics restored."""

import argparse
import gc
import json
import sys
from pathlib import Path

from kenzan.restore import MAX_INPUT, Restored, restore
from kenzan.source import Diagnostic, InputError, decode, read_bytes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", help="a text or a saved page; standard input if `-` or absent")
    parser.add_argument("--report", action="store_true", help="list each change and its rule on standard error")
    parser.add_argument("--json", action="store_true", help="print the text, the changes and the flags as JSON")


def run(arguments: argparse.Namespace) -> int:
    gc.disable()  # A large text makes a million small objects and no cycles; looking for cycles costs a tenth.
    name, result = restore_input(arguments.file)
    if arguments.json:
        changes = [change._asdict() for change in result.changes]
        flags = [{"line": flag.line, "code": flag.code, "message": flag.message} for flag in result.flags]
        _write(json.dumps({"text": result.text, "changes": changes, "flags": flags}, ensure_ascii=False) + "\n")
        return 0
    _write(result.text)
    if arguments.report:
        sys.stderr.writelines(
            f"{name}:{line}: {', '.join(rules)}: {_shown(before)} -> {_shown(after)}\n"
            for line, rules, before, after in result.changes
        )
    print_flags(result)
    return 0


def restore_input(file: str) -> tuple[str, Restored]:
    """Restore a file, or standard input for `-`. Also return the name that messages call it by."""
    if file != "-":
        return file, restore(decode(read_bytes(Path(file), MAX_INPUT), file), file)
    name, data = "<stdin>", sys.stdin.buffer.read(MAX_INPUT + 1)
    if len(data) > MAX_INPUT:
        raise InputError(Diagnostic("error", "limit", f"the input is over the limit of {MAX_INPUT:,} bytes", name))
    return name, restore(decode(data, name), name)


def print_flags(result: Restored) -> None:
    sys.stderr.writelines(f"{flag.file}:{flag.line}: warning[{flag.code}]: {flag.message}\n" for flag in result.flags)


def _shown(text: str) -> str:
    """Text on one line, with what is invisible spelled out."""
    return text if text.isprintable() else "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _write(text: str) -> None:
    """Write bytes, so that line ends stay as they were on every system."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
