"""The eta pairings, for every residue class of m, against the Tate pairing and known answers."""

import json
from functools import cache
from pathlib import Path

import pytest

from sage_pairings._sage import GF, ZZ, EllipticCurve, HyperellipticCurve
from sage_pairings.reference import duursma_lee, eta, genus2
from sage_pairings.reference import supersingular as ss
from sage_pairings.reference.cantor import Jacobian
from sage_pairings.reference.jacobian import tate_on_pairs

RECORDS = json.loads((Path(__file__).parents[1] / "data" / "vectors_small.json").read_text())


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@cache
def fields(p, m, k, modulus=None):
    """GF(p^m), a flat field of degree k over it, and the embedding."""
    ring = GF(p)["x"]
    F = GF((p, m), "z", modulus=ring(dict(modulus)) if modulus else ring.irreducible_element(m))
    K = GF((p, m * k), "Z", modulus=ring.irreducible_element(m * k, "adleman-lenstra"))
    image = K(F.gen().__pari__().ffembed(K.gen().__pari__()).ffmap(F.gen().__pari__()))
    return F, K, lambda a: a.polynomial()(image)


generators = cache(ss.tower_generators)


def random_points(F, embed, genus, b, count):
    J = Jacobian(*ss.curve_polynomials(F, genus, b))
    return [tuple(map(embed, J.random_point())) for _ in range(count)]


