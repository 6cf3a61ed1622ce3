"""``sage-pairings list``: the named curves, or the families."""

import argparse
from typing import Any

from .common import add_json, print_json, print_table


def add_parser(subparsers: Any) -> None:
    """Add the command."""
    about = "list the named curves, or the families"
    parser = subparsers.add_parser("list", help=about, description=about)
    parser.add_argument("what", nargs="?", choices=("curves", "families"), default="curves")
    add_json(parser)
    parser.set_defaults(run=_run)


def _curves() -> list[dict[str, Any]]:
    from ..curves.catalogue_data import CURVES
    from ..curves.claims import embedding_degree, of_definition

    rows = []
    for name, entry in CURVES.items():
        c = of_definition(entry.definition())
        field = f"{c.p}^{c.m}" if c.m > 1 else f"{c.p.bit_length()} bits"
        sizes = {"field": field, "r_bits": c.r.bit_length(), "k": embedding_degree(c.q, c.r)}
        rows.append({"name": name, **sizes, "source": entry.source})
    return rows


def _families() -> list[dict[str, Any]]:
    from ..generation.families import family, family_names

    families = ((name, family(name)) for name in family_names())
    return [
        {"name": name, "k": F.embedding_degree(), "D": F.discriminant(), "rho": str(F.rho())}
        for name, F in families
    ]


def _run(arguments: argparse.Namespace) -> int:
    rows = _curves() if arguments.what == "curves" else _families()
    if arguments.json:
        print_json(rows)
    else:
        print_table(rows)
    return 0
