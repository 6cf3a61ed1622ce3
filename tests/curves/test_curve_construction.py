"""``PairingCurve`` on whatever curve a user may bring."""

import pickle
import re
from collections import Counter
from itertools import product

import pytest
from toy_curves import (
    check_bytes,
    check_pairings,
    dense_field,
    random_curve,
    rng,
    slow,
    sparse_field,
    toy,
)

import sage_pairings as sp
from sage_pairings._sage import GF, QQ, ZZ, EllipticCurve, elliptic_curve, pari
from sage_pairings.curves.errors import DegenerateCurveError
from sage_pairings.pairings.ate_vectors import optimal_vector, vector_exponent
from sage_pairings.reference import miller

REFUSALS = "degenerate|different embedding degrees|no element of order r|distortion map fixes"


def check_curve(C):
    G1, G2, GT, r = C.G1(), C.G2(), C.GT(), C.subgroup_order()
    P, Q = G1.gen(), G2.gen()
    z = C.pairing(P, Q)
    assert P.order() == Q.order() == z.order() == r, C
    a, b = rng().randrange(r), rng().randrange(r)
    A, B = C.lift(a * P, b * Q)
    assert [a * C.lift(P, Q)[0], b * C.lift(P, Q)[1]] == [A, B], C
    assert (G1(A), G2(B)) == (a * P, b * Q)
    assert C.pairing(a * P, b * Q) == z ** (a * b)
    assert (z**a).field_element() == z.field_element() ** a
    check_pairings(C, a * P, b * Q)
    check_pairings(C, G1.hash_to(b""), G2.hash_to(b""))
    assert C.weil_pairing(0 * P, Q) == C.weil_pairing(P, 0 * Q) == 1
    assert C.weil_pairing(A, B).field_element() == miller.weil_pairing(A, B, r)
    for algorithm in C.algorithms():
        value = C.pairing(P, Q, algorithm)
        assert C.precompute(P, algorithm)(Q) == C.precompute(Q, algorithm)(P) == value
        assert C.pairing_product([(P, Q), (P, b * Q)], algorithm) == value ** (b + 1)
    check_bytes(a * P, b * Q, z**a, G1.zero(), G2.zero(), GT.one())
    for G in (G1, G2):
        X = G.curve().random_point()
        if C.embedding_degree() > 1 and (G is G1 or C.twist()):
            assert (X in G) == (not r * X), C
    assert pickle.loads(pickle.dumps(C)) == C


def random_pairing_curves(F, shape, count, composite=False, largest=24):
    """Those that are refused must be refused for a stated reason."""
    q = F.order()
    for _ in range(60 * count):
        E = random_curve(F, shape)
        order = ZZ(pari(E).ellcard())
        orders = [
            r
            for r in order.divisors()[1:]
            if r.is_prime() != composite and r.gcd(q) == 1 and pari.Mod(q, r).znorder() <= largest
        ]
        if not orders:
            continue
        try:
            C = sp.PairingCurve(E, rng().choice(orders))
        except ValueError as error:
            assert re.search(REFUSALS, str(error)), E
            continue
        yield C
        if not (count := count - 1):
            return


CASES = [(2, m, "long") for m in (1, 2, 3, 4, 5)] + [(3, m, "long") for m in (1, 2, 3)]
CASES += [(5, 1, "long"), (5, 2, "short"), (5, 2, "j=0"), (7, 2, "j=1728"), (5, 3, "j=0")]
CASES += [(p, 1, shape) for p in (37, 83) for shape in ("long", "short", "j=0", "j=1728")]


@pytest.mark.parametrize("count", [2, slow(12)])
@pytest.mark.parametrize("p, m, shape", CASES)
def test_random_small_curves(p, m, shape, count):
    curves = list(random_pairing_curves(dense_field(p, m), shape, count))
    assert curves
    for C in curves:
        check_curve(C)


@pytest.mark.parametrize("count", [2, slow(20)])
@pytest.mark.parametrize("p, m", [(2, 6), (3, 4), (61, 1), (179, 1), (13, 2)])
def test_composite_orders(p, m, count):
    F = dense_field(p, m)
    curves = list(random_pairing_curves(F, "short" if p > 3 else "long", count, True, 12))
    assert curves
    for C in curves:
        check_curve(C)


@pytest.mark.parametrize("count", [1, slow(8)])
@pytest.mark.parametrize("shape", ["short", "j=0", "j=1728"])
@pytest.mark.parametrize("p", [13, slow(19), slow(29), slow(61), slow(73), slow(97)])
def test_every_element_of_tiny_groups(p, shape, count):
    """Here sums pass through the identity, and coordinates are often 0 or 1."""
    for C in random_pairing_curves(GF(p), shape, count):
        r, (P, Q) = int(C.subgroup_order()), (C.G1().gen(), C.G2().gen())
        for X in (P, Q):
            total, table = 0 * X, X.precompute()
            for n in range(r + 1):
                assert n * X == table(n) == X.multiply(n, "windowed") == total, (C, n)
                total += X
            check_bytes(*X.parent())
        for algorithm in C.algorithms():
            powers = [C.GT().one(), z := C.pairing(P, Q, algorithm)]
            for n in range(2, r):
                powers.append(powers[-1] * z)
                assert z**n == powers[n] == C.pairing(n * P, Q, algorithm), (C, algorithm, n)
                assert C.pairing_product([(P, Q), (P, (n - 1) * Q)], algorithm) == powers[n]


