"""What the commands share: exit codes, arguments, and JSON output."""

import argparse
import json
import re
from pathlib import Path
from typing import Any

from ..formats.json_file import stringify
from ..formats.numbers import parse_integer

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


class CommandError(Exception):
    """An error to print without a traceback, and its exit code."""

    def __init__(self, message: str, code: int) -> None:
        super().__init__(message)
        self.code = code


class Parser(argparse.ArgumentParser):
    """A parser that reads ``-0x1f`` and ``-(2^62 + 1)`` as values, and no abbreviated options."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self._negative_number_matcher = re.compile(r"-\s*[\d(]")


def number(text: str) -> int:
    """The ``type`` of an integer argument."""
    try:
        return parse_integer(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_option(parser: Any, name: str, help: str, **options: Any) -> None:
    """Add ``--name``, an integer unless said otherwise. One letter may have one dash too."""
    flags = [f"-{name}"] * (len(name) == 1) + ["--" + name.replace("_", "-")]
    if not options.keys() & {"type", "choices", "action"}:
        options |= {"type": number, "metavar": options.get("metavar", "N")}
    parser.add_argument(*flags, dest=name, help=help, **options)


def add_json(parser: Any) -> None:
    """Add ``--json``."""
    parser.add_argument("--json", action="store_true", help="print JSON, with integers as strings")


def print_json(value: Any) -> None:
    """Print a value as JSON, with integers as strings."""
    print(json.dumps(stringify(value), indent=2))


def is_file(curve: str) -> bool:
    """Whether a CURVE argument means a file. A catalogue name wins; ``./name`` is the file."""
    from ..curves.catalogue_data import CURVES

    return curve not in CURVES and (Path(curve).exists() or bool(re.search(r"[./\\]", curve)))


def get_curve(curve: str) -> Any:
    """The curve with this name, or in this file."""
    from ..curves.catalogue import named_curve
    from ..curves.storage import load_curve

    return load_curve(curve) if is_file(curve) else named_curve(curve)


def print_table(rows: list[dict[str, Any]]) -> None:
    """Print rows with the same keys in aligned columns, under those keys."""
    cells = [["-" if v is None else str(v) for v in row.values()] for row in rows]
    table = [list(rows[0]), *cells]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        print("  ".join(cell.ljust(n) for cell, n in zip(line, widths, strict=True)).rstrip())
