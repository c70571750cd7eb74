"""`kenzan init`."""

import argparse
import json
import os
import shlex
from pathlib import Path

from kenzan.render.environment import TEMPLATES
from kenzan.source import Diagnostic, InputError, load

# Packaging tools pass over hidden files, so these are stored under plain names.
HIDDEN = {"gitignore": ".gitignore", "workflow.yml": ".github/workflows/manual.yml"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to put it; no file there is overwritten")
    parser.add_argument("--title", help="default: the folder's name")


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    title = json.dumps(arguments.title or folder.resolve().name, ensure_ascii=False)
    files = {
        folder / HIDDEN.get(template.name, template.name): load(template).text.replace("@TITLE@", title)
        for template in sorted((TEMPLATES / "init").iterdir())
    }
    if os.path.lexists(folder / ".gitignore"):
        del files[folder / ".gitignore"]
    for path in filter(os.path.lexists, files):
        raise InputError(Diagnostic("error", "init", "this file exists already, so nothing was written", str(path)))
    try:
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
    except OSError as error:
        for path in filter(os.path.lexists, files):  # Half a manual would stop the next try.
            path.unlink()
        raise InputError(Diagnostic("error", "init", f"cannot write there: {error.strerror}", str(folder))) from None
    print(*(f"wrote {path}" for path in files), sep="\n")
    print(f"\nnext: kenzan serve {shlex.quote(str(folder))}")
    return 0
