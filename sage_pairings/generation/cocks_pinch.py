"""The Cocks-Pinch method: any embedding degree and any discriminant, with p about r^2 or more.

Modulo r, the trace is t = zeta + 1 for a primitive k-th root of unity zeta, and
y = (t - 2)/sqrt(D). Any lifts of t and y for which p = (t^2 - D y^2)/4 is prime give a curve.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import gcd, isqrt
from random import Random
from typing import Any

import gmpy2

from .._sage import pari
from ..curves.pairing_curve import PairingCurve
from ..formats.numbers import integer, shorten
from . import tasks
from .cm import MAX_CLASS_NUMBER, check_class_number, check_discriminant
from .integers import progression, subgroup_orders
from .parameters import MAX_K, MAX_P_BITS, Parameters, first_curve
from .search import BATCH, MAX_TRIALS, Job, generator, scan

_TRACES = 2000  # tried for one r and one size of p


def cocks_pinch(
    k: Any,
    D: Any,
    r_bits: Any = None,
    *,
    r: Any = None,
    p_bits: Any = None,
    r_form: str = "random",
    seed: Any = None,
    workers: Any = None,
    max_trials: Any = MAX_TRIALS,
    max_class_number: Any = MAX_CLASS_NUMBER,
) -> PairingCurve:
    """An ordinary curve with embedding degree k and CM discriminant D < 0.

    INPUT:

    - ``r_bits`` or ``r`` -- the size of the prime subgroup order, or that prime itself
    - ``p_bits`` -- the size of p; by default the least that is found, about twice that of r
    - ``r_form`` -- ``"random"``, ``"solinas"`` (2^a +- 2^b +- 1) or ``"low-weight"``
    - ``seed`` -- fixes the result; by default it follows ``set_random_seed``
    - ``workers`` -- a number of processes, or a ``concurrent.futures`` executor
    - ``max_trials``, ``max_class_number`` -- bounds on the search and on the CM method

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: C = sp.cocks_pinch(5, -11, 64, p_bits=160, seed=1)
        sage: C.embedding_degree(), C.base_field().order().nbits()
        (5, 160)
        sage: C.pairing(C.G1().gen(), C.G2().gen()) == C.GT().one()
        False
        sage: sp.cocks_pinch(6, -7, r=13)
        Traceback (most recent call last):
        ...
        ValueError: D = -7 has no non-zero square root modulo r = 13
    """
    found = cocks_pinch_parameters(
        k, D, r_bits, r=r, p_bits=p_bits, r_form=r_form,
        seed=seed, workers=workers, max_trials=max_trials,
    )  # fmt: skip
    check_class_number(check_discriminant(D), max_class_number)
    failure = "no r of this size and form has a prime p of this size: raise p_bits or r_bits"
    if r is not None:
        failure = "p_bits is too small: no prime p of this size goes with this r"
    return first_curve(found, failure, max_class_number)


def cocks_pinch_parameters(
    k: Any,
    D: Any,
    r_bits: Any = None,
    *,
    r: Any = None,
    p_bits: Any = None,
    r_form: str = "random",
    p_mod: tuple[int, int] = (1, 2),
    seed: Any = None,
    workers: Any = None,
    max_trials: Any = MAX_TRIALS,
) -> Iterator[Parameters]:
    """The numbers of one Cocks-Pinch curve after another, with p = p_mod[0] mod p_mod[1]."""
    k, D = integer(k, "k", 1, MAX_K), check_discriminant(D)
    rng = generator(seed)
    if (r is None) == (r_bits is None):
        raise ValueError("give exactly one of r_bits and r")

    def has_root(r: int) -> bool:
        return k == 1 or bool(gmpy2.kronecker(D, r) == 1)  # y = 0 mod r if k = 1

    orders: Iterable[int]
    if r is None:
        r_bits = integer(r_bits, "r_bits", max(2, k.bit_length()), MAX_P_BITS // 2 - 8)
        orders = subgroup_orders(r_bits, r_form, k, has_root, rng)
        # Below this, a random r has next to no lifts; for k <= 2 and D = -4 none are that small.
        least = 2 * r_bits + D.bit_length() // 2 - 2 if k > 1 else 2 * r_bits + D.bit_length() - 3
    else:
        r = integer(r, "r", minimum=3)
        if r.bit_length() > MAX_P_BITS or not tasks.all_prime(r):
            raise ValueError(f"r = {shorten(r)} is not a prime of at most {MAX_P_BITS} bits")
        if (r - 1) % k:
            raise ValueError(f"embedding degree {k} needs r = 1 mod {k}, but r = {r % k} mod {k}")
        if not has_root(r):
            raise ValueError(f"D = {D} has no non-zero square root modulo r = {shorten(r)}")
        orders, r_bits, least = [r], r.bit_length(), r.bit_length() - 1

    if p_bits is None:
        sizes = range(max(least, 4), min(2 * r_bits + D.bit_length() + 32, MAX_P_BITS + 1))
    else:
        p_bits = integer(p_bits, "p_bits", 4, MAX_P_BITS)
        if p_bits < least:
            raise ValueError(
                f"p_bits = {p_bits} is too small: with a {r_bits}-bit r and D = {D}, "
                f"the Cocks-Pinch method needs {least} bits or more"
            )
        sizes = range(p_bits, p_bits + 1)

    jobs = (job + p_mod for r in orders for job in _jobs(k, D, r, sizes, rng))
    hits = scan(tasks.norm_primes, jobs, "Cocks-Pinch", workers, max_trials)
    return (Parameters(p, t, r, k, D) for p, t, r in hits if t and p != r)


def _jobs(k: int, D: int, r: int, sizes: range, rng: Random) -> Iterator[Job]:
    """Batches (ys, t, D, r) for one r. The first is empty, so that each r counts as a trial."""
    yield [], 0, D, r
    zeta = pari.Mod(1, r).sqrtn(k)[1] if k > 1 else pari.Mod(1, r)
    traces = sorted(int((zeta**i + 1).lift()) for i in range(k) if gcd(i, k) == 1)
    inverse = int((1 / pari.Mod(D, r).sqrt()).lift()) if k > 1 else 0
    residues = sorted({(t, sign * (t - 2) * inverse % r) for t in traces for sign in (1, -1)})
    rng.shuffle(residues)
    for bits in sizes:
        low, high = 4 << (bits - 1), (4 << bits) - 1  # the bounds on 4p
        for t0, y0 in residues:
            lifts = progression(t0, r, -isqrt(high), isqrt(high), rng)
            for t in islice(lifts, _TRACES // len(residues)):
                y_low = isqrt((low - t * t - 1) // -D) + 1 if low > t * t else 1
                ys = progression(y0, r, y_low, isqrt((high - t * t) // -D), rng)
                if batch := list(islice(ys, BATCH)):
                    yield batch, t, D, r
