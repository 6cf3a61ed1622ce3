"""``sage-pairings show``: describe a curve, or convert it to another format."""

import argparse
from typing import Any

from .common import get_curve
from .output import add_output, check_output, emit


def add_parser(subparsers: Any) -> None:
    """Add the command."""
    about = "describe a curve, or convert it to another format"
    parser = subparsers.add_parser("show", help=about, description=about)
    parser.add_argument("curve", metavar="CURVE", help="a curve's name, or a JSON or PBC file")
    add_output(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    check_output(arguments)
    emit(get_curve(arguments.curve), arguments)
    return 0
