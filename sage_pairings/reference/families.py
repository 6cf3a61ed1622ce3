"""The polynomials of the standard pairing-friendly families, each written once.

Curve generation evaluates them; the ate pairings recognise a curve's family from (p, t, r) and
derive their loop and final power from them.
"""

from functools import cache
from typing import Any, NamedTuple

from .._sage import QQ, ZZ, PolynomialRing

x = PolynomialRing(QQ, "x").gen()


class Polynomials(NamedTuple):
    """A curve over GF(p(x)) with trace t(x) has a subgroup of order r(x) and embedding degree k."""

    k: int
    D: int
    p: Any
    r: Any
    t: Any
    ate_vector: tuple[Any, ...]  # c with sum c[i] p^i = 0 mod r; empty if none is standard


def _bls(k: int) -> Polynomials:
    """Barreto-Lynn-Scott, for k = 3 * 2^i."""
    r = x ** (k // 3) - x ** (k // 6) + 1
    return Polynomials(k, -3, (x - 1) ** 2 * r / 3 + x, r, x + 1, (x, -(x**0)))


def _poly(*coefficients: int) -> Any:
    """The polynomial with these coefficients, highest degree first."""
    return x.parent()(list(reversed(coefficients)))


FAMILIES = {
    "bn": Polynomials(
        12, -3, _poly(36, 36, 24, 6, 1), _poly(36, 36, 18, 6, 1), 6 * x**2 + 1,
        (6 * x + 2, x**0, -(x**0), x**0),
    ),
    "bls12": _bls(12),
    "bls24": _bls(24),
    "bls48": _bls(48),
    "kss16": Polynomials(
        16, -4, _poly(1, 2, 5, 0, 48, 152, 240, 0, 625, 2398, 3125) / 980,
        (x**8 + 48 * x**4 + 625) / 61250, (2 * x**5 + 41 * x + 35) / 35,
        (2 * x**0, 0 * x, 0 * x, x, x**0),
    ),
    "kss18": Polynomials(
        18, -3, _poly(1, 5, 7, 37, 188, 259, 343, 1763, 2401) / 21,
        (x**6 + 37 * x**3 + 343) / 343, (x**4 + 16 * x + 7) / 7,
        (x, 3 * x**0, 0 * x, 0 * x, -(x**0)),
    ),
}  # fmt: skip


@cache
def recognise(p: int, t: int, r: int) -> tuple[str, int] | None:
    """The name and seed of the family in which (p, t, r) lies, if there is one."""
    for name, family in FAMILIES.items():
        for seed in (family.t - t).roots(multiplicities=False):
            if seed in ZZ and abs(seed) > 1 and family.p(seed) == p and family.r(seed) == r:
                return name, int(seed)
    return None
