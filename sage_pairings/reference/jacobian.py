"""The Tate and Weil pairings on the Jacobian of any odd-degree hyperelliptic curve.

Miller's function of D1 is evaluated on D2 itself, not on a shifted divisor. Where it has a zero
or a pole, as it always does at infinity, its leading coefficient in a fixed local uniformiser
stands for its value. That is exact: the Tate pairing ignores the n-th power by which another
uniformiser would differ, and the Weil pairing is a product of tame symbols.

REFERENCES:

- Howe, *The Weil pairing and the Hilbert symbol*.
"""

from math import prod
from typing import Any

from .cantor import Jacobian, Pair

Place = tuple[Any, Any]  # (pi, w): the points (x, w(x)) for the roots x of an irreducible pi


def _places(D: Pair) -> dict[Place, int]:
    """The affine places of D, with their multiplicities."""
    u, v = D
    factors = [(u, 1)] if u.degree() == 1 else u.factor()
    return {(pi, v % pi): int(multiplicity) for pi, multiplicity in factors}


def _norm(a: Any, pi: Any) -> Any:
    """The product of a(x) over the roots of the monic pi: their resultant."""
    a %= pi
    value = a.leading_coefficient() ** pi.degree()
    if a.degree() < 1:
        return value
    return (-1) ** int(a.degree() * pi.degree()) * value * _norm(pi, a.monic())


