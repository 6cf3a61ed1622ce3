"""The inner loops of the searches, on plain integers.

Each takes a batch of candidates first and returns its hits in order. Nothing here imports Sage:
PARI may only be called from the thread that started it, and an executor may run these anywhere.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import isqrt, prod
from typing import Any

import gmpy2

# A polynomial over Q: integer coefficients, highest degree first, and a common denominator.
Rational = tuple[Sequence[int], int]

_SIEVE = gmpy2.primorial(2000)


def all_prime(*numbers: int) -> bool:
    """Whether all are probable primes. The cheap test runs on all before the costly one."""
    if min(numbers) > 2000 and gmpy2.gcd(prod(numbers), _SIEVE) != 1:
        return False
    return all(n > 1 and gmpy2.is_bpsw_prp(n) for n in numbers)


def _value(polynomial: Rational, x: int) -> int:
    """The value at x, or 0 where it is not an integer."""
    coefficients, denominator = polynomial
    value = 0
    for c in coefficients:
        value = value * x + c
    return 0 if value % denominator else value // denominator


def primes(candidates: Iterable[int], r: int) -> list[tuple[int, int]]:
    """The pairs (p, r) for the primes p among the candidates."""
    return [(p, r) for p in candidates if all_prime(p)]


def norm_primes(
    ys: Iterable[int], t: int, D: int, r: int, residue: int, modulus: int
) -> list[tuple[int, int, int]]:
    """The triples (p, t, r) with 4p = t^2 - D y^2 and p a prime in the given residue class."""
    norms = (divmod(t * t - D * y * y, 4) for y in ys if y)
    return [(p, t, r) for p, rest in norms if not rest and p % modulus == residue and all_prime(p)]


def prime_seeds(xs: Iterable[int], p: Rational, r: Rational) -> list[int]:
    """The x at which both polynomials take prime values."""
    return [x for x in xs if (value := _value(p, x)) and all_prime(_value(r, x), value)]


@cache
def _square_roots(m: int) -> dict[int, list[int]]:
    roots: dict[int, list[int]] = {}
    for z in range(m):
        roots.setdefault(z * z % m, []).append(z)
    return roots


@cache
def _square_parts(N: int) -> dict[int, int]:
    """The map from N / f^2 to f."""
    return {N // f**2: f for f in range(1, isqrt(abs(N)) + 1) if N % f**2 == 0}


@cache
def _inert_primes(N: int) -> Any:
    """The product of the small odd primes modulo which N is not a square."""
    return gmpy2.mpz(prod(q for q in range(3, 2000) if all_prime(q) and gmpy2.jacobi(N, q) == -1))


def pell(n: int, N: int, bound: int) -> set[int]:
    """All X in [0, bound] with X^2 - n Y^2 = N for some integer Y; n > 0, and N != 0 is small.

    These are continued fractions cut off at the bound. The fundamental unit, which a general
    solver computes first, is far beyond it for nearly every n.
    """
    if gmpy2.gcd(n, _inert_primes(N)) != 1:
        return set()
    if gmpy2.is_square(n):
        small = range(min(bound, abs(N)) + 1)
        return {X for X in small if (X * X - N) % n == 0 and gmpy2.is_square((X * X - N) // n)}
    parts = _square_parts(N)
    if n > N * N:  # every solution comes from a convergent of sqrt(n)
        starts = [(0, 1)]
    else:  # Lagrange, Matthews and Mollin
        starts = [(z, abs(m)) for m in parts for z in _square_roots(abs(m)).get(n % abs(m), ())]
    pairs = (pair for P, Q in starts for pair in _convergents(n, P, Q, abs(N), bound))
    found = (abs(X) * parts[X * X - n * Y * Y] for X, Y in pairs if X * X - n * Y * Y in parts)
    return {X for X in found if bound >= X}


def _convergents(n: int, P: int, Q: int, small: int, bound: int) -> Iterator[tuple[int, int]]:
    """The pairs (X, Y) of small norm in the continued fraction of (P + sqrt(n)) / Q."""
    root = isqrt(n)
    last = (bound + small) // root
    X, X_before, Y, Y_before = Q, -P, 0, 1
    while last >= Y:
        if small >= Q:
            yield X, Y
        digit = (P + root + (Q < 0)) // Q
        X, X_before = digit * X + X_before, X
        Y, Y_before = digit * Y + Y_before, Y
        P = digit * Q - P
        Q = (n - P * P) // Q


def pell_seeds(
    discriminants: Iterable[int],
    conics: Sequence[tuple[int, int, int, int, Rational, Rational]],
    low: int,
    high: int,
) -> list[tuple[int, int, int]]:
    """The triples (D, i, x) with p(x) and r(x) prime and low <= p(x) < high on the i-th conic.

    A conic (A, B, m, N, p, r) is the equation (Ax + B)^2 + m D y^2 = N, with |x| <= 2 sqrt(p(x)).
    """
    hits = []
    x_bound = 2 * isqrt(high) + 3
    for D in discriminants:
        if D % 16 in (0, 4) or D % 9 == 0 or D % 25 == 0:  # not fundamental
            continue
        for i, (A, B, m, N, p, r) in enumerate(conics):
            if solutions := pell(-m * D, N, A * x_bound + abs(B)):
                xs = {(s - B) // A for X in solutions for s in (X, -X) if (s - B) % A == 0}
                sized = [x for x in sorted(xs) if low <= _value(p, x) < high]
                hits += [(D, i, x) for x in prime_seeds(sized, p, r)]
    return hits


def near_primes(
    orders: Iterable[tuple[int, int, int]], k: int, max_cofactor: int
) -> list[tuple[int, int, int, int]]:
    """For each (m, b, N) with N = h r, r prime, h <= max_cofactor and h < r: (m, b, h, r).

    A prime factor of N has embedding degree k over some field of degree dividing m, so it is
    at most 5 or it is 1 mod k.
    """
    hits = []
    for m, b, N in orders:
        r, h = N, 1
        for divisors in ((2, 3, 5), range(k + 1, min(max_cofactor, isqrt(N)) + 1, k)):
            for d in divisors:
                while r % d == 0 and r > d:
                    r, h = r // d, h * d
        if h <= max_cofactor and h < r and all_prime(r):
            hits.append((m, b, h, r))
    return hits
