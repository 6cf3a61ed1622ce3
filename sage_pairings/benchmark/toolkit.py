"""Scalar multiples, square roots and signatures."""

from collections.abc import Iterator
from functools import partial
from operator import mul
from random import Random
from typing import Any

from ..curves.catalogue import curve_names, named_curve
from ..fields.roots import sqrt
from ..papers.measuring import require
from ..papers.timing import Call
from ..protocols.bls import BLS
from .results import Result, checked_pairing, least, race


def _point_and_scalar(C: Any) -> tuple[Any, int]:
    """A point without a fixed-base table, and a scalar of full length."""
    r = int(C.subgroup_order())
    P, n = C.G1().hash_to(b"P"), Random(0).randrange(r // 2, r)
    require(n * P == P.multiply(n, "double-and-add"), f"a multiple on {C}")
    return P, n


def multiples(quick: bool) -> Iterator[Result]:
    """A scalar multiple in G1, against a pairing on the same curve"""
    for name in curve_names():
        C = named_curve(name)
        yield Result(name, *race(partial(mul, *_point_and_scalar(C)), checked_pairing(C), quick), 1)


def toolkit(quick: bool) -> Iterator[Result]:
    """Scalar multiples and square roots against Sage's; BLS verification against a pairing"""
    for name, target in (("le-liu-k12", 10), ("ss3-97", 300)):
        P, n = _point_and_scalar(named_curve(name))
        ours, theirs = partial(mul, n, P), partial(mul, n, P.point())
        require(ours().point() == theirs(), f"n * P on {name}")
        yield Result(f"n * P on {name}", *race(ours, theirs, quick), target, speed_up=True)

    root = (named_curve("ss3-97").base_field().gen() + 1) ** 1000
    square = root**2
    require({sqrt(square), square.sqrt()} <= {root, -root}, "the square root")
    times = race(partial(sqrt, square), square.sqrt, quick)
    yield Result("sqrt in GF(3^97)", *times, 10, speed_up=True)
    yield _verification(quick)


def _verification(quick: bool) -> Result:
    """With a kept public key. The signature is decoded and checked in every call."""
    C, message = named_curve("bkls-512"), b"message"
    bls = BLS(C)
    secret, public = bls.keygen()
    verify, signature = bls.verifier(public), bls.sign(secret, message)
    require(verify(message, signature) and not verify(b"other", signature), "BLS verification")
    calls: dict[str, Call] = {
        "verify": partial(verify, message, signature),
        "hash": partial(bls._hash, message),
        "pairing": checked_pairing(C),
    }
    times = least(calls, quick)
    label = "BLS verification on bkls-512, less its hashing"
    return Result(label, times["verify"] - times["hash"], times["pairing"], 2)
