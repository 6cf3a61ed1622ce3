"""The eta and eta_T pairings on y^2 + y = x^5 + x^3 + d over GF(q), q = 2^m, m prime to 6.

A divisor over GF(q) is given as the list of its points (x, y): none for the identity, one for a
degenerate divisor, else two, which may be equal or conjugate over GF(q^2). Coordinates are
already embedded in one flat field GF(q^12) that also holds w and s0; see
:mod:`sage_pairings.reference.supersingular`. The distortion map is built into the formulas.

REFERENCES:

- Barreto, Galbraith, O hEigeartaigh and Scott, *Efficient pairing computation on supersingular
  Abelian varieties*, section 7 and the appendices. ``docs/errata.md`` lists the corrections.
"""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import Any

from .supersingular import check_parameters, frobenius_orbit, group_order, sign

Points = Sequence[tuple[Any, Any]]
Orbit = Callable[[int], Any]


def support(u: Any, v: Any) -> list[tuple[Any, Any]]:
    """The points of the Mumford pair [u, v], over a field in which u splits.

    EXAMPLES::

        sage: from sage_pairings.reference.genus2 import support
        sage: x = polygen(GF(2^12))
        sage: support(x^2, 0 * x), support(x^0, 0 * x)
        ([(0, 0), (0, 0)], [])
    """
    points = [(x, v(x)) for x, multiplicity in u.roots() for _ in range(multiplicity)]
    if len(points) != u.degree():
        raise ValueError("u does not split: embed the pair in GF(q^12) first")
    return points


def octuple(u: Any, v: Any) -> tuple[Any, Any]:
    """8 [u, v] for a reduced Mumford pair, by Frobenius alone (BGOS, Algorithm 5).

    EXAMPLES::

        sage: from sage_pairings.reference.genus2 import octuple
        sage: F = GF(2^5); x = polygen(F)
        sage: J = HyperellipticCurve(x^5 + x^3, 1).jacobian()(F)
        sage: J(list(octuple(x, 0 * x))) == 8 * J([x, 0 * x])
        True
    """
    if u.degree() == 2:
        a, b = [u[1] + u[0] + 1, u[1], u[2]], [u[1] + u[0] + v[1] + v[0] + 1, v[1] + u[1]]
    elif u.degree() == 1:
        a, b = [u[0] + 1, u[1]], [v[0] + u[0] ** 2 + 1]
    else:
        return u, v
    return u.parent()([c**64 for c in a]), u.parent()([c**64 for c in b])


def _orbit(c: Any, m: int) -> Orbit:
    """The map n -> c^(2^n). The period is 2m, as c may lie in GF(q^2)."""
    table = frobenius_orbit(c, 2 * m)
    return lambda n: table[n % (2 * m)]


def _octupling_step(
    orbits: Sequence[Orbit], n: int, j: int, delta: int, gamma: int, w: Any, s0: Any
) -> Any:
    """The two sparse factors of one f_{8,V}(psi Q), with its power of 2 absorbed."""
    X, Y, x, y = orbits
    c0 = delta * (x(j + 1) + X(n + 1)) + gamma
    a0 = y(j + 1) + (X(n) + x(j + 2) + 1) * x(j + 1) + (X(n) + X(n + 1)) * x(j + 2) + Y(n)
    b0 = y(j) + (X(n + 1) + X(n + 2)) * x(j) + X(n + 2) * (X(n + 1) + x(j + 1))
    b0 += X(n + 1) + Y(n + 1)
    alpha = (a0 + c0, x(j + 2) + x(j + 1), x(j + 2) + X(n) + 1 + delta, X(n) + X(n + 1))
    beta = (b0 + c0, X(n + 1) + X(n + 2), x(j) + X(n + 2) + 1 + delta, x(j + 1) + x(j))
    return prod(c[0] + c[1] * w + c[2] * w**2 + c[3] * w**4 + s0 for c in (alpha, beta))


