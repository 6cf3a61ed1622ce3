"""The CM discriminant of a curve, when it can be found at little cost."""

from math import prod

from .._sage import pari

_FACTOR_BELOW = 2**150


def cm_discriminant(q: int, t: int) -> int | None:
    """The fundamental D < 0 with t^2 - 4q = D y^2, for t^2 < 4q.

    None if that needs a hard factorisation. Then D has a prime factor above 2^22.
    """
    for limit in (2**12, 2**22):
        primes, exponents = pari(4 * q - t * t).factor(limit)
        odd = [n for n, e in zip(primes, exponents, strict=True) if e % 2 and not n.issquare()]
        if all(n < _FACTOR_BELOW or n.ispseudoprime() for n in odd):
            core = -prod(int(n.core() if n < _FACTOR_BELOW else n) for n in odd)
            return core if core % 4 == 1 else 4 * core
    return None