QUICK = [(k, -7) for k in (1, 2, 3, 4, 5, 7, 8, 10)] + [(k, -3) for k in (1, 2, 3, 6, 9, 12)]
QUICK += [(k, -4) for k in (2, 4, 8)]
EVERY = [slow(*case) for case in product(range(1, 25), (-3, -4, -7)) if case not in QUICK]


@pytest.mark.parametrize("k, D", [*QUICK, *EVERY, slow(36, -3), slow(64, -4)])
def test_each_embedding_degree(k, D):
    C = sp.cocks_pinch(k, D, 18, seed=k)
    assert C.embedding_degree() == k
    check_curve(C)


@pytest.mark.parametrize(
    "F, invariants, r, k",
    [
        (GF(59), [1, 0], 15, 2),
        (GF(59), [0, 1], 5, 2),
        (GF(103), [0, 5], 97, 12),
        (GF(83), [1, 1, 1, 0, 0], 0, 0),
        (GF(2**6, "a"), [0, 0, 1, 0, 0], 9, 1),
        (GF(2**8, "a"), [0, 0, 1, 0, 0], 15, 1),
        (GF(2**7, "a"), [0, 0, 1, 0, 0], 43, 2),
        (GF(2**7, "a"), [0, 0, 1, 1, 0], 29, 4),
        (GF(3**3, "a"), [-1, 1], 0, 0),
        (GF(3**5, "a"), [1, 0], 61, 2),
        (GF(31), [0, 1], 6, 1),
        (GF(11), [1, 7], 5, 1),
    ],
)
def test_special_curves(F, invariants, r, k):
    E = EllipticCurve(F, invariants)
    C = sp.PairingCurve(E, r or ZZ(pari(E).ellcard()).factor()[-1][0])
    assert not k or C.embedding_degree() == k
    assert C.curve() == E and C.base_field() is F
    check_curve(C)


def test_a_curve_over_the_integers_modulo_a_prime():
    E = EllipticCurve(ZZ.quotient(ZZ(59)), [1, 0])
    C = sp.PairingCurve(E, 5)
    assert toy() == C and C.G1()(E(25, 30)) == C.G1()([25, 30])


def test_supersingular_with_k_3():
    F = dense_field(29, 2)
    curves = (EllipticCurve(F, [0, F.gen() + n]) for n in range(29))
    C = sp.PairingCurve(next(E for E in curves if pari(E).ellcard() == 29**2 - 29 + 1), 271)
    assert C.embedding_degree() == 3
    check_curve(C)


def test_k_2_over_a_large_binary_field_of_even_degree():
    F = sparse_field(2, 100)
    curves = (EllipticCurve(F, [0, 0, 1, F.gen() + F.gen() ** n, F.gen() ** 3]) for n in range(99))
    E = next(E for E in curves if pari(E).ellcard() == 2**100 + 1)
    check_curve(sp.PairingCurve(E, 61681))


def test_k_1_with_all_the_torsion():
    E = EllipticCurve(GF(31), [0, 11])
    C = sp.PairingCurve(E, 5)
    assert C.order() == 25 and not any("weil" in name for name in C.algorithms())
    for G in (C.G1(), C.G2()):
        assert Counter(A in G for A in E) == {True: 5, False: 20}
    check_curve(C)


def test_an_order_that_no_point_has():
    E = EllipticCurve(GF(13), [1, 0])
    assert E.abelian_group().invariants() == (2, 10)
    with pytest.raises(DegenerateCurveError, match="no element of order r"):
        sp.PairingCurve(E, 4)


def test_given_choices_are_kept():
    E = EllipticCurve(GF(103), [0, 5])
    C = sp.PairingCurve(E, 97)
    generators = [2 * C.G1().gen().point(), C.lift(C.G1().gen(), 3 * C.G2().gen())[1]]
    other = sp.PairingCurve(E, 97, 97, generators=generators)
    assert other != C and other.GT().gen().coordinates() == (C.GT().gen() ** 6).coordinates()
    for options in (
        {"twist": {"degree": 1}},
        {"twist": {"degree": 2}},
        {"ate_vector": [97]},
        {"ate_vector": [0, 6, -1]},
        {"ate_vector": [-36, 0, 1, 0]},
        {"tower": [[[c] for c in dense_field(103, 12).modulus().change_ring(ZZ).list()[:-1]]]},
    ):
        variant = sp.PairingCurve(E, 97, **options)
        assert variant != C
        check_curve(variant)


def test_a_curve_with_a_distortion_map_can_do_without():
    for C in (toy(), sp.supersingular_curve(dense_field(2, 7), 1, r=113)):
        variant = sp.PairingCurve(C.curve(), C.subgroup_order(), twist={"degree": 1})
        assert C.G2() is C.G1() and variant.G2() is not variant.G1()
        check_curve(variant)


