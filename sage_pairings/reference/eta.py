"""The eta and eta_T pairings on the elliptic BGOS curves, for every residue class of m.

P and Q are pairs (x, y) of elements of GF(q), q = p^m, already embedded in one flat field
GF(q^k) that also holds the tower generators; see :mod:`sage_pairings.reference.supersingular`.
The distortion map is built into the formulas. Each function returns a finished value.

Roots and powers of the coordinates are read from their Frobenius orbits: xP[-j] is the p^j-th
root of x_P, and xQ[j] the p^j-th power of x_Q.

REFERENCES:

- Barreto, Galbraith, O hEigeartaigh and Scott, *Efficient pairing computation on supersingular
  Abelian varieties*, sections 5 and 6. ``docs/errata.md`` lists the corrections.
"""

from typing import Any

from . import duursma_lee
from .supersingular import check_parameters, frobenius_orbit, sign

Point = tuple[Any, Any]


def eta_t_char2(P: Point, Q: Point, m: int, b: int, s: Any, t: Any) -> Any:
    """eta_T on y^2 + y = x^3 + x + b, with T = -e 2^((m + 1)/2) - 1.

    EXAMPLES::

        sage: from sage_pairings.reference.eta import eta_t_char2
        sage: from sage_pairings.reference.supersingular import distort_char2, tower_generators
        sage: K = GF(2^12); s, t = tower_generators(K, 1, 0)
        sage: E = EllipticCurve(K, [0, 0, 1, 1, 0]); P = E(0, 0)
        sage: tate = P.tate_pairing(E(distort_char2(*P.xy(), s, t)), 5, 12)
        sage: eta_t_char2(P.xy(), P.xy(), 3, 0, s, t) == tate^-8 != 1
        True
    """
    e, q, h = sign(2, 1, m, b), 2**m, 2 ** ((m + 1) // 2)
    v1, v2 = int(m % 4 == 1), int(m % 8 in (5, 7))
    xP, yP, xQ, yQ = (frobenius_orbit(c, m) for c in (P[0], P[1] + int(e == 1), *Q))
    u = xP[0] + 1 + v1
    f = u * (xP[0] + xQ[0] + 1) + yP[0] + yQ[0] + int(e == -1) + (u + xQ[0]) * s + t
    for j in range((m + 1) // 2):
        u, x, y = xP[-j] + v1, xP[-j - 1], yP[-j - 1]
        f *= u * (x + xQ[j] + v1) + y + yQ[j] + (1 - v1) * x + v2 + (u + xQ[j]) * s + t
    z = f ** (q**2) / f
    return z**q * z * z ** (-e * h)


def eta_char2(P: Point, Q: Point, m: int, b: int, s: Any, t: Any) -> Any:
    """eta on y^2 + y = x^3 + x + b: the long loop, T = q. Its power 2q is the Tate pairing.

    EXAMPLES::

        sage: from sage_pairings.reference.eta import eta_char2
        sage: from sage_pairings.reference.supersingular import distort_char2, tower_generators
        sage: K = GF(2^12); s, t = tower_generators(K, 1, 0)
        sage: E = EllipticCurve(K, [0, 0, 1, 1, 0]); P = E(0, 0)
        sage: tate = P.tate_pairing(E(distort_char2(*P.xy(), s, t)), 5, 12)
        sage: eta_char2(P.xy(), P.xy(), 3, 0, s, t)^16 == tate
        True
    """
    check_parameters(2, 1, m, b)
    xP, yP, xQ, yQ = (frobenius_orbit(c, m) for c in (*P, *Q))
    f = s.parent().one()
    for j in range(m):
        u, x, y = xP[-j - 1] + 1, xP[(-j - 2) % m], yP[(-j - 2) % m]
        f *= u * (x + xQ[j] + 1) + y + yQ[j] + int(m % 4 == 3) + (u + xQ[j]) * s + t
    return f ** (4**m) / f


def tate_from_eta_t_char2(value: Any, m: int, b: int) -> Any:
    """The Tate pairing of the whole group, from eta_T: the power T.

    EXAMPLES::

        sage: from sage_pairings.reference.eta import eta_t_char2, tate_from_eta_t_char2
        sage: from sage_pairings.reference.supersingular import distort_char2, tower_generators
        sage: K = GF(2^12); s, t = tower_generators(K, 1, 0)
        sage: E = EllipticCurve(K, [0, 0, 1, 1, 0]); P = E(0, 0)
        sage: tate = P.tate_pairing(E(distort_char2(*P.xy(), s, t)), 5, 12)
        sage: tate_from_eta_t_char2(eta_t_char2(P.xy(), P.xy(), 3, 0, s, t), 3, 0) == tate
        True
    """
    return value ** (-sign(2, 1, m, b) * 2 ** ((m + 1) // 2)) / value


def eta_t_char3(P: Point, Q: Point, m: int, b: int, sigma: Any, rho: Any) -> Any:
    """eta_T on y^2 = x^3 - x + b, with T = -e 3^((m + 1)/2) - 1.

    EXAMPLES::

        sage: from sage_pairings.reference.eta import eta_t_char3
        sage: from sage_pairings.reference.supersingular import tower_generators
        sage: K = GF(3^30); rho, sigma = tower_generators(K, 1, 1)
        sage: E = EllipticCurve(K, [-1, 1]); P = E(0, 1)
        sage: tate = P.tate_pairing(E(rho, sigma), 217, 30)
        sage: eta_t_char3(P.xy(), P.xy(), 5, 1, sigma, rho) == tate^(-27 * 3^5) != 1
        True
    """
    e, q, h = sign(3, 1, m, b), 3**m, 3 ** ((m + 1) // 2)
    s, c = 1 if m % 4 == 1 else -1, b if m % 3 == 1 else -b
    xP, yP, xQ, yQ = (frobenius_orbit(a, m) for a in (P[0], -e * P[1], *Q))
    f = -s * yP[0] * (xP[0] + xQ[0]) - e * yP[0] + yQ[0] * sigma + s * yP[0] * rho
    for j in range((m + 1) // 2):
        u = xP[-j] + xQ[j] + c
        f *= -(u**2) + s * yP[-j] * yQ[j] * sigma - u * rho - rho**2
    z = f ** (q**3) / f
    z = z**q * z
    return z**q * z * z ** (-e * h)


def eta_char3(P: Point, Q: Point, m: int, b: int, sigma: Any, rho: Any) -> Any:
    """eta on y^2 = x^3 - x + b: the loop of Duursma and Lee. Its power 3q^2 is the Tate pairing.

    EXAMPLES::

        sage: from sage_pairings.reference.eta import eta_char3
        sage: from sage_pairings.reference.supersingular import tower_generators
        sage: K = GF(3^30); rho, sigma = tower_generators(K, 1, 1)
        sage: E = EllipticCurve(K, [-1, 1]); P = E(0, 1)
        sage: tate = P.tate_pairing(E(rho, sigma), 217, 30)
        sage: eta_char3(P.xy(), P.xy(), 5, 1, sigma, rho)^(3^11) == tate
        True
    """
    return duursma_lee.eta([P], [Q], m, b, rho, sigma)


def tate_from_eta_t_char3(value: Any, m: int, b: int) -> Any:
    """The Tate pairing of the whole group, from eta_T, in (m + 1)/2 cubings.

    EXAMPLES::

        sage: from sage_pairings.reference.eta import eta_t_char3, tate_from_eta_t_char3
        sage: from sage_pairings.reference.supersingular import tower_generators
        sage: K = GF(3^30); rho, sigma = tower_generators(K, 1, 1)
        sage: E = EllipticCurve(K, [-1, 1]); P = E(0, 1)
        sage: tate = P.tate_pairing(E(rho, sigma), 217, 30)
        sage: tate_from_eta_t_char3(eta_t_char3(P.xy(), P.xy(), 5, 1, sigma, rho), 5, 1) == tate
        True
    """
    A = value ** (-sign(3, 1, m, b) * 3 ** ((m - 1) // 2))
    return A ** (3 ** (5 * m)) * A**3 / value**2
