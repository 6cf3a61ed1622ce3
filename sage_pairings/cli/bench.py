"""``sage-pairings bench``: the speed targets, each beside its baseline."""

import argparse
import json
import sys
from typing import Any

from .common import add_option


def add_parser(subparsers: Any) -> None:
    """Add the command."""
    about = "time the package against Sage, other libraries and its own targets"
    parser = subparsers.add_parser("bench", help=about, description=about)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="all by default; see --list")
    add_option(parser, "list", "list the sections", action="store_true")
    add_option(parser, "quick", "fewer rounds and shorter runs", action="store_true")
    add_option(parser, "json", "print JSON, with times in seconds", action="store_true")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from ..benchmark.results import columns
    from ..benchmark.sections import SECTIONS
    from ..papers.measuring import choose, environment

    names = choose(arguments.sections, SECTIONS, "section")
    if arguments.list:
        print("\n".join(f"{name:<12}{SECTIONS[name].__doc__}" for name in names))
        return 0

    def show(text: str) -> None:
        print(text, file=sys.stderr if arguments.json else sys.stdout, flush=True)

    machine = environment()
    show("; ".join(f"{key}: {value}" for key, value in machine.items()))
    show("\n" + columns("", "measured", "baseline", "ratio", "target", ""))
    rows: list[dict[str, Any]] = []
    for name in names:
        show(f"\n{name}: {SECTIONS[name].__doc__}")
        for result in SECTIONS[name](arguments.quick):
            show(result.line())
            rows.append({"section": name} | result.record())
    verdicts = [row["met"] for row in rows if row["met"] is not None]
    show(f"\n{sum(verdicts)} of {len(verdicts)} targets met")
    if arguments.json:
        print(json.dumps({"environment": machine, "rows": rows}, indent=2))
    return 0
