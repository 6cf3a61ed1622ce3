"""Counting points, and checking a claimed number without counting."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import isqrt
from typing import Any

from .._sage import pari

_COUNT_BELOW = 2**64


@contextmanager
def keeping_random_state() -> Iterator[None]:
    """For PARI's randomised routes to fixed answers: a seeded session must not notice them."""
    state = pari.getrand()
    try:
        yield
    finally:
        pari.setrand(state)


@keeping_random_state()
def count_points(E: Any) -> int:
    """The number of points of a Sage or PARI elliptic curve."""
    return int(pari(E).ellcard())


@keeping_random_state()
def has_order(E: Any, q: int, n: int) -> bool:
    """Whether the Sage or PARI elliptic curve E over GF(q) has exactly n points.

    Small fields are counted. Otherwise n must kill random points of E, and 2q + 2 - n those of
    its quadratic twist. One curve alone can have too small an exponent to tell, but not both: a
    wrong n in the Hasse interval survives a pair of points with probability about 64/sqrt(q) at
    most, and enough pairs are tried to bring that below 2^-128.
    """
    if (q + 1 - n) ** 2 > 4 * q:
        return False
    if q < _COUNT_BELOW:
        return count_points(E) == n
    rounds = range(-(-128 // (q.bit_length() // 2 - 7)))

    def kills(curve: Any, multiple: int) -> bool:
        return all(len(curve.ellmul(curve.random(), multiple)) == 1 for _ in rounds)

    return kills(pari(E), n) and kills(pari(E).elltwist().ellinit(), 2 * q + 2 - n)


def nearest_trace(q: int, n: int) -> int | None:
    """The trace of a curve with a point of order n, if Hasse's interval leaves no choice."""
    return (q + 1 + n // 2) % n - n // 2 if n > isqrt(16 * q) else None


def extension_trace(q: int, t: int, degree: int) -> int:
    """The trace of Frobenius over GF(q^degree)."""
    before, trace = 2, t
    for _ in range(degree - 1):
        before, trace = trace, t * trace - q * before
    return trace


def extension_order(q: int, t: int, degree: int) -> int:
    """The number of points over GF(q^degree) of a curve with trace t over GF(q)."""
    return int(q**degree + 1 - extension_trace(q, t, degree))
