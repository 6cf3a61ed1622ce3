"""Group orders from counted points, which owe nothing to the papers' formulas."""

from functools import cache
from typing import Any

from .._sage import GF, ZZ, PolynomialRing
from ..reference.supersingular import curve_polynomials


@cache
def _frobenius_polynomial(p: int, genus: int, b: int) -> Any:
    def trace(degree: int) -> int:
        F = GF(p**degree, "z")
        f, h = curve_polynomials(F, genus, b)
        return int(p**degree) - sum(y * (y + h(x)) == f(x) for x in F for y in F)

    first, ring = trace(1), PolynomialRing(ZZ, "T")
    if genus == 1:
        return ring([p, -first, 1])
    return ring([p * p, -p * first, (first**2 - trace(2)) // 2, -first, 1])


def counted_order(p: int, genus: int, m: int, b: int) -> Any:
    """The order over GF(p^m) of a supersingular curve of genus 1 or 2, by its zeta function."""
    chi = _frobenius_polynomial(p, genus, b)
    return abs(chi.resultant(chi.parent().gen() ** m - 1))
