"""`kenzan explain`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from re import fullmatch

from kenzan.check.explanation import explain


def _place(text: str) -> tuple[str, int]:
    """A column may follow, as it does in our own messages."""
    found = fullmatch(r"(.+?):([0-9]{1,9})(?::[0-9]+)?:?", text)
    if found is None:
        raise ArgumentTypeError(f"`{text}` names no line: write it as notes.md:12")
    return found[1], int(found[2])


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("place", type=_place, metavar="FILE:LINE", help="where the step is")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="try other random instances")


def run(arguments: Namespace) -> int:
    file, line = arguments.place
    print(explain(file, line, arguments.seed))
    return 0
