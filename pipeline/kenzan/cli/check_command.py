"""`kenzan check`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from kenzan.check.run import check_documents
from kenzan.check.verdict import Options
from kenzan.read import find_manual, load_document


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    for flag in ("--json", "--no-cache", "--no-numeric"):
        parser.add_argument(flag, action="store_true")


def run(arguments: Namespace) -> int:
    reports = []
    for path in arguments.paths:
        manual = find_manual(path)
        documents = [load_document(file, manual) for file in (manual.files_under(path) if path.is_dir() else [path])]
        reports += check_documents(documents, manual, options=Options(numeric=not arguments.no_numeric))
    steps = [step for report in reports for step in report.steps]
    if arguments.json:
        print(json.dumps({"steps": [asdict(step) for step in steps], "errata": []}, ensure_ascii=False))
    else:
        for fault in (fault for report in reports for fault in report.diagnostics):
            print(f"{fault.file}:{fault.line}: {fault.severity}: {fault.message}")
        for step in steps:
            print(f"{step.file}:{step.line}: {step.verdict} {step.reason}")
    return int(any(step.verdict == "refuted" for step in steps))
