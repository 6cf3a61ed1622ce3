"""The supersingular families, in every residue class of m."""

from itertools import product

import pytest
from toy_curves import (
    check_algorithms,
    check_bytes,
    check_pairings,
    dense_field,
    field,
    slow,
    sparse_field,
)

import sage_pairings as sp
from sage_pairings._sage import GF, HyperellipticCurve, PolynomialRing, pari
from sage_pairings.reference import jacobian


def random_pair(C):
    return C.G1().random_element(), C.G2().random_element()


ELLIPTIC = [(2, m, b) for m in (3, 5, 7, 9, 11, 13, 15, 17) for b in (0, 1)]
ELLIPTIC += [(3, m, b) for m in (5, 7, 11, 13, 17, 19, 23, 25) for b in (1, -1)]


@pytest.mark.parametrize("p, m, b", ELLIPTIC)
def test_every_residue_class(p, m, b):
    C = sp.supersingular_curve(dense_field(p, m), b, genus=1)
    assert C.order() == pari(C.curve()).ellcard()
    P, Q = random_pair(C)
    check_pairings(C, P, Q)
    A, B = C.lift(P, Q)
    assert C.weil_pairing(P, Q).field_element() == A.weil_pairing(B, C.order())
    for X, Y in ((P, P), (P, -P), (0 * P, Q), (P, 0 * Q)):
        check_algorithms(C, X, Y)


@pytest.mark.parametrize("make", [sparse_field, dense_field])
@pytest.mark.parametrize(
    "p, m",
    [(2, 63), (2, 65), (2, 127), (2, 129), (3, 61), (3, 65)]
    + [slow(2, m) for m in (191, 193, 255, 257)]
    + [slow(3, m) for m in (127, 131)],
)
def test_either_side_of_a_word(p, m, make):
    C = sp.supersingular_curve(make(p, m), 1)
    check_pairings(C, *random_pair(C))


@pytest.mark.parametrize("p, m", [(2, 191), (2, 257), (2, 385), (3, 131), (3, 193), (3, 257)])
def test_the_loops_agree_over_more_words(p, m):
    C = sp.supersingular_curve(sparse_field(p, m), 1)
    P, Q = random_pair(C)
    z = C.pairing(P, Q, "bkls")
    assert z != 1 and C.pairing(P, 3 * Q) == z ** (3 * C.tate_exponent())
    assert C.pairing(P, Q, "eta") == z ** C.tate_exponent("eta")


@pytest.mark.slow
def test_near_the_largest_degree():
    C = sp.supersingular_curve(field(2, {4095: 1, 616: 1, 0: 1}), 1)
    P, Q = random_pair(C)
    assert C.pairing(P, 5 * Q) == C.pairing(P, Q, "eta-t-to-tate") ** (5 * C.tate_exponent()) != 1


def divisor_shapes(C):
    """A point, a repeated point, two points, two with one shared, and an irreducible u."""
    G, x = C.G1(), PolynomialRing(C.base_field(), "x")
    while True:
        A, B = G.random_element(degenerate=True), G.random_element(degenerate=True)
        if A.coordinates()[0] != B.coordinates()[0]:
            break
    while True:
        D = G.random_element()
        u = x(D.coordinates()[0])
        if u.degree() > 1 and u.is_irreducible():
            return [A, 2 * A, A + B, A - B, D]


GENUS_2 = list(product((5, 7, 11, 13, 17, 19, 23, 25), (0, 1)))


@pytest.mark.parametrize("m, d", GENUS_2)
def test_genus_2_in_every_residue_class(m, d):
    C = sp.supersingular_curve(dense_field(2, m), d, genus=2)
    shapes = A, _, S, T, D = divisor_shapes(C)
    values = {(P, Q): check_algorithms(C, P, Q) for P, Q in product([*shapes, 0 * A], repeat=2)}
    for Q in shapes:
        assert values[0 * A, Q] == values[Q, 0 * A] == 1
        assert values[S, Q] * values[T, Q] == values[2 * A, Q] == values[A, Q] ** 2
        assert values[Q, S] * values[Q, T] == values[Q, 2 * A] == values[Q, A] ** 2
    check_pairings(C, D, S)
    check_bytes(*shapes, 0 * A)


@pytest.mark.slow
@pytest.mark.parametrize("m, d", GENUS_2)
def test_every_genus_2_shape_against_the_reference(m, d):
    C = sp.supersingular_curve(sparse_field(2, m), d, genus=2)
    for P, Q in product(divisor_shapes(C), repeat=2):
        check_pairings(C, P, Q)


@pytest.mark.parametrize(
    "p, m, d, genus", [(2, 5, 0, 2), (2, 7, 1, 2), (2, 13, 1, 2), (7, 1, 1, 3)]
)
def test_the_jacobian_group_law_is_sages(p, m, d, genus):
    C = sp.supersingular_curve(dense_field(p, m), d, genus)
    shapes = [*divisor_shapes(C), C.G1().zero()]
    for P, Q in product(shapes, repeat=2):
        assert C.G1()(P.point() + Q.point()) == P + Q
    for P in shapes:
        assert C.G1()(-P.point()) == -P and C.G1()(75 * P.point()) == 75 * P
        assert not P.multiply(C.order() - 1, "double-and-add") + P


