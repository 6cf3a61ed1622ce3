"""The divisor identities behind the eta pairings, in Sage's Jacobians and function fields."""

import pytest

from sage_pairings._sage import GF, EllipticCurve, HyperellipticCurve
from sage_pairings.reference import supersingular as ss
from sage_pairings.reference.cantor import Jacobian
from sage_pairings.reference.divisors import Divisors
from sage_pairings.reference.eta_theorem import check_eta_theorem
from sage_pairings.reference.genus2 import octuple


def family_curve(F, genus, b):
    return HyperellipticCurve(*ss.curve_polynomials(F, genus, b))


@pytest.mark.parametrize("n", [1, 2, 7, -5])
def test_the_divisor_of_a_miller_function(n):
    F = GF(9, "z")
    x = F["x"].gen()
    curve = HyperellipticCurve(x**5 + F.gen() * x + 1, x)
    J, X = Jacobian.of_curve(curve), Divisors(curve)
    u, v = J.add(J.point(*J.random_point()), J.point(*J.random_point()))
    D = curve.jacobian()(F)([x.parent()(a.list()) for a in (u, v)])
    start = D if n > 0 else -D
    assert X.miller_function(D, n).divisor() == abs(n) * X.divisor(start) - X.divisor(n * D)


def test_points_and_values_on_an_elliptic_curve():
    E = EllipticCurve(GF(49, "z"), [1, 0])
    X, (P, Q) = Divisors(E), E.gens()
    f = X.miller_function(P, 8)
    assert f.divisor() == 8 * X.divisor(P)
    assert X.divisor(E(0)) == 0
    assert X.evaluate(f, X.divisor(2 * Q) - X.divisor(Q)) ** 6 == P.tate_pairing(Q, 8, 2)
    x, y = X.coordinates()
    g, h = (y - x) / (y - 3), (x**2 - E.base_ring().gen()) / (x**2 - 3)
    assert max(place.degree() for place in h.divisor().support()) > 1
    assert X.evaluate(g, h.divisor()) == X.evaluate(h, g.divisor())
    with pytest.raises(ValueError, match="not a point of this curve"):
        X.divisor(EllipticCurve(GF(7), [1, 0])(0, 0))
    with pytest.raises(TypeError, match="elliptic or hyperelliptic"):
        Divisors(GF(7))


@pytest.mark.parametrize("d", [0, 1])
def test_octupling(d):
    F = GF(2**5, "z")
    curve, x = family_curve(F, 2, d), F["x"].gen()
    J, group = Jacobian.of_curve(curve), curve.jacobian()(F)
    P, Q = (J.point(*J.random_point()) for _ in range(2))
    irreducible = next(
        (u, v)
        for u, v in iter(lambda: J.multiple(J.add(P, Q), F.random_element().to_integer()), None)
        if u.degree() == 2 and not u.roots()
    )
    for pair in (J.zero, P, J.add(P, P), J.add(P, Q), irreducible):
        u, v = (x.parent()(a.list()) for a in pair)
        assert group(list(octuple(u, v))) == 8 * group([u, v])
        assert ss.group_order(2, 2, 5, d) * group([u, v]) == group(0)


@pytest.mark.parametrize("d", [0, 1])
def test_the_divisor_of_f_8(d):
    curve = family_curve(GF(2**7, "z"), 2, d)
    X, J = Divisors(curve), Jacobian.of_curve(curve)
    (x, y), (a, b) = X.coordinates(), J.random_point()
    b4 = x**3 + (a**8 + a**4) * x**2 + a**4 * x + b**4
    b8 = (a**32 + 1) * x**2 + (a**32 + a**16) * x + b**16 + a**16 + a**48 + 1
    f8 = ((y + b4) / (x**2 + x + a**16 + a**8)) ** 2 * (y + b8) / (x + a**64 + 1)
    image = J.point(a**64 + 1, b**64 + a**128 + 1)
    assert f8.divisor() == 8 * X.divisor(J.point(a, b)) - X.divisor(image)


@pytest.mark.parametrize(("p", "m", "d"), [(3, 5, 1), (3, 5, -1), (7, 3, 3)])
def test_the_divisor_of_g_v(p, m, d):
    curve = family_curve(GF(p**m, "z"), (p - 1) // 2, d)
    X, J = Divisors(curve), Jacobian.of_curve(curve)
    (x, y), (a, b) = X.coordinates(), J.random_point()
    g = b**p * y - (a**p - x + d) ** ((p + 1) // 2)
    V, opposite = J.point(a, b), J.point(a ** (p * p) + 2 * d, b ** (p * p))
    assert g.divisor() == p * X.divisor(V) + X.divisor(opposite)
    assert J.multiple(V, -p) == opposite


@pytest.mark.parametrize(
    ("p", "genus", "m", "b", "distort"),
    [
        (2, 1, 5, 1, ss.distort_char2),
        (2, 2, 5, 1, ss.distort_genus2),
        (3, 1, 5, -1, ss.distort_duursma_lee),
        (7, 3, 1, 4, ss.distort_duursma_lee),
    ],
)
def test_distortion_maps_keep_the_order_and_leave_the_base_field(p, genus, m, b, distort):
    K = GF(p ** (m * ss.embedding_degree(p, genus)))
    curve, tower = family_curve(K, genus, b), ss.tower_generators(K, genus, b)
    P = Jacobian(*ss.curve_polynomials(K.subfield(m), genus, b)).random_point()
    x, y = distort(*map(K, P), *tower)
    group = curve.jacobian()(K)
    assert x ** (p**m) != x
    assert ss.group_order(p, genus, m, b) * group(curve(x, y)) == group(0)


def test_theorem_1_in_characteristic_2():
    K = GF(2**20)
    E, tower = EllipticCurve(K.subfield(5), [0, 0, 1, 1, 0]), ss.tower_generators(K, 1, 0)

    def psi(x, y):
        return ss.distort_char2(x, y, *tower)

    def gamma(x, y):
        return x + 1, y + x

    def failures(*arguments):
        report = check_eta_theorem(E, *arguments)
        assert not report and report.exponent is None
        return [text[:2] for text, holds in report.conditions.items() if not holds]

    N, T = E.order(), 32 - E.order()
    assert check_eta_theorem(E, T, gamma, psi).exponent == -32 % N
    assert check_eta_theorem(E, 32, gamma, psi, 32**2 + 1).exponent == pow(64, -1, 32**2 + 1)
    assert failures(T, lambda x, y: (x, y + 1), psi) == ["1.", "2."]
    assert failures(-T, gamma, psi) == ["1.", "4."]
    assert "ps" in failures(T, gamma, lambda x, y: (x + tower[0], y + tower[1]))


def test_theorem_1_in_genus_2():
    K, q = GF(2**60), 2**5
    curve, tower = family_curve(K.subfield(5), 2, 0), ss.tower_generators(K, 2, 0)
    N, eh = ss.group_order(2, 2, 5, 0), ss.sign(2, 2, 5, 0) * 8
    report = check_eta_theorem(
        curve,
        -eh * q - 1,
        lambda x, y: (x + 1, y + x**2 + 1),
        lambda x, y: ss.distort_genus2(x, y, *tower),
        order=N,
        q=q**3,
    )
    assert report.exponent == -(q**3) * (q + 1 - eh) % N
