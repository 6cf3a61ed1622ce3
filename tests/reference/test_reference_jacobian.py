"""Cantor's law and the pairings on Jacobians, against Sage's Jacobians, divisors and pairings."""

from itertools import product

import pytest

from sage_pairings._sage import GF, ZZ, EllipticCurve, HyperellipticCurve, pari
from sage_pairings.reference import jacobian
from sage_pairings.reference.cantor import Jacobian
from sage_pairings.reference.divisors import Divisors


def all_pairs(J):
    """Every reduced Mumford pair, by brute force."""
    return [
        (u, v)
        for degree in range(J.genus + 1)
        for u in (J.ring([*c, 1]) for c in product(J.field, repeat=degree))
        for v in map(J.ring, map(list, product(J.field, repeat=degree)))
        if J.norm(v) % u == 0
    ]


@pytest.mark.parametrize(
    ("size", "coefficients", "n"),
    [(49, [1, 0], 4), (13, [1, 2, 3, 1, 1], 12), (16, [0, 0, 1, 1, 0], 5), (11, [1, 7], 5)],
)
def test_genus_1_agrees_with_pari(size, coefficients, n):
    K = GF(size, "z")
    E = EllipticCurve(K, coefficients)
    J, exponent = Jacobian.of_curve(E), (size - 1) // n
    pairs = {P: J.point(*P.xy()) if P else J.zero for P in E(0).division_points(ZZ(n))}
    for (P, D1), (Q, D2) in product(pairs.items(), repeat=2):
        tate = K(pari.elltatepairing(E, P, Q, n)) ** exponent
        assert jacobian.tate_on_pairs(J, D1, D2, n, exponent) == tate
        assert jacobian.weil_on_pairs(J, D1, D2, n) == P.weil_pairing(Q, n)


# k = 1 throughout, so that supports meet all the time: not monic, h nonzero, and genus 3.
@pytest.mark.parametrize(
    ("size", "f", "h", "n"),
    [
        (5, [0, 3, 0, 0, 0, 2], [], 4),
        (7, [4, 0, 0, 1, 0, 3], [1, 1], 6),
        (4, [0, 0, 0, 1, 1, 1], [1, 1, 1], 3),
        (3, [0, 1, 0, 0, 0, 1, 0, 2], [], 2),
    ],
)
def test_against_shifted_divisors_in_sages_function_field(size, f, h, n):
    ring = GF(size, "z")["x"]
    curve = HyperellipticCurve(ring(f), ring(h))
    J, X, exponent = Jacobian.of_curve(curve), Divisors(curve), (size - 1) // n
    pairs = all_pairs(J)
    assert len(pairs) == curve.frobenius_polynomial()(1)
    torsion = [D for D in pairs if J.multiple(D, n) == J.zero]
    table = {
        (A, B): jacobian.tate_on_pairs(J, A, B, n, exponent) for A in torsion[:6] for B in pairs
    }
    assert set(table.values()) != {1}
    for A, B, C in product(torsion[:6], pairs, pairs[1:4]):
        assert table[A, J.add(B, C)] == table[A, B] * table[A, C]
    # Where the supports are disjoint, the definition applies as it stands.
    compared, full = 0, [D for D in pairs if D[0].degree() == J.genus]
    for A in torsion[1:4]:
        function = X.miller_function(A, n)
        away = [D for D in full if D[0].gcd(A[0]) == 1][:4]
        for B in away[1:]:
            value = X.evaluate(function, X.divisor(B) - X.divisor(away[0]))
            assert value**exponent == table[A, B] / table[A, away[0]]
            compared += 1
    assert compared
    weil = {(A, B): jacobian.weil_on_pairs(J, A, B, n) for A in torsion for B in torsion}
    for A, B, C in product(torsion, torsion, torsion[1:3]):
        assert weil[A, A] == weil[A, B] * weil[B, A] == weil[A, B] ** n == 1
        assert weil[A, J.add(B, C)] == weil[A, B] * weil[A, C]


def test_weil_pairing_on_two_torsion_counts_shared_points():
    x = GF(7)["x"].gen()
    J = Jacobian(3 * x * (x - 1) * (x - 2) * (x**2 + 1))
    torsion = [D for D in all_pairs(J) if not D[1]]
    for A, B in product(torsion, repeat=2):
        shared = A[0].gcd(B[0]).degree() + A[0].degree() * B[0].degree()
        assert jacobian.weil_on_pairs(J, A, B, 2) == (-1) ** shared


def test_sages_elements_over_two_fields():
    F, K = GF(7), GF(7**4)
    x = F["x"].gen()
    curve = HyperellipticCurve(x**5 + x + 3)
    small, big = Jacobian.of_curve(curve), Jacobian(x.change_ring(K) ** 5 + x + 3)

    def element(J):
        u, v = J.add(J.point(*J.random_point()), J.point(*J.random_point()))
        return curve.jacobian()(J.field)([J.field["x"](a.list()) for a in (u, v)])

    order = curve.frobenius_polynomial()(1)
    n = order.gcd(7**4 - 1)
    values = set()
    for _ in range(5):
        A, B, C = order // n * element(small), element(big), element(big)
        value = jacobian.tate_pairing(A, B, n, (7**4 - 1) // n)
        other = jacobian.tate_pairing(A, C, n, (7**4 - 1) // n)
        assert jacobian.tate_pairing(2 * A, B + C, n, (7**4 - 1) // n) == (value * other) ** 2
        assert jacobian.weil_pairing(A, 0 * B, n) == 1
        values.add(value)
        J, D1, D2 = jacobian.mumford_pairs(B, C)
        assert J.add(D1, D2) == J.pair((B + C)[0], (B + C)[1])
    assert values != {1}


def test_bad_input():
    F = GF(11)
    x = F["x"].gen()
    D = HyperellipticCurve(x**5 + 4).jacobian()(F)([x, 2 * x**0])
    other = HyperellipticCurve(x**5 + x + 4).jacobian()(F)([x, 2 * x**0])
    even = HyperellipticCurve(x**6 + x + 4).jacobian()(F)(0)
    with pytest.raises(ValueError, match="one curve"):
        jacobian.tate_pairing(D, other, 5, 2)
    with pytest.raises(ValueError, match="first divisor must be 2-torsion"):
        jacobian.tate_pairing(D, D, 2, 5)
    with pytest.raises(ValueError, match="odd-degree model"):
        jacobian.weil_pairing(even, even, 5)
