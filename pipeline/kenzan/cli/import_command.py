"""`kenzan import`: restore a page and write one draft for each of its exercises."""

import argparse
from pathlib import Path

from kenzan.cli.restore_command import print_flags, restore_input
from kenzan.restore.exercises import split_exercises
from kenzan.source import Diagnostic, InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a text or a saved page; `-` for standard input")
    parser.add_argument("--into", type=Path, required=True, metavar="DIR", help="the folder for the drafts")


def run(arguments: argparse.Namespace) -> int:
    name, result = restore_input(arguments.file)
    print_flags(result)
    drafts = split_exercises(result.text)
    if not drafts:
        message = "no exercise found: each needs a heading such as `Exercise 3.1`, `习题 3.1` or `演習 3.1`"
        raise InputError(Diagnostic("error", "import", message, name))
    for draft in drafts:
        path = arguments.into / f"{draft.number}.md"
        try:
            arguments.into.mkdir(parents=True, exist_ok=True)
            print(f"wrote {path}" if _create(path, draft.markdown) else f"kept {path}: it already exists")
        except OSError as error:
            raise InputError(Diagnostic("error", "file", f"cannot write it: {error.strerror}", str(path))) from None
    return 0


def _create(path: Path, text: str) -> bool:
    """Write a new file, whole or not at all. False if the name is taken, even by a link that leads nowhere."""
    try:
        stream = path.open("xb")
    except FileExistsError:
        return False
    try:
        with stream:
            stream.write(text.encode())
    except BaseException:
        path.unlink()
        raise
    return True