def test_equal_curves_share_their_groups_but_not_their_names():
    E = EllipticCurve(GF(139), [1, 0])
    plain, named = sp.PairingCurve(E, 7), sp.PairingCurve(E, 7, name="mine")
    assert plain == named and hash(plain) == hash(named) and plain.G1() is named.G1()
    assert plain.name() is None and "mine" not in repr(plain)
    assert repr(named.G1()) == "G1 of mine" and named.GT().pairing_curve() is named


@pytest.mark.parametrize("k, r", [(5, 10061), (8, 10009), (12, 10009), (3, 10009)])
def test_the_ate_vector_is_the_least_of_the_shortest(k, r):
    q = int(pari(r).znprimroot() ** ((r - 1) // k)) + 12345 * r
    vector = optimal_vector(q, k, r, None)
    norm = sum(c * c for c in vector)
    box = range(-int(norm**0.5), int(norm**0.5) + 1)
    rivals = []
    for high in product(box, repeat=int(pari(k).eulerphi()) - 1):
        low = (r // 2 - sum(c * pow(q, j, r) for j, c in enumerate(high, 1))) % r - r // 2
        rival = [low, *high]
        if abs(low) <= box[-1] and vector_exponent(rival, q, k, r):
            while not rival[-1]:
                rival.pop()
            rivals += [(sum(c * c for c in rival), len(rival), tuple(rival))] * (rival[-1] < 0)
    assert min(rivals)[2] == vector


BN = EllipticCurve(GF(103), [0, 5])
LARGE = elliptic_curve(GF(2**521 - 1, proof=False), [2, 3])


@pytest.mark.parametrize(
    "arguments, options, kind, reason",
    [
        ((EllipticCurve(GF(11), [2, 7]), 7), {}, DegenerateCurveError, "degenerate"),
        ((EllipticCurve(GF(59), [0, 1]), 3), {}, DegenerateCurveError, "distortion"),
        ((EllipticCurve(GF(59), [1, 0]), 10), {}, ValueError, "different embedding degrees"),
        ((EllipticCurve(GF(5), [3, 2]), 5), {}, ValueError, "characteristic"),
        ((EllipticCurve(GF(10007), [1, 28]), 9851), {}, ValueError, "above 64"),
        ((EllipticCurve(QQ, [1, 0]), 2), {}, ValueError, "finite field"),
        ((LARGE, 7), {}, ValueError, "give order="),
        ((LARGE, 7, 2**521 + 6), {}, ValueError, "does not have"),
        (("bn254", 7), {}, TypeError, "elliptic curve"),
        ((BN, 7), {}, ValueError, "does not divide"),
        ((BN, 1), {}, ValueError, "at least 2"),
        ((BN, 97.0), {}, TypeError, "integer"),
        ((BN, 97, 194), {}, ValueError, "does not have 194"),
        ((BN, 97), {"name": 5}, TypeError, "string"),
        ((BN, 97), {"tower": [[[1], [0]]]}, ValueError, "degree 2"),
        ((BN, 97), {"tower": [[[-1]] + [[0]] * 11]}, ValueError, "reducible"),
        ((BN, 97), {"tower": [1, 2]}, TypeError, "list of steps"),
        ((BN, 97), {"twist": 6}, TypeError, "dict"),
        ((BN, 97), {"twist": {"degree": 4}}, ValueError, "does not hold G2"),
        ((BN, 97), {"twist": {"degree": 6, "omega": [0]}}, ValueError, "does not hold G2"),
        ((BN, 97), {"twist": {"degree": 6, "omega": [1]}}, ValueError, "does not hold G2"),
        ((BN, 97), {"twist": {"degree": 6, "omega": "X"}}, ValueError, "omega"),
        ((BN, 97), {"ate_vector": [1, 1]}, ValueError, "must satisfy"),
        ((BN, 97), {"ate_vector": [97**2]}, ValueError, "degenerate"),
        ((BN, 97), {"generators": [[1, 1], [1, 1]]}, ValueError, "bad generator of G1"),
        ((BN, 97), {"generators": [BN(0), BN(0)]}, ValueError, "bad generator of G1"),
        ((BN, 97), {"generators": [BN.lift_x(GF(103)(2))] * 2}, ValueError, "bad generator of G2"),
        ((BN, 97), {"generators": 3}, ValueError, "a pair"),
    ],
)
def test_refusals(arguments, options, kind, reason):
    with pytest.raises(kind, match=reason):
        sp.PairingCurve(*arguments, **options)


@pytest.mark.parametrize(
    "changes, reason",
    [
        ({"kind": "edwards"}, "unknown kind"),
        ({"p": 57}, "prime"),
        ({"modulus": [-1, 0, 1]}, "irreducible"),
        ({"a_invariants": [0] * 5}, "singular"),
        ({"a_invariants": [1, 0]}, "a1, a2"),
        ({"order": 65}, "does not have"),
        ({"large_prime": 3}, "prime factor"),
        ({"variable": "1 + 1"}, "variable"),
    ],
)
def test_bad_definitions(changes, reason):
    with pytest.raises(ValueError, match=reason):
        sp.from_definition(toy().definition() | changes)
