"""``sage-pairings reproduce``: the papers' tables, measured again."""

import argparse
import json
from pathlib import Path
from typing import Any

from .common import add_option


def add_parser(subparsers: Any) -> None:
    """Add the command."""
    about = "measure the papers' tables again, and judge their claims"
    parser = subparsers.add_parser("reproduce", help=about, description=about)
    parser.add_argument(
        "tables", nargs="*", metavar="TABLE",
        help="such as bkls-3, or bkls for a whole paper; all by default; see --list",
    )  # fmt: skip
    add_option(parser, "list", "list the tables", action="store_true")
    add_option(parser, "quick", "fewer inputs and rounds, so noisier times", action="store_true")
    add_option(parser, "json", "print JSON", action="store_true")
    add_option(
        parser, "output", "write Markdown with plots, JSON, CSV and LaTeX to this folder",
        type=Path, metavar="DIR",
    )  # fmt: skip
    add_option(
        parser, "full_cm", "also compute Freeman's class polynomial: very slow", action="store_true"
    )
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from ..papers.reproduction import TABLES, reproduce, select

    if arguments.list:
        print("\n".join(f"{name:<14}{TABLES[name][0]}" for name in select(arguments.tables)))
        return 0
    report = reproduce(
        arguments.tables, quick=arguments.quick, output=arguments.output, full_cm=arguments.full_cm
    )
    print(json.dumps(report.records(), indent=2) if arguments.json else report)
    return 0
