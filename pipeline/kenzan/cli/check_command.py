"""`kenzan check`."""

import atexit
import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NamedTuple, TextIO

from kenzan.check.report import Report
from kenzan.check.run import check_jobs, jobs_for
from kenzan.check.settings import Settings
from kenzan.check.summary import as_json, as_text, quoted, slip_lines, slip_summary, summary
from kenzan.cli.progress import Progress
from kenzan.diagnostics import annotation, brief, takes_colour
from kenzan.source import Source


class Checked(NamedTuple):
    report: Report
    source: Source | None = None
    strict: bool = False


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a .md, .tex or .ipynb file, or a folder")
    parser.add_argument("--strict", action="store_true", help="fail on an unchecked step that is not marked as such")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write .kenzan-cache")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="try other random instances")
    parser.add_argument("--guesses", action="store_true", help="print guessed types as `given` blocks, as for one file")
    parser.add_argument("--fix", action="store_true", help="make each repair that is the only candidate")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print every step as JSON")
    output.add_argument("--diff", action="store_true", help="print what --fix would change, and change nothing")
    checks = parser.add_mutually_exclusive_group()
    checks.add_argument("--no-numeric", action="store_true", help="run the prover alone")
    checks.add_argument("--mutate", action="store_true", help="plant slips, and list those that go unnoticed")


def run(arguments: Namespace) -> int:
    gc.set_threshold(50_000)  # Expressions are many small objects with few cycles.
    atexit.register(gc.freeze)  # Nothing needs collecting on the way out.
    checked = _check(arguments)
    if arguments.fix or arguments.diff:
        if _fix(checked, arguments.diff):
            checked = _check(arguments)
    if arguments.json:
        print(as_json([one.report for one in checked]))
    else:
        _print(checked, arguments.mutate, sys.stderr if arguments.diff else sys.stdout)
    return max(one.report.status(one.strict) for one in checked)


def _check(arguments: Namespace) -> list[Checked]:
    numeric, fixes = not arguments.no_numeric, arguments.fix or arguments.diff
    jobs, refused = jobs_for(arguments.paths)
    guesses = arguments.guesses or len(jobs) == 1
    settings = Settings(numeric=numeric, seed=arguments.seed, fixes=fixes, mutate=arguments.mutate, guesses=guesses)
    with Progress() as progress:
        reports = check_jobs(jobs, not arguments.no_cache, settings, progress.counting("checking file"))
    checked = [
        Checked(report, job.source, arguments.strict or (job.manual.strict and numeric))
        for report, job in zip(reports, jobs, strict=True)
    ]
    return [*checked, *map(Checked, refused)]


def _fix(checked: list[Checked], only_show: bool) -> bool:
    """Whether a file was changed."""
    from kenzan.check.fixing import fix_of

    changed = False
    for report, source, _ in checked:
        if not (source and report.fixes):
            continue
        if source.file.endswith(".ipynb"):
            print(f"{source.file}: a notebook is never rewritten: make its repairs by hand", file=sys.stderr)
        elif only_show:
            print(fix_of(source, report.fixes).diff(), end="")
        else:
            fix_of(source, report.fixes).write()
            changed = True
            for span, text in report.fixes:
                message = f"wrote {quoted(text)} for {quoted(source.text[slice(*span)])}"
                print(brief(source.diagnostic("note", "fixed", message, span)), file=sys.stderr)
    return changed


def _print(checked: list[Checked], mutated: bool, stream: TextIO) -> None:
    colour = takes_colour(stream)
    lines: list[str] = []
    for report, source, strict in checked:
        lines += [*as_text(report, source.text if source else None, strict, colour), *slip_lines(report)]
        if os.environ.get("GITHUB_ACTIONS") == "true":
            lines += map(annotation, report.findings(strict))
    reports = [one.report for one in checked]
    print(*lines, summary(reports), *[slip_summary(reports)] * mutated, sep="\n", file=stream)
