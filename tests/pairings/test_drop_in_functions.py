"""The functions on Sage's points, against Sage's own methods."""

import warnings
from itertools import product

import pytest
from toy_curves import dense_field, field, random_curve, rng, slow

import sage_pairings as sp
from sage_pairings._sage import (
    GF,
    QQ,
    ZZ,
    EllipticCurve,
    HyperellipticCurve,
    PolynomialRing,
    elliptic_curve,
    pari,
)
from sage_pairings.curves.errors import DegenerateCurveError
from sage_pairings.pairings.sage_points import kernel_case
from sage_pairings.pairings.weil import WeilByTate
from sage_pairings.reference import jacobian, miller

EXACT = ["miller-fraction", "le-liu", "blake-murty-xu", "blake-murty-xu-radix4"]
TATE = [None, "pari", "sage", "miller", *EXACT]
WEIL = [None, "miller", "optimised-weil", *EXACT]
CONDITIONAL = ["bkls", "bkls-affine", "le-liu-even", "miller-projective", "lin-zhao-zhang-wang"]
CONDITIONAL += ["scott-3", "scott-4"]

K = field(59, [1, 0, 1], "i")
i = K.gen()
T = EllipticCurve(K, [1, 0])
P, Q = EllipticCurve(GF(59), [1, 0])(25, 30), T(-25, 30 * i)