def cantor_tate(K, genus, m, b, D1, D2):
    """The Tate pairing of two lists of points, by Cantor and Miller."""
    J, N = (
        Jacobian(*ss.curve_polynomials(K, genus, b)),
        ss.group_order(K.characteristic(), genus, m, b),
    )
    pairs = [J.zero, J.zero]
    for i, points in enumerate((D1, D2)):
        for P in points:
            pairs[i] = J.add(pairs[i], J.point(*P))
    return tate_on_pairs(J, *pairs, N, (K.order() - 1) // N)


@pytest.mark.parametrize("b", [0, 1])
@pytest.mark.parametrize("m", [3, 5, 7, 9, 11, 13, 15])
def test_characteristic_2(m, b):
    F, K, embed = fields(2, m, 4)
    P, Q = random_points(F, embed, 1, b, 2)
    tower, E = generators(K, 1, b), EllipticCurve(K, [0, 0, 1, 1, b])
    tate = E(P).tate_pairing(E(ss.distort_char2(*Q, *tower)), ss.group_order(2, 1, m, b), 4 * m)
    value = eta.eta_t_char2(P, Q, m, b, *tower)
    assert value == tate ** -(2**m)
    assert eta.tate_from_eta_t_char2(value, m, b) == tate
    assert eta.eta_char2(P, Q, m, b, *tower) ** 2 ** (m + 1) == tate


@pytest.mark.parametrize("b", [1, -1])
@pytest.mark.parametrize("m", [5, 7, 11, 13])
def test_characteristic_3(m, b):
    F, K, embed = fields(3, m, 6)
    P, Q = random_points(F, embed, 1, b, 2)
    (rho, sigma), E = generators(K, 1, b), EllipticCurve(K, [-1, b])
    image = E(ss.distort_duursma_lee(*Q, rho, sigma))
    tate = E(P).tate_pairing(image, ss.group_order(3, 1, m, b), 6 * m)
    value = eta.eta_t_char3(P, Q, m, b, sigma, rho)
    assert value == tate ** (ss.sign(3, 1, m, b) * 3 ** ((3 * m + 1) // 2)) != 1
    assert eta.tate_from_eta_t_char3(value, m, b) == tate
    assert eta.eta_char3(P, Q, m, b, sigma, rho) ** 3 ** (2 * m + 1) == tate


@pytest.mark.parametrize("d", [0, 1])
@pytest.mark.parametrize("m", [5, 7, 11, 17, slow(13), slow(19), slow(23), slow(25)])
def test_genus_2(m, d):
    F, K, embed = fields(2, m, 12)
    tower, q = generators(K, 2, d), 2**m
    P, Q, R = random_points(F, embed, 2, d, 3)
    F2, K2, embed2 = fields(2, 2 * m, 6)
    assert K2 is K
    ((x, y),) = random_points(F2, embed2, 2, d, 1)
    conjugates = [(x, y), (x**q, y**q)]
    cases = [([P], [Q]), (conjugates, [P, R]), ([Q, Q], conjugates)]
    for D1, D2 in cases:
        tate = cantor_tate(K, 2, m, d, D1, [ss.distort_genus2(*point, *tower) for point in D2])
        assert genus2.tate(D1, D2, m, d, *tower) == tate
        assert genus2.tate_from_eta_t(genus2.eta_t(D1, D2, m, d, *tower), m, d) == tate
        assert genus2.eta(D1, D2, m, d, *tower) ** (2 * q**3) == tate
    assert genus2.tate([], [P], m, d, *tower) == 1


@pytest.mark.parametrize(("p", "m", "d"), [(7, 3, 1), (7, 3, 3), slow(7, 5, 2), slow(11, 3, 1)])
def test_duursma_lee(p, m, d):
    F, K, embed = fields(p, m, 2 * p)
    genus = (p - 1) // 2
    tower = generators(K, genus, d)
    P, Q, R = random_points(F, embed, genus, d, 3)
    images = [ss.distort_duursma_lee(*point, *tower) for point in (Q, R)]
    value = duursma_lee.tate_from_eta(duursma_lee.eta([P, Q], [Q, R], m, d, *tower), m)
    assert value == cantor_tate(K, genus, m, d, [P, Q], images) != 1


def known_answers():
    """Most are slow, as the flat field and its embedding take seconds to find."""
    quick = {(3, 1, 97), (2, 2, 79)}
    for index, record in enumerate(RECORDS):
        key = record["characteristic"], record["genus"], record["m"]
        yield index if key in quick else slow(index)
        quick.discard(key)


@pytest.mark.parametrize("index", list(known_answers()))
def test_known_answers(index):
    record = RECORDS[index]
    p, genus, m, b = (record[key] for key in ("characteristic", "genus", "m", "b"))
    modulus = tuple((int(e), c) for e, c in record["modulus"].items())
    F, K, embed = fields(p, m, ss.embedding_degree(p, genus), modulus)
    first, second = generators(K, genus, b)

    def elements(strings):
        return [embed(F.from_integer(ZZ(string))) for string in strings]

    assert ss.group_order(p, genus, m, b) == int(record["N"])
    if genus == 2:
        D1, D2 = (
            genus2.support(*(K["x"](elements(record[name][key])) for key in "uv")) for name in "PQ"
        )
        value = genus2.tate(D1, D2, m, b, first, second)
        basis = [first**i * second**j for j in range(2) for i in range(6)]
    elif p == 2:
        P, Q = elements(record["P"]), elements(record["Q"])
        value = eta.tate_from_eta_t_char2(eta.eta_t_char2(P, Q, m, b, first, second), m, b)
        basis = [1, first, second, first * second]
    else:
        P, Q = elements(record["P"]), elements(record["Q"])
        value = eta.tate_from_eta_t_char3(eta.eta_t_char3(P, Q, m, b, second, first), m, b)
        basis = [second**i * first**j for j in range(3) for i in range(2)]
    assert value == sum(c * e for c, e in zip(elements(record["tate"]), basis, strict=True))


@pytest.mark.parametrize(
    ("p", "genus", "b"),
    [(2, 1, 0), (2, 1, 1), (2, 2, 0), (2, 2, 1), (3, 1, 1), (3, 1, -1), (7, 3, 1), (7, 3, 3)],
)
def test_group_orders_against_sages_zeta_function(p, genus, b):
    f, h = ss.curve_polynomials(GF(p), genus, b)
    frobenius = HyperellipticCurve(f, h).frobenius_polynomial()
    for m in range(1, 100):
        if ZZ(m).gcd(ss.embedding_degree(p, genus)) == 1:
            assert ss.group_order(p, genus, m, b) == frobenius.resultant(
                1 - frobenius.parent().gen() ** m
            )


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ((2, 1, 4, 0), "prime to 2"),
        ((3, 1, 9, 1), "prime to 6"),
        ((3, 1, 5, 0), "b must not be 0"),
        ((2, 1, 5, 2), "b must be 0 or 1"),
        ((2, 3, 5, 0), "genus must be 1 or 2"),
        ((5, 2, 3, 1), "not a distortion map"),
        ((15, 7, 1, 1), "must be prime"),
    ],
)
def test_inadmissible_parameters(parameters, cause):
    with pytest.raises(ValueError, match=cause):
        ss.group_order(*parameters)


def test_coordinates_outside_the_base_field():
    K = GF(2**20)
    with pytest.raises(ValueError, match=r"does not lie in GF\(2\^5\)"):
        eta.eta_t_char2((K.gen(), K(0)), (K(0), K(0)), 5, 0, *generators(K, 1, 0))
