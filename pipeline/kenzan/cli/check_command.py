"""`kenzan check`."""

import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kenzan.check.report import Report
from kenzan.check.run import Job, check_jobs, jobs_for
from kenzan.check.settings import Settings
from kenzan.check.summary import as_json, as_text, summary
from kenzan.cli.progress import Progress
from kenzan.diagnostics import annotation


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a .md, .tex or .ipynb file, or a folder")
    parser.add_argument("--json", action="store_true", help="print every step as JSON")
    parser.add_argument("--strict", action="store_true", help="fail on an unchecked step that is not marked as such")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write .kenzan-cache")
    parser.add_argument("--no-numeric", action="store_true", help="run the prover alone")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="try other random instances")


def run(arguments: Namespace) -> int:
    gc.set_threshold(50_000)  # Expressions are many small objects with few cycles.
    settings = Settings(numeric=not arguments.no_numeric, seed=arguments.seed)
    jobs, refused = jobs_for(arguments.paths)
    with Progress() as progress:
        reports = check_jobs(jobs, not arguments.no_cache, settings, progress.counting("checking file"))
    strict = [arguments.strict or (job.manual.strict and settings.numeric) for job in jobs]
    checked: list[tuple[Report, Job | None, bool]] = [*zip(reports, jobs, strict, strict=True)]
    checked += [(report, None, False) for report in refused]
    if arguments.json:
        print(as_json([*reports, *refused]))
    else:
        _print(checked)
    return max(report.status(strict) for report, _, strict in checked)


def _print(checked: list[tuple[Report, Job | None, bool]]) -> None:
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for report, job, strict in checked:
        for block in as_text(report, job.source.text if job else None, strict, colour):
            print(block)
        if os.environ.get("GITHUB_ACTIONS") == "true":
            for fault in report.findings(strict):
                print(annotation(fault))
    print(summary([report for report, _, _ in checked]))
