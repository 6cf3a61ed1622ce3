"""Miller's function, Tate and Weil on every pair of torsion points, against Sage and PARI."""

from itertools import product

import pytest

from sage_pairings._sage import GF, ZZ, EllipticCurve, PolynomialRing, pari
from sage_pairings.reference.divisors import Divisors
from sage_pairings.reference.miller import miller_function, tate_pairing, weil_pairing

# Field size, Weierstrass coefficients, n. Even and composite n, and long forms, are the point.
TOYS = [
    (59**2, [1, 0], 5),
    (7**2, [1, 0], 4),
    (11, [1, 7], 5),
    (13, [1, 2, 3, 1, 1], 12),
    (5**2, [0, 1], 6),
    (2**4, [0, 0, 1, 1, 0], 5),
    (2**6, [1, 0, 0, 0, 1], 7),
    (3**2, [1, 0], 4),
    (3**2, [0, 1, 0, 0, 1], 4),
]


def points_of(size, coefficients, n):
    E = EllipticCurve(GF(size, "z"), coefficients)
    generators = list(E.gens())
    torsion = list(E(0).division_points(ZZ(n)))
    assert len(torsion) > 1
    return E, torsion, generators


@pytest.mark.parametrize(("size", "coefficients", "n"), TOYS)
def test_every_pair_agrees_with_pari(size, coefficients, n):
    E, torsion, generators = points_of(size, coefficients, n)
    K, exponent = E.base_ring(), (size - 1) // n
    for P, Q in product(torsion, torsion + generators):
        assert tate_pairing(P, Q, n, exponent) == K(pari.elltatepairing(E, P, Q, n)) ** exponent
        if Q in torsion:
            assert weil_pairing(P, Q, n) == P.weil_pairing(Q, n)


@pytest.mark.parametrize(("size", "coefficients", "n"), TOYS)
def test_miller_function_is_sages_where_that_is_defined(size, coefficients, n):
    _, torsion, generators = points_of(size, coefficients, n)
    for P, Q, length in product(torsion[:5] + generators, generators, (1, -1, 2, n, -n, 11, -14)):
        try:
            expected = P._miller_(Q, ZZ(length))
        except ZeroDivisionError:
            continue
        assert miller_function(P, Q, length) == expected


def test_miller_function_where_a_line_vanishes():
    """The value is that of the rational function itself, from Sage's function field."""
    E = EllipticCurve(GF(13), [1, 2, 3, 1, 1])
    X, P = Divisors(E), max(E, key=lambda P: P.order())
    places = {Q: X.divisor(Q).numerator().support()[0] for Q in E if Q}
    for n in (2, 3, 5, 6, 7, 12, 13):
        f = X.miller_function(P, n)
        for Q, place in places.items():
            if f.valuation(place) < 0:
                with pytest.raises(ZeroDivisionError, match="pole"):
                    miller_function(P, Q, n)
            else:
                assert miller_function(P, Q, n) == f.evaluate(place)


def test_over_a_quotient_ring_tower():
    F = GF(7**2, "a", modulus=[1, 0, 1])
    ring = PolynomialRing(F, "T")
    K = ring.quotient(ring([-F.multiplicative_generator(), 0, 1]), "t")
    flat, embed = F.extension(2, "z", map=True)
    t = embed(F.multiplicative_generator()).sqrt()

    def flatten(value):
        return sum(embed(c) * t**i for i, c in enumerate(value.list()))

    lift = {flatten(K([a, b])): K([a, b]) for a, b in product(F, F)}
    E, tower = EllipticCurve(flat, [1, 0]), EllipticCurve(K, [1, 0])
    torsion = [P for P in E(0).division_points(ZZ(3)) if P]
    assert len(torsion) == 8
    for P, Q in product(torsion, torsion):
        A, B = (tower(lift[R[0]], lift[R[1]]) for R in (P, Q))
        assert flatten(weil_pairing(A, B, 3)) == P.weil_pairing(Q, 3)
        assert flatten(tate_pairing(A, B, 3, 800)) == P.tate_pairing(Q, 3, 4)


def test_bad_input():
    E = EllipticCurve(GF(11), [1, 7])
    P, other = E(1, 3), EllipticCurve(GF(11), [1, 0])(0, 0)
    for call, cause in [
        (lambda: miller_function(P, E(0), 5), "Q must be nonzero"),
        (lambda: miller_function(P, P, 0), "n must be nonzero"),
        (lambda: miller_function(P, other, 5), "one curve"),
        (lambda: tate_pairing(P, P, 2, 5), "P must be 2-torsion"),
        (lambda: tate_pairing(P, P, -5, 2), "must be positive"),
        (lambda: weil_pairing(E(0), P, 2), "Q must be 2-torsion"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
