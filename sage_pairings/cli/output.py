"""Where a curve goes: to a file, or to the terminal as a summary or in a file format."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from ..formats import files
from ..formats.json_file import stringify
from .common import add_json


def add_output(parser: Any) -> None:
    """Add the options that :func:`emit` reads."""
    group = parser.add_argument_group("output")
    group.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the curve here")
    group.add_argument(
        "--format", type=str.lower, choices=files.FORMATS,
        help="the format of FILE, if its suffix does not say; without FILE, print that format",
    )  # fmt: skip
    group.add_argument("--overwrite", "--force", action="store_true", help="replace FILE")
    add_json(group)


def check_output(arguments: argparse.Namespace) -> None:
    """Refuse a bad destination before any work is done."""
    if arguments.output is None:
        if arguments.json and arguments.format not in (None, "json"):
            raise ValueError(f"--json and --format {arguments.format} both want the output")
        return
    files.choose_format(arguments.output, arguments.format)
    try:
        files.check_target(arguments.output.expanduser(), arguments.overwrite)
    except FileExistsError:
        raise FileExistsError(f"{arguments.output} exists; --overwrite replaces it") from None


def emit(C: Any, arguments: argparse.Namespace) -> None:
    """Write the curve if that was asked for, and print it."""
    from ..curves.storage import curve_text

    if arguments.output is not None:
        C.write(arguments.output, arguments.format, arguments.overwrite)
    elif arguments.format is not None:
        sys.stdout.write(curve_text(C, arguments.format))
        return
    if arguments.json:  # the curve's own file, so that it can be loaded, and the rest beside it
        record = json.loads(curve_text(C, "json")) | {"summary": stringify(C.summary().facts())}
        print(json.dumps(record, indent=2))
    else:
        print(C.summary())
