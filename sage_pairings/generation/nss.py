"""Scott's "not supersingular" curves: k = 2, and an endomorphism that halves Miller's loop.

On y^2 = x^3 + B (D = -3) it acts as a root lambda of X^2 + X + 1 mod r, and on y^2 = x^3 + Ax
(D = -4) as a root of X^2 + 1. Choosing a sparse lambda first, and r from it, makes the loop short.

REFERENCE: M. Scott, Faster pairings using an elliptic curve with an efficient endomorphism, 2005.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

import gmpy2

from ..curves.pairing_curve import PairingCurve
from ..formats.numbers import integer, shorten
from . import tasks
from .cocks_pinch import cocks_pinch_parameters
from .parameters import MAX_P_BITS, Parameters, first_curve
from .search import MAX_TRIALS, SearchError, batches, scan

# These classes of p make -1, or 2, a non-square that defines GF(p^2).
_P_MOD = {-3: (7, 12), -4: (5, 8)}
_MAX_R_BITS = MAX_P_BITS // 2 - 8


def nss_curve(
    D: Any = -3,
    r_bits: Any = None,
    *,
    eigenvalue: Any = None,
    p_bits: Any = None,
    omega: Any = None,
    seed: Any = None,
    workers: Any = None,
    max_trials: Any = MAX_TRIALS,
) -> PairingCurve:
    """A curve for Scott's pairing: y^2 = x^3 + B for D = -3, or y^2 = x^3 + Ax for D = -4.

    INPUT:

    - ``r_bits`` -- take the least lambda = 2^a + 2^b whose r is a prime of at least this size
    - ``eigenvalue`` -- lambda itself; r is lambda^2 + lambda + 1, or lambda^2 + 1, without its
      prime factors below 2^16
    - ``p_bits``, ``seed``, ``workers``, ``max_trials`` -- as for :func:`cocks_pinch`
    - ``omega`` -- in place of ``p_bits``: fix the trace omega * r, and take the first prime p

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: C = sp.nss_curve(-3, eigenvalue=2^87, p_bits=512, seed=1)
        sage: C.subgroup_order() == (2^174 + 2^87 + 1) / 73
        True

    The curve of Scott's paper::

        sage: C = sp.nss_curve(-3, 160, omega=146478930900280023973080438955)
        sage: C.curve() == sp.named_curve("scott-nss-512").curve()
        True
    """
    found = nss_parameters(
        D, r_bits, eigenvalue=eigenvalue, p_bits=p_bits, omega=omega,
        seed=seed, workers=workers, max_trials=max_trials,
    )  # fmt: skip
    return first_curve(found, "p_bits is too small: no prime p of this size goes with this r")


def nss_parameters(
    D: Any = -3,
    r_bits: Any = None,
    *,
    eigenvalue: Any = None,
    p_bits: Any = None,
    omega: Any = None,
    seed: Any = None,
    workers: Any = None,
    max_trials: Any = MAX_TRIALS,
) -> Iterator[Parameters]:
    """The numbers of one such curve after another."""
    D = integer(D, "D")
    if D not in _P_MOD:
        raise ValueError(f"Scott's curves have D = -3 or D = -4, not {shorten(D)}")
    if (eigenvalue is None) == (r_bits is None):
        raise ValueError("give exactly one of r_bits and eigenvalue")
    if eigenvalue is None:
        eigenvalue = _least_eigenvalue(D, integer(r_bits, "r_bits", 3, _MAX_R_BITS))
    eigenvalue = integer(eigenvalue, "eigenvalue", 2, 2 ** (_MAX_R_BITS // 2 + 1))
    r = _subgroup_order(D, eigenvalue)
    if omega is None:
        return cocks_pinch_parameters(
            2, D, r=r, p_bits=p_bits, p_mod=_P_MOD[D],
            seed=seed, workers=workers, max_trials=max_trials,
        )  # fmt: skip
    if p_bits is not None:
        raise ValueError("omega fixes the size of p: give only one of omega and p_bits")

    omega = integer(omega, "omega")
    if D == -3 and omega % 3 == 0:
        raise ValueError("omega must not be a multiple of 3: every candidate p would be one too")
    if D == -4 and (omega % 2 or omega % 8 == 0):
        raise ValueError("omega must be even and not a multiple of 8, for p = 5 mod 8")
    if 2 * (omega * r).bit_length() - 2 > MAX_P_BITS:
        raise ValueError(f"omega is too large: p would have over {MAX_P_BITS} bits")
    root = 2 * eigenvalue + 1 if D == -3 else 2 * eigenvalue  # of D, modulo r
    ys = count(2 * pow(root, -1, r) % r, r)
    jobs = ((batch, omega * r, D, r, *_P_MOD[D]) for batch in batches(ys))
    hits = scan(tasks.norm_primes, jobs, "NSS", workers, max_trials)
    return (Parameters(p, t, r, 2, D) for p, t, r in hits)


def _norm(D: int, eigenvalue: int) -> int:
    return eigenvalue**2 + (eigenvalue if D == -3 else 0) + 1


def _least_eigenvalue(D: int, r_bits: int) -> int:
    for a in range(max(1, (r_bits - 1) // 2), _MAX_R_BITS // 2 + 1):
        for b in range(a):
            r = _norm(D, 2**a + 2**b)
            if r.bit_length() >= r_bits and tasks.all_prime(r):
                return int(2**a + 2**b)
    raise SearchError(f"no lambda = 2^a + 2^b gives a prime r of {r_bits} to {_MAX_R_BITS} bits")


def _subgroup_order(D: int, eigenvalue: int) -> int:
    r = _norm(D, eigenvalue)
    for d in range(2, 2**16):
        while r % d == 0 and r > d:
            r //= d
    if not tasks.all_prime(r) or gmpy2.kronecker(D, r) != 1:
        polynomial = "lambda^2 + lambda + 1" if D == -3 else "lambda^2 + 1"
        raise ValueError(f"{polynomial} is not a prime times factors below 2^16")
    return r
