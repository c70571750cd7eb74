"""`kenzan build`."""

import argparse
import atexit
import gc
import sys
from pathlib import Path

from kenzan.cli.progress import Progress
from kenzan.render.build import FORMATS, Options, Outcome, build

# With more warnings than this, each takes one line; and so does each error after this many.
MANY = 20


def _formats(text: str) -> tuple[str, ...]:
    names = tuple("md" if name.strip() == "markdown" else name.strip() for name in text.split(","))
    if unknown := [name for name in names if name not in FORMATS]:
        raise argparse.ArgumentTypeError(f"`{unknown[0]}` is not one of {', '.join(FORMATS)}")
    return names


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="the manual (default: .)")
    parser.add_argument(
        "--to", type=_formats, default=FORMATS, metavar=",".join(FORMATS), help="formats (default: all)"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("build"), metavar="DIR", help="where to write (default: build)"
    )
    parser.add_argument("--engine", choices=("auto", "latex", "embedded"), default="auto", help="what makes the PDF")
    parser.add_argument("--language", action="append", default=[], metavar="CODE", help="build only this edition")
    parser.add_argument("--no-check", action="store_true", help="skip the checker; the output then carries no marks")


def run(arguments: argparse.Namespace) -> int:
    options = Options(arguments.out, arguments.to, arguments.engine, not arguments.no_check, tuple(arguments.language))
    gc.set_threshold(50_000)  # A book is many small objects that live to the end.
    atexit.register(gc.freeze)  # Collecting them on the way out would take a fifth of the time.
    with Progress() as progress:
        outcome = build(arguments.folder, options, progress)
    _print_diagnostics(outcome)
    if outcome.status:
        print(f"error: nothing was written; {arguments.out} is as it was", file=sys.stderr)
    if outcome.counts:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in outcome.counts.items())
        print(f"checked {sum(outcome.counts.values())} steps: {counts}")
    for path, remark in outcome.written:
        print(f"wrote {path} {remark}".rstrip())
    return outcome.status


def _print_diagnostics(outcome: Outcome) -> None:
    if not outcome.diagnostics:
        return
    from kenzan.diagnostics import brief, show, takes_colour

    texts = {document.source.file: document.source.text for document in outcome.documents}
    colour = takes_colour(sys.stderr)
    errors = [fault for fault in outcome.diagnostics if fault.severity == "error"]
    others = [fault for fault in outcome.diagnostics if fault.severity != "error"]
    in_full = {*errors[:MANY], *(others if len(others) <= MANY else ())}
    lines = [
        show(fault, texts.get(fault.file), colour) + "\n" if fault in in_full else brief(fault)
        for fault in (*others, *errors)
    ]
    print("\n".join(lines), file=sys.stderr)
