"""`kenzan serve`."""

import argparse
import gc
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from kenzan.cli.progress import Progress
from kenzan.diagnostics import show
from kenzan.render.preview import Preview
from kenzan.render.server import HOST, Server
from kenzan.source import Diagnostic, InputError

USUAL_PORT = 8000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="the manual (default: .)")
    parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}, or any free port if that one is taken")
    parser.add_argument("--no-check", action="store_true", help="skip the checker; pages then carry no marks")


def _listen(preview: Preview, port: int | None) -> Server:
    try:
        return Server(preview, USUAL_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(preview, 0)
        raise InputError(Diagnostic("error", "usage", f"cannot listen on port {port}: {error}", "--port")) from None


def _warm_up() -> None:
    """The cache may have answered for every file, and the first edit should not wait for these."""
    for module in ("workers", "numeric", "symbolic"):
        import_module(f"kenzan.check.{module}")
    gc.freeze()


def run(arguments: argparse.Namespace) -> int:
    preview = Preview(arguments.folder, checking=not arguments.no_check)

    def report() -> None:
        errors = [fault for fault in preview.faults if fault.severity == "error"]
        for fault in errors:
            print(show(fault, preview.text_of(fault.file)), file=sys.stderr)
        print(f"up to date, with {len(errors)} to fix" if errors else "up to date", flush=True)

    with _listen(preview, arguments.port) as server, suppress(KeyboardInterrupt):
        with Progress() as progress:  # Before any thread starts, so that the first check may use every core.
            preview.refresh(progress=progress)
        if preview.checking:
            _warm_up()
        print(f"serving {preview.manual.root} at http://{HOST}:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.watch(report)
    return 0
