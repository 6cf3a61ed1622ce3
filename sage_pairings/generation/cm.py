"""The complex multiplication method: an equation for a given prime and trace.

The j-invariants of the curves over GF(p) with trace t, t^2 - 4p = D y^2, are the roots of the class
polynomial of D. Its degree is the class number h, and its cost grows like |D|, or about h^2.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count
from math import gcd
from typing import Any

import gmpy2

from .._sage import elliptic_curve, pari
from ..curves.discriminant import cm_discriminant
from ..fields.bridge import sage_field
from ..formats.numbers import integer, shorten
from ..pairings.orders import has_order
from .tasks import all_prime

MAX_CLASS_NUMBER = 1000
_MAX_DISCRIMINANT = 10**20  # class numbers are in the billions here, and slow to compute


def check_discriminant(D: Any) -> int:
    """D as an int, if it is the discriminant of an imaginary quadratic order."""
    D = integer(D, "D")
    if D >= 0 or D % 4 > 1:
        near = -abs(D) if -abs(D) % 4 < 2 else -4 * abs(D)
        hint = f"; did you mean {shorten(near)}?" if near else ""
        raise ValueError(
            f"D = {shorten(D)} is not a discriminant: it must be negative and 0 or 1 mod 4{hint}"
        )
    if -D > _MAX_DISCRIMINANT:
        raise ValueError(f"D has {D.bit_length()} bits: its class number is far out of reach")
    return D


def class_number(D: int) -> int:
    """The class number of the field of discriminant D, whose class polynomial we use."""
    return int(pari(D).coredisc().qfbclassno())


def check_class_number(D: int, max_class_number: Any) -> None:
    """Refuse a discriminant whose class polynomial is larger than the caller allows."""
    limit = integer(max_class_number, "max_class_number", minimum=1)
    if (h := class_number(D)) > limit:
        raise ValueError(
            f"D = {D} has class number {h}, above the limit of {limit}; "
            "raise max_class_number to compute its class polynomial all the same"
        )


def cm_curve(p: Any, t: Any, *, D: Any = None, max_class_number: Any = MAX_CLASS_NUMBER) -> Any:
    """A Sage curve y^2 = x^3 + ax + b over GF(p) with exactly p + 1 - t points, for p > 3.

    Above 640 bits the field is ``GF(p, proof=False)``. For j = 0 and 1728 the one coefficient is
    the least positive one. Otherwise a = -3 if a curve with the maximal endomorphism ring has such
    a model, and else a is as small as can be.

    INPUT:

    - ``D`` -- the discriminant, t^2 - 4p = D y^2; needed only when that is hard to factor
    - ``max_class_number`` -- larger class polynomials are refused before any work is done

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: E = sp.cm_curve(23, -8); E.order()
        32
        sage: sp.cm_curve(103, 1).a4() == -3
        True
        sage: sp.cm_curve(23, 10)
        Traceback (most recent call last):
        ...
        ValueError: no curve over GF(23) has trace 10: Hasse's bound is t^2 <= 4p
    """
    p, t = integer(p, "p", minimum=5), integer(t, "t")
    if not all_prime(p):
        raise ValueError(f"p = {shorten(p)} is not prime")
    if t * t > 4 * p:
        raise ValueError(
            f"no curve over GF({shorten(p)}) has trace {shorten(t)}: Hasse's bound is t^2 <= 4p"
        )
    D = _discriminant(p, t, D)
    check_class_number(D, max_class_number)
    F = sage_field(p)
    for a, b in _models(F, _j_invariants(F, D)):
        if has_order(pari.ellinit([a, b], p), p, p + 1 - t):
            E = elliptic_curve(F, [a, b])
            E.set_order(p + 1 - t, check=False)
            return E
    raise ArithmeticError(f"no curve of discriminant {D} has the order asked for")


def _discriminant(p: int, t: int, given: Any) -> int:
    """The fundamental discriminant to work with."""
    if t == 0:
        # Reduction at an inert prime is supersingular, and odd class numbers leave a root in GF(p).
        candidates = (-n for n in count(3) if n == 4 or n % 4 == 3 and all_prime(n))
        return next(D for D in candidates if gmpy2.kronecker(D, p) == -1)
    if given is None:
        if (D := cm_discriminant(p, t)) is None:
            raise ValueError(
                "4p - t^2 is not a small number times a square, so the class number is likely "
                "out of reach; if you know the discriminant, give it as D"
            )
        return check_discriminant(D)
    D = check_discriminant(given)
    if (t * t - 4 * p) % D or not gmpy2.is_square((t * t - 4 * p) // D):
        raise ValueError(f"t^2 - 4p is not D = {D} times a square")
    return int(pari(D).coredisc())


@lru_cache(maxsize=256)
def _class_polynomial(D: int, invariant: int) -> Any:
    return pari.polclass(D, invariant)


def _j_invariants(F: Any, D: int) -> list[Any]:
    """The roots in F of the Hilbert class polynomial, through the smallest invariant for D."""

    def roots(invariant: int) -> list[Any]:
        return [F(z) for z in _class_polynomial(D, invariant).polrootsmod(F.order()).lift()]

    if D in (-3, -4):
        js = [F(0 if D == -3 else 1728)]
    elif D % 8 == 1:  # Weber's f, with 1/72 of the digits, or its cube
        powers = [f**24 for f in roots(1)] if D % 3 else [f**8 for f in roots(3)]
        js = [(z - 16) ** 3 / z for z in powers]
    elif D % 3:  # the cube root of j, with 1/3 of the digits
        js = [gamma**3 for gamma in roots(5)]
    else:
        js = roots(0)
    return sorted(set(js), key=int)


def _models(F: Any, js: list[Any]) -> Iterator[tuple[Any, Any]]:
    """Pairs (a, b) that cover every twist of these j-invariants, the preferred ones first."""
    if 0 in js:
        yield from ((0, b) for b in _power_classes(F, 6))
    if 1728 in js:
        yield from ((a, 0) for a in _power_classes(F, 4))
    ratios = [j / (1728 - j) for j in js if j not in (0, 1728)]
    small = (sign * n for n in range(1, min(F.order(), 500)) for sign in (1, -1))
    for a in chain([-3], (a for a in small if a != -3)):
        for s in ratios:  # y^2 = x^3 + 3s c^2 x + 2s c^3 has invariant j for every c
            if (a / (3 * s)).is_square():
                b = int(2 * s * (a / (3 * s)).sqrt() ** 3)
                yield from ((a, b) for b in sorted((b, F.order() - b)))


def _power_classes(F: Any, d: int) -> Iterator[int]:
    """The least positive representative of each class of F^* modulo d-th powers."""
    p = int(F.order())
    d = gcd(d, p - 1)
    seen: set[int] = set()
    for c in count(1):
        if len(seen) == d:
            return
        if (character := pow(c, (p - 1) // d, p)) not in seen:
            seen.add(character)
            yield c