def _short_loop(D1: Points, D2: Points, m: int, d: int, w: Any, s0: Any) -> Any:
    """f_{T,D1}(psi D2)^(q^6 - 1), for T = -e 2^((3m + 1)/2) - 1."""
    negate = int(sign(2, 2, m, d) == 1)
    delta, gamma = int(m % 4 == 1), int(m % 8 in (1, 3))
    f = w.parent().one()
    for P, Q in product(D1, D2):
        X, Y, x, y = orbits = [_orbit(c, m) for c in (P[0], P[1] + negate, *Q)]
        for i in range((m - 1) // 2):
            n, j = (3 * m - 3) // 2 + 3 * i, (3 * m - 9) // 2 - 3 * i
            f *= _octupling_step(orbits, n, j, delta, gamma, w, s0) ** 4
        A, B = X(m - 1) + 1 - delta, X(m - 1) + X(m)
        C = Y(m - 1) + (1 - delta) * X(m) + int(m % 8 in (3, 5))
        constant = y(0) + x(1) * (x(0) + B + 1) + A * x(0) + C
        f *= constant + (x(1) + A) * w + B * w**2 + w**3 + (x(1) + x(0)) * w**4 + s0
    return f ** (64**m) / f


def eta_t(D1: Points, D2: Points, m: int, d: int, w: Any, s0: Any) -> Any:
    """eta_T, with T = -e 2^((3m + 1)/2) - 1 and the final power (q^12 - 1)/N.

    EXAMPLES::

        sage: from sage_pairings.reference.genus2 import eta_t
        sage: from sage_pairings.reference.supersingular import tower_generators
        sage: K = GF(2^60); w, s0 = tower_generators(K, 2, 0); P = (K(0), K(0))
        sage: eta_t([P, P], [P], 5, 0, w, s0) == eta_t([P], [P], 5, 0, w, s0)^2 != 1
        True
    """
    q, eh = 2**m, sign(2, 2, m, d) * 2 ** ((m + 1) // 2)
    return _short_loop(D1, D2, m, d, w, s0) ** ((q + 1 - eh) * (q**3 + 1 - q * eh))


def tate(D1: Points, D2: Points, m: int, d: int, w: Any, s0: Any) -> Any:
    """The Tate pairing of the whole Jacobian: the eta_T loop with the power of section 7.5.

    EXAMPLES::

        sage: from sage_pairings.reference.genus2 import tate
        sage: from sage_pairings.reference.supersingular import tower_generators
        sage: K = GF(2^60); w, s0 = tower_generators(K, 2, 0); P = (K(0), K(0))
        sage: tate([P], [P], 5, 0, w, s0).multiplicative_order()
        13
    """
    q, eh = 2**m, sign(2, 2, m, d) * 2 ** ((m + 1) // 2)
    z = _short_loop(D1, D2, m, d, w, s0)
    return z ** (q**3) * z ** (-eh * q**4) / z


def tate_from_eta_t(value: Any, m: int, d: int) -> Any:
    """The Tate pairing of the whole Jacobian, from eta_T: the power 2T/L.

    EXAMPLES::

        sage: from sage_pairings.reference.genus2 import eta_t, tate, tate_from_eta_t
        sage: from sage_pairings.reference.supersingular import tower_generators
        sage: K = GF(2^60); w, s0 = tower_generators(K, 2, 0); P = (K(0), K(0))
        sage: tate_from_eta_t(eta_t([P], [P], 5, 0, w, s0), 5, 0) == tate([P], [P], 5, 0, w, s0)
        True
    """
    q, eh = 2 ** int(m), sign(2, 2, m, d) * 2 ** (int(m + 1) // 2)
    return value ** ((-q * eh - 1) * pow(q + 1 - eh, -1, group_order(2, 2, m, d)))


def eta(D1: Points, D2: Points, m: int, d: int, w: Any, s0: Any) -> Any:
    """eta: the long loop, T = q^3. Its power 2q^3 is the Tate pairing.

    EXAMPLES::

        sage: from sage_pairings.reference.genus2 import eta, tate
        sage: from sage_pairings.reference.supersingular import tower_generators
        sage: K = GF(2^60); w, s0 = tower_generators(K, 2, 0); P = (K(0), K(0))
        sage: eta([P], [P], 5, 0, w, s0)^(2^16) == tate([P], [P], 5, 0, w, s0)
        True
    """
    check_parameters(2, 2, m, d)
    f = w.parent().one()
    for P, Q in product(D1, D2):
        orbits = [_orbit(c, m) for c in (*P, *Q)]
        for i in range(m):
            n, j = 3 * m + 3 * i, 3 * m - 3 - 3 * i
            f *= _octupling_step(orbits, n, j, 0, int(m % 4 == 1), w, s0)
    return f ** (64**m) / f
