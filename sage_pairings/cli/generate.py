"""``sage-pairings generate METHOD``: each method calls the generator of the same arguments."""

import argparse
from functools import partial
from importlib import import_module
from typing import Any

from .common import FAILED, CommandError, add_option, number, print_json, print_table
from .output import add_output, check_output, emit


def _range(text: str) -> tuple[int, int]:
    low, separator, high = text.replace("..", ":").partition(":")
    return number(low), number(high if separator else low)


def _weight(text: str) -> int | str:
    return "any" if text.strip().lower() == "any" else number(text)


_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "k": ("the embedding degree", {}),
    "D": ("the CM discriminant, negative", {}),
    "r": ("the subgroup order itself", {}),
    "r_bits": ("the size of r", {}),
    "p_bits": ("the size of p", {}),
    "r_form": ("the shape of r", {"choices": ("random", "solinas", "low-weight")}),
    "eigenvalue": ("lambda, in place of --r-bits", {}),
    "omega": ("fix the trace omega * r, in place of --p-bits", {}),
    "x": ("the family's seed, in place of a search", {}),
    "weight": ("the most signed powers of two in x, or 'any'", {"type": _weight, "metavar": "N"}),
    "two_adicity": ("2 to this power divides r - 1", {}),
    "max_cofactor": ("the largest order / r", {}),
    "max_discriminant": ("where the search gives up", {}),
    "max_class_number": ("the largest class polynomial to compute", {}),
    "max_trials": ("where the search gives up", {}),
    "seed": ("makes the search reproducible", {}),
    "workers": ("the number of processes", {}),
}
_SEARCH = "seed workers max_trials"
_SEEDS = f"p_bits r_bits weight two_adicity {_SEARCH}"
_PELL = "D max_discriminant workers max_class_number"

# For each method: what it makes, its function in the package, and its required and other options.
_METHODS = {
    "cocks-pinch": (
        "any k and D", "cocks_pinch", "k D", f"r_bits r p_bits r_form {_SEARCH} max_class_number",
    ),
    "nss": ("Scott's k = 2 curves", "nss_curve", "", f"D r_bits eigenvalue p_bits omega {_SEARCH}"),
    "supersingular": (
        "k = 2 over a prime field", "supersingular_prime_curve", "p_bits",
        f"r_bits r D r_form {_SEARCH}",
    ),
    "mnt": ("k = 3, 4 or 6", "mnt_curve", "k", f"max_cofactor {_PELL}"),
    "freeman": ("k = 10, of prime order", "freeman_curve", "", _PELL),
}  # fmt: skip


def add_parser(subparsers: Any) -> None:
    """Add the command."""
    about = "generate a pairing-friendly curve"
    parser = subparsers.add_parser("generate", help=about, description=about)
    methods = parser.add_subparsers(title="methods", metavar="METHOD", required=True)

    def add(name: str, about: str, make: Any, required: str, optional: str) -> Any:
        method = methods.add_parser(name, help=about, description=about)
        for key in (*required.split(), *optional.split()):
            add_option(
                method, key, _OPTIONS[key][0], required=key in required.split(), **_OPTIONS[key][1]
            )
        add_output(method)
        method.set_defaults(run=partial(_run, make))
        return method

    for name, (about, function, required, optional) in _METHODS.items():
        method = add(name, about, partial(_call, function), required, optional)
        if name in ("mnt", "freeman"):
            add_option(method, "p_bits", "the size of p, or a range", type=_range, metavar="N[..M]")

    members = f"x r {_SEEDS} max_class_number"
    method = add("family", "a named polynomial family, or your own", _family, "", members)
    method.add_argument("name", nargs="?", metavar="NAME", help="see 'list families'")
    add_option(method, "polynomials", "your own family", type=str, nargs=3, metavar=("P", "R", "T"))
    add("brezing-weng", "a cyclotomic family for k and D", _brezing_weng, "k D", members)

    about = "list the near-prime supersingular curves in characteristic 2 or 3"
    method = methods.add_parser("near-prime", help=about, description=about)
    add_option(method, "p", "the characteristic", required=True)
    add_option(method, "m", "the degrees to try", type=_range, metavar="N[..M]", required=True)
    add_option(method, "genus", "1 or 2", default=1)
    for key in ("max_cofactor", "workers"):
        add_option(method, key, _OPTIONS[key][0])
    add_output(method)
    method.set_defaults(run=_near_prime)


def _given(arguments: argparse.Namespace) -> dict[str, Any]:
    return {key: v for key in _OPTIONS if (v := getattr(arguments, key, None)) is not None}


def _call(function: str, arguments: argparse.Namespace) -> Any:
    return getattr(import_module("..", __package__), function)(**_given(arguments))


def _family(arguments: argparse.Namespace) -> Any:
    if (arguments.name is None) == (arguments.polynomials is None):
        raise ValueError("give a family's name or --polynomials P R T, and not both")

    from ..generation.families import Family, family

    chosen = family(arguments.name) if arguments.name else Family(*arguments.polynomials)
    return _member(chosen, _given(arguments))


def _brezing_weng(arguments: argparse.Namespace) -> Any:
    from ..generation.families import brezing_weng

    given = _given(arguments)
    return _member(brezing_weng(given.pop("k"), given.pop("D")), given)


def _member(family: Any, given: dict[str, Any]) -> Any:
    if "x" not in given:
        if "r" in given:
            raise ValueError("-r goes with -x: it names a divisor of r(x)")
        return family.generate(**given)
    if extra := [key for key in _SEEDS.split() if key in given]:
        raise ValueError(f"-x fixes the curve, so --{extra[0].replace('_', '-')} does not apply")
    return family.curve(**given)


def _run(make: Any, arguments: argparse.Namespace) -> int:
    check_output(arguments)

    from ..generation.search import SearchError

    try:
        C = make(arguments)
    except SearchError as error:
        raise CommandError(str(error), FAILED) from None
    emit(C, arguments)
    return 0


def _near_prime(arguments: argparse.Namespace) -> int:
    """List what is found; with an output, write the first curve."""
    check_output(arguments)

    from ..generation.supersingular import near_prime_orders

    degrees = range(arguments.m[0], arguments.m[1] + 1)
    found = near_prime_orders(arguments.p, degrees, arguments.genus, **_given(arguments))
    if not found:
        raise CommandError("no curve in this range has a near-prime order", FAILED)
    if arguments.output or arguments.format:
        emit(found[0].curve(), arguments)
    elif arguments.json:
        print_json([curve._asdict() for curve in found])
    else:
        print_table(
            [
                {"m": c.m, "b": c.b, "cofactor": c.cofactor, "r_bits": c.r.bit_length()}
                for c in found
            ]
        )
    return 0
