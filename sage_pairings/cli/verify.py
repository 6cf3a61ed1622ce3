"""``sage-pairings verify``: check a named curve, a file, or bare numbers."""

import argparse
from typing import Any

from .common import FAILED, add_json, add_option, get_curve, is_file, print_json

_NUMBERS = {
    "p": "the characteristic",
    "r": "the subgroup order",
    "t": "the trace",
    "order": "the group order",
    "cofactor": "order / r",
    "k": "the embedding degree",
    "D": "the CM discriminant, with either sign",
    "a": "in y^2 = x^3 + ax + b",
    "b": "in y^2 = x^3 + ax + b; alone in characteristic 2 or 3, the supersingular constant",
    "m": "the field is GF(p^m)",
    "genus": "of a supersingular curve",
    "modulus": "the polynomial that defines GF(p^m)",
    "extension_modulus": "the polynomial that defines GF(q^k) over GF(p)",
    "p_bits": "the size of p",
    "r_bits": "the size of r",
}


def add_parser(subparsers: Any) -> None:
    """Add the command."""
    about = "check a curve, or the numbers of a paper; exit code 1 if a check fails"
    parser = subparsers.add_parser("verify", help=about, description=about)
    parser.add_argument(
        "curve", nargs="?", metavar="CURVE", help="a curve's name, or a JSON or PBC file"
    )
    add_option(parser, "proof", "prove primality", action="store_true")
    add_json(parser)
    group = parser.add_argument_group("bare numbers, in place of CURVE; p and r are needed")
    for name, meaning in _NUMBERS.items():
        add_option(group, name, meaning, type=str, metavar="F" if "modulus" in name else "N")
    add_option(group, "composite", "r is not meant to be prime", action="store_true")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    numbers = {key: v for key in _NUMBERS if (v := getattr(arguments, key)) is not None}
    if arguments.curve is not None and (numbers or arguments.composite):
        raise ValueError("give a curve or bare numbers, not both")
    if arguments.curve is None and not {"p", "r"} <= set(numbers):
        raise ValueError("give a curve's name, a file, or at least -p and -r")

    from ..curves.storage import read_definition
    from ..curves.verification import verify, verify_definition

    if arguments.curve is None:
        report = verify(**numbers, composite=arguments.composite, proof=arguments.proof)
    elif is_file(arguments.curve):
        report = verify_definition(read_definition(arguments.curve), arguments.proof)
    else:
        report = get_curve(arguments.curve).verify(arguments.proof)
    if arguments.json:
        print_json({"holds": bool(report), "checks": [c._asdict() for c in report.checks()]})
    else:
        print(report)
    return 0 if report else FAILED
