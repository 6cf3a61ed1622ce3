"""The ``sage-pairings`` command.

A command is a module with ``add_parser(subparsers)``, listed in ``_COMMANDS``. Its parser sets
``run``, a function from the arguments to the exit code. Only ``run`` may import Sage.
"""

import os
import sys
from collections.abc import Sequence

from .. import __version__
from . import bench, generate, listing, reproduce, show, verify
from .common import BAD_INPUT, INTERRUPTED, CommandError, Parser, print_json

_COMMANDS = (
    generate,
    verify,
    show,
    listing,
    reproduce,
    bench,
)

_EPILOG = (
    "Exit codes: 0 success; 1 a check failed or a search found nothing; 2 bad input; "
    "130 interrupted."
)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit code."""
    parser = Parser(
        prog="sage-pairings", description="Pairing-friendly curves and pairings.", epilog=_EPILOG
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.add_parser(subparsers)
    arguments = parser.parse_args(argv)
    try:
        code = arguments.run(arguments)
        sys.stdout.flush()
        return int(code)
    except KeyboardInterrupt:
        print("sage-pairings: interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # the reader has left; spare Python a second failure at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ValueError, OSError, CommandError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}"
        print(f"sage-pairings: error: {message}", file=sys.stderr)
        if getattr(arguments, "json", False):
            print_json({"error": message})
        return error.code if isinstance(error, CommandError) else BAD_INPUT
