"""The `kenzan` command. Each subcommand is one module with `configure(parser)` and `run(arguments) -> int`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from kenzan.source import InputError

COMMANDS = {
    "check": "judge every step of the sources",
    "explain": "show how one step was read, proved and tested",
    "build": "check, then write the PDF, LaTeX, Markdown and site",
    "serve": "preview the site while you edit",
    "init": "start a new manual",
    "restore": "print a text with its garbled mathematics restored",
    "import": "restore a page and split it into one draft per exercise",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="kenzan", description="Restore, check and publish worked mathematics.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if words[:1] == [name]:  # Only the command that runs pays for its imports.
            module = import_module(f"kenzan.cli.{name}_command")
            module.configure(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