def _leading_at_place(J: Jacobian, a: Any, b: int, place: Place) -> Any:
    """The norm of the leading coefficient of a(x) + b y at an affine place.

    The uniformiser is pi(x), or y - w(x) where the place is ramified.
    """
    pi, w = place
    if value := _norm(a + b * w, pi):
        return value
    conjugate = _norm(-2 * w - J.h, pi)  # the value of y - w after the involution
    if b:
        return _leading_at_place(J, J.norm(-a), 0, place) / conjugate if conjugate else J.field(1)
    value = _leading_at_place(J, a // pi, 0, place)
    return value if conjugate else value / _norm(-J.norm(w) // pi, pi)


def _leading_at_infinity(J: Jacobian, a: Any, b: int) -> Any:
    """The leading coefficient of a(x) + b y at infinity, in the uniformiser x^g / y."""
    c = J.f.leading_coefficient()
    if b and a.degree() <= J.genus:
        return c**-J.genus
    return a.leading_coefficient() * c ** -a.degree()


def miller_on_pairs(J: Jacobian, D1: Pair, D2: Pair, n: int) -> tuple[Pair, Any]:
    """The reduced pair of n D1, and f_{n,D1}(D2), for n > 0.

    EXAMPLES::

        sage: from sage_pairings.reference.jacobian import Jacobian, miller_on_pairs
        sage: E = EllipticCurve(GF(59), [1, 0]); x = polygen(GF(59)); J = Jacobian(x^3 + x)
        sage: miller_on_pairs(J, J.pair(x - 25, 30), J.pair(x, 0), 7)[1]
        2
        sage: E(25, 30)._miller_(E(0, 0), 7)
        2
    """
    places = _places(D2)

    def evaluate(a: Any, b: int) -> Any:
        affine = prod(_leading_at_place(J, a, b, place) ** e for place, e in places.items())
        return affine / _leading_at_infinity(J, a, b) ** D2[0].degree()

    return J.miller(D1, n, evaluate)


def _torsion_value(J: Jacobian, D1: Pair, D2: Pair, n: int, name: str) -> Any:
    """f_{n,D1}(D2), for an n-torsion D1."""
    multiple, value = miller_on_pairs(J, D1, D2, n)
    if multiple != J.zero:
        raise ValueError(f"the {name} divisor must be {n}-torsion")
    return value


def tate_on_pairs(J: Jacobian, D1: Pair, D2: Pair, n: int, exponent: int) -> Any:
    """:func:`tate_pairing` on reduced Mumford pairs of ``J``.

    EXAMPLES::

        sage: from sage_pairings.reference.jacobian import Jacobian, tate_on_pairs
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); x = polygen(K); J = Jacobian(x^3 + x)
        sage: tate_on_pairs(J, J.pair(x - 25, 30), J.pair(x + 25, 30 * i), 5, (59^2 - 1) // 5)
        40*i + 42
    """
    return _torsion_value(J, D1, D2, n, "first") ** exponent


def weil_on_pairs(J: Jacobian, D1: Pair, D2: Pair, n: int) -> Any:
    """:func:`weil_pairing` on reduced Mumford pairs of ``J``.

    EXAMPLES::

        sage: from sage_pairings.reference.jacobian import Jacobian, weil_on_pairs
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); x = polygen(K); J = Jacobian(x^3 + x)
        sage: weil_on_pairs(J, J.pair(x - 25, 30), J.pair(x + 25, 30 * i), 5)
        56*i + 46
    """
    value = _torsion_value(J, D1, D2, n, "first") / _torsion_value(J, D2, D1, n, "second")
    others = _places(D2)
    overlap = D1[0].degree() * D2[0].degree() + sum(
        pi.degree() * e * others.get((pi, w), 0) for (pi, w), e in _places(D1).items()
    )
    return -value if n * overlap % 2 else value


def mumford_pairs(D1: Any, D2: Any) -> tuple[Jacobian, Pair, Pair]:
    """Two of Sage's Jacobian elements as plain pairs, over the larger of their two fields.

    EXAMPLES::

        sage: from sage_pairings.reference.jacobian import mumford_pairs
        sage: x = polygen(GF(7)); J = HyperellipticCurve(x^5 + x + 3).jacobian()
        sage: mumford_pairs(J(GF(7))([x - 3, x^0 * 2]), J(GF(49))(0))[0].field
        Finite Field in z2 of size 7^2
    """
    F, K = sorted((D.parent().value_ring() for D in (D1, D2)), key=lambda field: field.order())
    if not K.has_coerce_map_from(F):
        raise ValueError(f"Sage knows no embedding of {F} in {K}: map both divisors to one field")
    first, second = (
        [a.change_ring(K) for a in D.parent().curve().hyperelliptic_polynomials()] for D in (D1, D2)
    )
    if [a.list() for a in first] != [a.list() for a in second]:
        raise ValueError("the divisors must lie on one curve")
    J = Jacobian(*first)
    return J, J.pair(D1[0], D1[1]), J.pair(D2[0], D2[1])


def tate_pairing(D1: Any, D2: Any, n: int, exponent: int) -> Any:
    """f_{n,D1}(D2) to the power ``exponent`` = (q^k - 1)/n, for Sage's Jacobian elements.

    EXAMPLES::

        sage: from sage_pairings.reference.jacobian import tate_pairing
        sage: x = polygen(GF(11)); J = HyperellipticCurve(x^5 + 4).jacobian()(GF(11))
        sage: D1, D2 = J([x, 2 * x^0]), J([x - 1, 4 * x^0])
        sage: tate_pairing(D1, D2, 5, 2), tate_pairing(2 * D1, D2, 5, 2)
        (4, 5)
    """
    return tate_on_pairs(*mumford_pairs(D1, D2), n, exponent)


def weil_pairing(D1: Any, D2: Any, n: int) -> Any:
    """The Weil pairing of two n-torsion elements of Sage's Jacobian.

    EXAMPLES::

        sage: from sage_pairings.reference.jacobian import weil_pairing
        sage: x = polygen(GF(11)); J = HyperellipticCurve(x^5 - 1).jacobian()(GF(11))
        sage: D1, D2 = J([x - 1, 0 * x]), J([(x - 1) * (x - 3), 0 * x])
        sage: weil_pairing(D1, D2, 2), weil_pairing(D1, D1, 2)
        (10, 1)
    """
    return weil_on_pairs(*mumford_pairs(D1, D2), n)