@pytest.mark.parametrize(
    "p, m, d",
    [(7, 1, 1), (7, 1, 2), (7, 3, 1), (7, 3, 3), (11, 1, 1), slow(7, 5, 5), slow(11, 3, 2)],
)
def test_duursma_lee(p, m, d):
    C = sp.supersingular_curve(dense_field(p, m), d)
    assert (C.genus(), C.embedding_degree()) == (p // 2, 2 * p)
    A, B = (C.G1().random_element(degenerate=True) for _ in range(2))
    D, E = random_pair(C)
    for P, Q in product((A, B, 2 * A, D, 0 * A), repeat=2) if m == 1 else [(A, D), (D, B)]:
        check_algorithms(C, P, Q)
    check_pairings(C, A, B)
    check_pairings(C, D, E)
    assert C.pairing(3 * D, 2 * E) == C.pairing(D, E) ** 6
    check_bytes(A, 2 * A, A + B, D, 0 * A, C.pairing(D, E))


@pytest.mark.parametrize("p, m, d, genus", [(2, 5, 0, 2), (2, 7, 1, 2), (7, 1, 1, 3), (7, 3, 3, 3)])
def test_the_weil_pairing_on_jacobians(p, m, d, genus):
    C = sp.supersingular_curve(dense_field(p, m), d, genus)
    P, Q = random_pair(C)
    A, B = C.lift(P, Q)
    assert C.weil_pairing(P, Q).field_element() == jacobian.weil_pairing(A, B, C.order()) != 1
    assert C.pairing(A, B) == C.pairing(P, Q)


@pytest.mark.parametrize(
    "p, m, b, genus, r", [(2, 11, 0, 1, 397), (3, 5, 1, 1, 31), (2, 7, 0, 2, 13)]
)
def test_a_subgroup(p, m, b, genus, r):
    C = sp.supersingular_curve(dense_field(p, m), b, genus, r)
    P, Q = C.G1().gen(), C.G1().hash_to(b"")
    assert P.order() == r and C.pairing(P, Q).order() == r
    check_pairings(C, P, Q)


@pytest.mark.parametrize("m, b", [*product((5, 7, 11, 13), (0, 1))])
def test_rubin_silverberg(m, b):
    F = dense_field(2, m)
    C = sp.rubin_silverberg_curve(F, b)
    assert C.subgroup_order() == sp.supersingular_curve(F, 1 - b, genus=2).order()
    P, Q = random_pair(C)
    check_pairings(C, P, Q)
    conjugates = [C.curve()([c**2 ** (m * i) for c in P.point()]) for i in range(3)]
    assert not sum(conjugates)
    check_bytes(0 * P, *(C.G1().random_element() for _ in range(30)))
    assert len(P.to_bytes()) == 1 + 2 * ((m + 7) // 8)
    assert sp.from_definition(C.definition()) == C


def test_every_point_of_the_smallest_trace_zero_group_compresses():
    G = sp.rubin_silverberg_curve(dense_field(2, 5), 0).G1()
    check_bytes(*(n * G.gen() for n in range(G.order())))


@pytest.mark.parametrize(
    "size, b, options, reason",
    [
        (2**8, 1, {}, "prime to"),
        (2, 1, {}, "between 3"),
        (2**9, 1, {"genus": 2}, "prime to 6"),
        (2**7, 2, {}, "0 or 1"),
        (2**7, 1, {"genus": 3}, "genus"),
        (2**7, 1, {"r": 7}, "does not divide"),
        (3**9, 1, {}, "prime to 6"),
        (3**5, 0, {}, "b "),
        (3**5, 1, {"genus": 2}, "genus"),
        (5**3, 1, {}, "mod 4"),
        (7**2, 1, {}, "prime to 14"),
        (7**3, 7, {}, "b "),
        (7**3, 1, {"genus": 1}, "genus"),
        (7, 3, {}, "no affine point"),
        (263, 1, {}, "2 p m"),
    ],
)
def test_inadmissible_parameters(size, b, options, reason):
    with pytest.raises(ValueError, match=reason):
        sp.supersingular_curve(GF(size, "a"), b, **options)


def test_arguments_of_other_types():
    F = GF(3**5, "a")
    assert sp.supersingular_curve(F, F(-1)) == sp.supersingular_curve(F, -1)
    with pytest.raises(ValueError, match="prime field"):
        sp.supersingular_curve(F, F.gen())
    with pytest.raises(TypeError, match="finite field"):
        sp.supersingular_curve(243, 1)
    with pytest.raises(ValueError, match="GF\\(2\\^m\\)"):
        sp.rubin_silverberg_curve(F, 1)


def test_bad_divisors():
    F = dense_field(2, 7)
    C, other = (sp.supersingular_curve(F, d, genus=2) for d in (0, 1))
    G, x = C.G1(), PolynomialRing(F, "x").gen()
    u, v = map(x.parent(), G.gen().coordinates())
    assert G([u, v]) == G.gen() and G([x**0, 0 * x]) == G.zero()
    for pair in ([u, v + F.gen()], [F.gen() * u, v], [u * x, v], [u, v + u], [0 * x, 0 * x]):
        with pytest.raises(ValueError, match="Mumford pair"):
            G(pair)
    with pytest.raises(ValueError, match="another curve"):
        G(other.G1().gen().point())
    with pytest.raises(TypeError, match="another curve"):
        C.pairing(G.gen(), other.G1().gen())
    with pytest.raises(TypeError, match="supersingular_curve"):
        sp.PairingCurve(HyperellipticCurve(x**5 + x**3, 1), 13)
    with pytest.raises(ValueError, match="whole Jacobian"):
        sp.supersingular_curve(F, 0, 2, 13).G1().random_element(degenerate=True)
