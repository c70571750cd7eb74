"""Time Kenzan beside its peers, as whole processes: peers.py DATA [ROW…]

DATA holds `bench/steps.yaml` and `corpus/statproofbook`. Peers are installed into `.bench/` when first needed.
The sides run in turn, each from cold, and the best time of each is reported; `serve` reports the median edit.
"""

import argparse
import compileall
import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from race import live, rows, scale
from race.timing import REPOSITORY, FailedError, Setting

ROWS = {
    "check": rows.check,
    "site": rows.site,
    "pdf": rows.pdf,
    "embedded": rows.embedded,
    "manual": rows.manual,
    "serve": live.serve,
    "restore": rows.restore,
    "scale": scale.scale,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)} (default: all)")
    parser.add_argument("--runs", type=int, default=5, help="at most this many; slow rows take fewer (default: 5)")
    parser.add_argument("--manual", type=Path, default=REPOSITORY / "solutions", help="default: solutions")
    parser.add_argument("--language", default="ja", help="the edition of the manual (default: ja)")
    parser.add_argument("--full", action="store_true", help="also check and print the book of 4,310 exercises")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"there is no row {', '.join(unknown)}")

    compileall.compile_dir(REPOSITORY / "pipeline", quiet=1)  # As pip has done for the peers.
    print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores", end=", ")
    print(f"load {os.getloadavg()[0]:.1f}\n\n| Work | Kenzan | Peer | Its time | Ratio | Target | Met |")
    print("| --- " * 7 + "|", flush=True)
    status, folders = 0, (arguments.data.resolve(), arguments.manual.resolve())
    for name in arguments.rows or ROWS:
        with TemporaryDirectory(prefix="kenzan-bench-") as scratch:
            setting = Setting(*folders, Path(scratch), arguments.runs, arguments.language, arguments.full)
            try:
                for line in ROWS[name](setting):
                    print(line, flush=True)
            except FailedError as error:
                print(f"| {name} | failed | | | | | no |", flush=True)
                print(error, file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
