"""Where a polynomial over Q is integral, has a given size, or is 1 modulo a power of two."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import lcm
from typing import Any

from .._sage import ZZ, pari
from .tasks import Rational

_MAX_RESIDUES = 10**5


def rational(f: Any) -> Rational:
    """The polynomial as plain integers, for a worker."""
    denominator = f.denominator()
    return [int(c) for c in reversed((f * denominator).list())], int(denominator)


def integral_classes(polynomials: Sequence[Any]) -> tuple[int, list[int]]:
    """A modulus, and the residues of x at which all the polynomials take integer values."""
    denominators = [int(f.denominator()) for f in polynomials]
    modulus, residues = 1, [0]
    for prime, exponent in zip(*pari(lcm(*denominators)).factor(_MAX_RESIDUES), strict=True):
        power = int(prime**exponent)
        if power > _MAX_RESIDUES or len(residues) > _MAX_RESIDUES // 100:
            raise ValueError("the denominators are too large: substitute ax + b for x first")
        scaled = [f * ZZ(f.denominator()).prime_to_m_part(prime) for f in polynomials]
        local = [x for x in range(power) if all(f(x).denominator() == 1 for f in scaled)]
        inverse = pow(modulus, -1, power)
        residues = [a + modulus * ((b - a) * inverse % power) for a in residues for b in local]
        modulus *= power
    return modulus, sorted(residues)


def fixed_divisor(f: Any, modulus: int, residues: Sequence[int]) -> int:
    """The largest integer that divides every value of f on these residue classes."""
    divisor = ZZ(0)
    for residue in residues:
        for i in range(f.degree() + 1):
            if (divisor := divisor.gcd(ZZ(f(ZZ(residue + i * modulus))))) == 1:
                return 1
    return int(divisor)


def sized_intervals(sizes: Sequence[tuple[Any, int]]) -> list[tuple[int, int]]:
    """The intervals of integers x in which each f(x) has its number of bits."""
    cuts = {
        int(root.floor())
        for f, bits in sizes
        for bound in (2 ** (bits - 1), 2**bits)
        for root in pari(f - bound).polrootsreal(precision=bits + 128)
    }
    return [
        (low + 1, high)
        for low, high in pairwise(sorted(cuts))
        if all(2 ** (bits - 1) <= f(ZZ(low + high + 1) // 2) < 2**bits for f, bits in sizes)
    ]


def two_adic_classes(f: Any, s: int) -> Iterator[tuple[int, int]]:
    """Disjoint classes (c, step) that make up the x with f(x) = 1 mod 2^s; |c| <= step/2."""
    x = f.parent().gen()
    pending = [(0, 1, f - 1)]  # g(x) = f(c + step * x) - 1
    while pending:
        c, step, g = pending.pop()
        constant, *others = (min(a.valuation(2), s) for a in g.list())
        if min(constant, *others) == s:
            yield (c if 2 * c <= step else c - step), step
        elif constant >= min(others):
            pending += [(c + bit * step, 2 * step, g(2 * x + bit)) for bit in (1, 0)]