def sages_tate(A, B, n):
    F = A.curve().base_ring()
    return F(pari(A.curve()).elltatepairing(A, B, n)) ** ((F.order() - 1) // n)


def check_tate(A, B, n):
    """Returns the conditional algorithms that applied."""
    expected, applied = sages_tate(A, B, n), set()
    for algorithm in TATE + CONDITIONAL:
        try:
            value = sp.tate_pairing(A, B, n, algorithm=algorithm)
        except ValueError as error:
            assert algorithm in CONDITIONAL and "choose from" in str(error)
        else:
            assert value == expected and value.parent() is expected.parent(), (A, B, n, algorithm)
            applied.add(algorithm)
    return applied


def check_weil(A, B, n):
    expected = A.weil_pairing(B, ZZ(n))
    for algorithm in WEIL:
        assert sp.weil_pairing(A, B, n, algorithm=algorithm) == expected, (A, B, n, algorithm)


@pytest.mark.parametrize(
    "p, m, invariants, n",
    [
        (19, 2, [1, 0], 5),
        (7, 1, [0, 2], 3),
        (5, 1, [-1, 0], 2),
        (7, 2, [1, 0], 4),
        (2, 4, [0, 0, 1, 0, 0], 3),
        (2, 6, [1, 0, 0, 0, 1], 7),
        (3, 2, [1, 0], 4),
        (13, 1, [2, 12, 0, 1, 0], 4),
        slow(5, 2, [0, 1], 6),
        slow(3, 6, [-1, 1], 7),
        slow(2, 4, [0, 0, 1, 1, 0], 5),
    ],
)
def test_every_pair_of_torsion_points(p, m, invariants, n):
    E = EllipticCurve(GF((p, m), "a"), invariants)
    torsion = [A for A in E if not n * A]
    assert len(torsion) > 1
    for A, B in product(torsion, repeat=2):
        check_tate(A, B, n)
        check_weil(A, B, n)


def torsion_point(E, order, n):
    A = order.prime_to_m_part(n) * E.random_point()
    while n * A:
        A = ZZ(A.order() // A.order().gcd(n)) * A
    return A


FIELDS = [(2, 6), (2, 12), (2, 20), (3, 4), (3, 6), (5, 3), (7, 6), (13, 4), (61, 1), (31, 2)]


@pytest.mark.parametrize("p, m", FIELDS)
def test_random_curves(p, m):
    F, done = dense_field(p, m), 0
    while done < 6:
        shape = "long" if p <= 3 else rng().choice(["long", "short", "j=0", "j=1728"])
        subfield = F.prime_subfield() if done % 2 else F
        E = EllipticCurve(F, [F(a) for a in random_curve(subfield, shape).a_invariants()])
        order = ZZ(pari(E).ellcard())
        n = order.gcd(F.order() - 1)
        if n > 1:
            A, B = (torsion_point(E, order, n) for _ in range(2))
            check_tate(A, E.random_point(), n)
            check_tate(A, B, n)
            check_weil(A, B, n)
            done += 1


@pytest.mark.parametrize(
    "p, invariants, r, expected",
    [
        (103, [0, 5], 97, {"bkls", "bkls-affine", "le-liu-even", "lin-zhao-zhang-wang"}),
        (59, [1, 0], 5, {"bkls", "miller-projective"}),
    ],
)
def test_the_algorithms_for_a_trace_zero_point(p, invariants, r, expected):
    C = sp.PairingCurve(EllipticCurve(GF(p), invariants), r)
    A, B = C.lift(C.G1().gen(), C.G2().gen())
    assert check_tate(A, B, r) >= expected
    assert "bkls" not in check_tate(A, A + B, r)
    check_tate(B, A, r)


@pytest.mark.parametrize(
    "name",
    ["scott-nss-512", "scott-nss-512-quartic", "ss2-239", "le-liu-k9", "le-liu-k12", "freeman-k10"],
)
def test_named_curves(name):
    C = sp.named_curve(name)
    X, Y = C.G1().random_element(), C.G2().random_element()
    A, B, r = *C.lift(X, Y), C.subgroup_order()
    assert sp.tate_pairing(A, B, r) == C.tate_pairing(X, Y).field_element()
    assert sp.weil_pairing(A, B, r) == C.weil_pairing(X, Y).field_element() == A.weil_pairing(B, r)
    assert "scott" not in name or "scott-3" in check_tate(A, B, r)


@pytest.mark.parametrize("p", [11, 13, 59, 61])
def test_weil_for_a_point_of_the_twist(p):
    F, done = dense_field(p, 2), 0
    while done < 8:
        E = random_curve(GF(p), "short")
        over_F, n = E.change_ring(F), ZZ(pari(E).ellcard()).gcd(2 * p + 2)
        trace_zero = [
            B for x in range(p) for B in over_F.lift_x(F(x), all=True) if B[1] ** p == -B[1]
        ]
        A = torsion_point(E, ZZ(pari(E).ellcard()), n)
        for B in trace_zero if n > 2 and A else []:
            if n * B:
                with pytest.raises(ValueError, match="Q must be"):
                    sp.weil_pairing(A, B, n)
            else:
                assert sp.weil_pairing(A, B, n) == over_F(A).weil_pairing(B, n)
                done += over_F(A).weil_pairing(B, n) != 1


def check_weil_by_tate(A, G, r):
    """Every kind of second point, for generators A and G of the two groups."""
    E = G.curve()
    A, order = E(A), ZZ(pari(E).ellcard())
    for B in (G, 2 * A + 3 * G, -A):
        assert sp.weil_pairing(A, B, r) == A.weil_pairing(B, r)
    others = [E.random_point()]
    for prime, _ in order.factor(limit=1000):
        others += [order.prime_to_m_part(prime) * E.random_point() for _ in range(2)]
    for B in others:
        if r * B:
            with pytest.raises(ValueError, match=f"Q must be {r}-torsion"):
                sp.weil_pairing(A, G + B, r)
            with pytest.raises(ValueError, match=f"P must be {r}-torsion"):
                sp.weil_pairing(A + B, G, r)


@pytest.mark.parametrize("k", [3, 4, 5, 6, 8, 10, 12])
def test_weil_as_a_power_of_tate(k):
    served = 0
    while served < 4:
        F = GF(pari.prime(rng().randrange(10, 200)))
        E = random_curve(F, rng().choice(["long", "short"]))
        r = ZZ(pari(E).ellcard()).factor()[-1][0]
        if r**2 <= 16 * F.order() or r == F.order() or GF(r)(F.order()).multiplicative_order() != k:
            continue
        try:
            C = sp.PairingCurve(E, r)
        except DegenerateCurveError:
            continue
        A, G = C.lift(C.G1().gen(), C.G2().gen())
        check_weil_by_tate(A, G, r)
        served += WeilByTate.on(kernel_case(A, G, int(r)).setting) is not None


@pytest.mark.parametrize("p, m", [(2, 5), (3, 3), (23, 1), (7, 2)])
def test_miller_functions(p, m):
    E = random_curve(dense_field(p, m))
    points = list(E)
    for _ in range(60):
        A, B, n = rng().choice(points), rng().choice(points[1:]), rng().randrange(-40, 40) or 1
        try:
            expected = miller.miller_function(A, B, n)
        except ZeroDivisionError:
            expected = None
        for algorithm in EXACT:
            if expected is None:
                with pytest.raises(ZeroDivisionError, match="pole"):
                    sp.miller_function(A, B, n, algorithm=algorithm)
            else:
                assert sp.miller_function(A, B, n, algorithm=algorithm) == expected, (A, B, n)
    assert sp.miller_function(P, Q, 13) == T(P)._miller_(Q, ZZ(13))
    assert sp.miller_function(P, Q, -13) == T(P)._miller_(Q, ZZ(-13))


@pytest.mark.parametrize("p, m", [(2, 3), (2, 4), (3, 3), (5, 2), (43, 1), (103, 1)])
def test_ate_pairings(p, m):
    F, done = dense_field(p, m), 0
    while done < 5:
        E = random_curve(F)
        r = ZZ(pari(E).ellcard()).factor()[-1][0] if pari(E).ellcard() > 1 else p
        try:
            C = sp.PairingCurve(E, r)
        except ValueError:
            continue
        k, t, q = C.embedding_degree(), C.trace(), F.order()
        if not 1 < k <= 12:
            continue
        A, B = C.lift(C.G1().gen(), C.G2().gen())
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            value = sp.ate_pairing(A, B, r, k, t, q)
            assert value == sp.ate_pairing(A, B, r, k) == sp.ate_pairing(A, B, r, q=q)
        assert value == miller.miller_function(B, A, t - 1) ** ((q**k - 1) // r)
        assert (value == 1) == any("degenerate" in str(w.message) for w in caught)
        done += 1


def test_ate_is_sages_on_large_curves():
    for name in ("bn254", "freeman-k10"):
        C = sp.named_curve(name)
        A, B, r = *C.lift(C.G1().gen(), C.G2().gen()), C.subgroup_order()
        assert sp.ate_pairing(A, B, r) == A.ate_pairing(B, r, C.embedding_degree(), C.trace())


def test_ate_on_dependent_points_is_bilinear():
    A = EllipticCurve(GF(11), [1, 7])(1, 3)
    z = sp.ate_pairing(A, A, 5)
    assert z != 1
    for a, b in product(range(5), repeat=2):
        assert sp.ate_pairing(a * A, b * A, 5, 1) == z ** (a * b)


def test_the_identity_pairs_to_one():
    for function in (sp.tate_pairing, sp.weil_pairing, sp.ate_pairing):
        for pair in ((0 * P, Q), (P, 0 * Q), (0 * P, 0 * Q)):
            assert function(*pair, 5) == 1 and function(*pair, 5).parent() is K


def test_a_product_that_cancels():
    for function in (sp.tate_pairing, sp.weil_pairing):
        assert function(P, Q, 5) * function(-P, Q, 5) == 1


def test_k_and_q():
    z = 42 + 40 * i
    for options in ({}, {"k": 2}, {"q": 59}, {"k": ZZ(2), "q": ZZ(59)}, {"k": 1}, {"q": 59**2}):
        assert sp.tate_pairing(P, Q, ZZ(5), **options) == z
    assert sp.tate_pairing(P, Q, 5, 4, 59) == T(P).tate_pairing(Q, ZZ(5), 4, 59) == z**2
    assert sp.tate_pairing(P, Q, 60) == sages_tate(T(P), Q, 60)
    assert sp.tate_pairing(P, P, 5, 2) == 1
    assert sp.tate_pairing(0 * P, Q, 1) == 1


def test_a_wrong_trace_and_a_degenerate_ate_pairing():
    with pytest.raises(ValueError, match="is 0, not 8"):
        sp.ate_pairing(P, Q, 5, 2, 8)
    with pytest.warns(UserWarning, match="degenerate"):
        assert sp.ate_pairing(P, Q, 5, 2, 0) == 1


def quotient_tower(F, *moduli):
    for j, modulus in enumerate(moduli):
        ring = PolynomialRing(F, f"X{j}")
        F = ring.quotient(ring(modulus(F)), f"g{j}")
    return F


def test_a_quotient_ring():
    L = quotient_tower(GF(59), lambda F: [1, 0, 1])
    B = EllipticCurve([L(1), L(0)])(-25, 30 * L.gen())
    assert sp.weil_pairing(P, B, 5) == L([46, 56]) and sp.tate_pairing(P, B, 5) == L([42, 40])
    assert sp.tate_pairing(P, B, 5).parent() is L
    assert sp.miller_function(P, B, 7) == L(sp.miller_function(P, Q, 7).polynomial().list())


def test_a_tower_of_quotient_rings():
    C = sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97)
    assert C.tower()[0] == [[1], [0]]
    moduli = (
        lambda F: [1, 0, 1],
        lambda F: [F(C.tower()[1][0]), 0, 0, 1],
        lambda F: [-F.gen(), 0, 1],
    )
    L = quotient_tower(GF(103), *moduli)
    M, F = L.base_ring(), L.base_ring().base_ring()

    def convert(c):
        return L([M([F(c[j : j + 2]) for j in (h, h + 2, h + 4)]) for h in (0, 6)])

    X, Y = C.G1().gen(), C.G2().gen()
    x, y = (L(M(F(c))) for c in Y.coordinates())
    omega = L.gen() if C.twist()["omega"] == "D" else 1 / L.gen()
    B = EllipticCurve([L(0), L(5)]).point([x * omega**2, y * omega**3, L(1)], check=False)
    assert sp.tate_pairing(X.point(), B, 97) == convert(C.tate_pairing(X, Y).coordinates())
    assert sp.weil_pairing(X.point(), B, 97) == convert(C.weil_pairing(X, Y).coordinates())
    assert sp.ate_pairing(X.point(), B, 97) == convert(C.pairing(X, Y, "ate").coordinates())


def test_a_prime_beyond_the_kernels():
    F = GF(2**4253 - 1, proof=False)
    E = elliptic_curve(F, [-1, 0])
    A, B = E(1, 0), E(0, 0)
    assert sp.weil_pairing(A, B, 2) == sp.tate_pairing(A, B, 2) == -1


def test_a_degree_above_64():
    F = dense_field(5, 66)
    E = EllipticCurve(F, [0, 1])
    A, B = EllipticCurve(GF(5), [0, 1])(2, 2), E.random_point()
    assert sp.tate_pairing(A, B, 6) == sages_tate(E(2, 2), B, 6)


def test_jacobian_elements():
    C = sp.supersingular_curve(dense_field(2, 5), 1, genus=2)
    X, Y, n = C.G1().gen(), C.G1().hash_to(b""), C.order()
    A, B = C.lift(X, Y)
    assert sp.tate_pairing(A, B, n) == C.tate_pairing(X, Y).field_element()
    assert sp.weil_pairing(A, B, n) == jacobian.weil_pairing(A, B, n)
    with pytest.raises(ValueError, match="choose from miller"):
        sp.tate_pairing(A, B, n, algorithm="le-liu")
    with pytest.raises(TypeError, match="point of an elliptic curve"):
        sp.tate_pairing(A, Q, n)


def test_a_model_of_degree_6_is_refused():
    x = PolynomialRing(GF(7), "x").gen()
    D = HyperellipticCurve(x**6 + x + 1).jacobian()(GF(7))(0)
    with pytest.raises(ValueError, match="odd-degree"):
        sp.weil_pairing(D, D, 2)


RATIONAL = EllipticCurve(QQ, [-1, 0])(0, 0)


@pytest.mark.parametrize(
    "call, kind, reason",
    [
        (lambda: sp.tate_pairing(P, Q, 3), ValueError, "P must be 3-torsion"),
        (lambda: sp.tate_pairing(P, 0 * Q, 3), ValueError, "P must be 3-torsion"),
        (lambda: sp.weil_pairing(P, T(0, 0), 5), ValueError, "Q must be 5-torsion"),
        (lambda: sp.weil_pairing(P, T(0, 0), 5, algorithm="le-liu"), ValueError, "Q must be"),
        (lambda: sp.weil_pairing(P, Q, 1), ValueError, "P must be 1-torsion"),
        (lambda: sp.tate_pairing(P, Q, 0), ValueError, "at least 1"),
        (lambda: sp.tate_pairing(P, Q, 5.0), TypeError, "integer"),
        (lambda: sp.tate_pairing(P, P, 5), ValueError, "must divide"),
        (lambda: sp.tate_pairing(P, Q, 5, 3), ValueError, "does not divide"),
        (lambda: sp.tate_pairing(P, Q, 5, 2, 61), ValueError, "subfield"),
        (lambda: sp.tate_pairing(P, Q, 5, algorithm="squared-tate"), ValueError, "choose from"),
        (lambda: sp.tate_pairing(P, Q, 5, algorithm="scott-3"), ValueError, "needs.*choose from"),
        (lambda: sp.tate_pairing(P, Q, 5, algorithm=3), TypeError, "string"),
        (lambda: sp.weil_pairing(P, Q, 5, algorithm="bkls"), ValueError, "choose from"),
        (lambda: sp.tate_pairing(P, (1, 2), 5), TypeError, "Q must be a point"),
        (lambda: sp.tate_pairing(RATIONAL, RATIONAL, 2), ValueError, "finite field"),
        (lambda: sp.tate_pairing(P, EllipticCurve(K, [2, 0])(0, 0), 5), ValueError, "one curve"),
        (lambda: sp.weil_pairing(P, EllipticCurve(GF(7), [1, 0])(0), 5), ValueError, "embedding"),
        (lambda: sp.ate_pairing(Q, P, 5, 2), ValueError, "P must be defined over"),
        (lambda: sp.ate_pairing(P, T(P) + Q, 5), ValueError, "kernel of Frobenius"),
        (lambda: sp.miller_function(P, Q, 0), ValueError, "nonzero"),
        (lambda: sp.miller_function(P, 0 * Q, 3), ValueError, "nonzero"),
    ],
)
def test_bad_input(call, kind, reason):
    with pytest.raises(kind, match=reason):
        call()
