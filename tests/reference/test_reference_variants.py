"""The Miller variants, Scott's loops and the ate pairings, against Sage and the known answers."""

import json
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from sage_pairings._sage import GF, ZZ, EllipticCurve
from sage_pairings.reference import ate, miller, scott, variants
from sage_pairings.reference.supersingular import distort_duursma_lee, tower_generators

DATA = Path(__file__).parents[1] / "data"
CURVES = json.loads((DATA / "curves_prime.json").read_text())
RECORDS = {
    record["name"]: record
    for name in ("vectors_prime.json", "vectors_k9_composite.json")
    for record in json.loads((DATA / name).read_text())
}
EXACT = [
    variants.miller_fraction,
    variants.blake_murty_xu,
    variants.blake_murty_xu_radix4,
    variants.le_liu,
]


def load(name):
    record = RECORDS[name]
    p, r, k = (ZZ(record[key]) for key in "prk")
    modulus = GF(p, proof=False)["z"]([ZZ(c) for c in record["modulus"]])
    K = GF((p, k), "z", modulus=modulus, proof=False)
    E = EllipticCurve(K, [ZZ(record["a"]), ZZ(record["b"])])
    x, y, tate, weil = (K([*map(ZZ, c)]) for c in (*record["Q"], record["tate"], record["weil"]))
    return E([*map(ZZ, record["P"])]), E(x, y), r, (p**k - 1) // r, tate, weil


@cache
def toy(p, coefficients, r, k):
    """P over GF(p) and a trace-zero Q, both of order r, and the final power."""
    E = EllipticCurve(GF(p), list(coefficients))
    EK = E.change_ring(GF((p, k), "z", modulus=GF(p)["x"].irreducible_element(k)))
    P = EK(E.gens()[0] * (E.gens()[0].order() // r))
    cofactor, Q = E.cardinality(extension_degree=k).prime_to_m_part(r), EK(0)
    while not Q:
        R = cofactor * EK.random_point()
        while r * R:
            R *= r
        Q = EK(R[0] ** p, R[1] ** p) - R if R else R
    assert P.tate_pairing(Q, r, k) != 1
    return P, Q, (p**k - 1) // r


BN = (103, (0, 5), 97, 12)


@pytest.mark.parametrize(
    "name",
    [n if "scott" in n else pytest.param(n, marks=pytest.mark.slow) for n in RECORDS],
)
def test_known_answers(name):
    P, Q, r, exponent, tate, weil = load(name)
    assert miller.tate_pairing(P, Q, r, exponent) == tate
    assert miller.weil_pairing(P, Q, r) == weil
    assert {loop(P, Q, r) for loop in EXACT} == {P._miller_(Q, r)}


def test_scott_known_answer():
    P, Q, _, exponent, tate, _ = load("scott_nss512_trace_zero")
    lam, beta = (ZZ(CURVES["scott_nss512"][key]) for key in ("seed", "beta"))
    for loop in (scott.scott_2, scott.scott_3, scott.scott_4):
        assert loop(P, Q, lam, P[0].parent()(beta)) ** exponent == tate


@pytest.mark.parametrize(
    ("size", "coefficients"),
    [(13, [1, 2, 3, 1, 1]), (7, [1, 0]), (2, [1, 1, 0, 0, 1]), (2, [0, 0, 1, 1, 0]), (3, [-1, 1])],
)
def test_exact_loops_for_all_lengths(size, coefficients):
    """Small orders take the loops through the identity and through vertical tangents."""
    E = EllipticCurve(GF(size), coefficients)
    EK = E.change_ring(GF(size**5, "z"))
    Q = next(Q for Q in iter(EK.random_point, None) if Q[0] ** size != Q[0])
    for P, n in product([EK(P) for P in E][:6], range(1, 33)):
        assert {loop(P, Q, n) for loop in EXACT} == {P._miller_(Q, ZZ(n))}


def test_tate_variants():
    P, Q, exponent = toy(*BN)
    r, tate = 97, P.tate_pairing(Q, 97, 12)
    for loop in (variants.bkls, variants.bkls_tripling, variants.lin_zhao_zhang_wang):
        assert loop(P, Q, r) ** exponent == tate
        assert loop(P, P + Q, r) ** exponent != tate  # these need a trace-zero point
    for R in (Q, P + Q):
        assert variants.le_liu_even(P, R, r, lambda z: z.frobenius(6)) ** exponent == tate
        assert variants.squared_tate(P, R, r) ** exponent == tate**2
        assert variants.miller_shifted(P, R, r, P.curve().random_point()) ** exponent == tate


@pytest.mark.parametrize(("m", "b"), [(5, 1), (5, -1), (7, 1)])
def test_tripling_in_characteristic_3(m, b):
    K = GF(3 ** (6 * m))
    E = EllipticCurve(K.subfield(m), [-1, b])
    EK, N, P = EllipticCurve(K, [-1, b]), E.order(), E.gens()[0]
    P, Q = EK(*P.xy()), EK(distort_duursma_lee(*P.xy(), *tower_generators(K, 1, b)))
    for n in (N, 3 ** (3 * m) + 1):
        value = variants.bkls_tripling(P, Q, n) ** ((K.order() - 1) // n)
        assert value == P.tate_pairing(Q, N, 6 * m) != 1


@pytest.mark.parametrize("n", [3, 4, 5, 12])
def test_weil_variants(n):
    E = EllipticCurve(GF(59**2, "i", modulus=[1, 0, 1]), [1, 0])
    S, T = E.gens()
    P, Q = 60 // n * S, 60 // n * T
    weil = P.weil_pairing(Q, n)
    assert weil.multiplicative_order() == n
    assert variants.weil_shifted(P, Q, n, S + T, S - T) == weil
    assert variants.weil_optimised(P, Q, n, S + 2 * T) == weil
    assert variants.squared_weil(P, Q, n) == weil**2


@pytest.mark.parametrize("lam", [35, 61, 35 + 97])
def test_scott_for_any_lambda_and_k(lam):
    P, Q, _ = toy(*BN)
    n, beta = lam**2 + lam + 1, (lam * P)[0] / P[0]
    exponent = (103**12 - 1) // 97
    for loop in (scott.scott_2, scott.scott_3, scott.scott_4):
        assert loop(P, Q, lam, beta) ** exponent == P.tate_pairing(Q, 97, 12) ** (n // 97)
        with pytest.raises(ValueError, match="beta must be"):
            loop(P, Q, lam, beta**2)


@pytest.mark.parametrize("lam", [2, 3, 7, 13])
def test_scott_quartic(lam):
    P, Q, exponent = toy(29, (1, 0), 5, 2)
    alpha = (lam * P)[1] / P[1]
    expected = P.tate_pairing(Q, 5, 2) ** ((lam**2 + 1) // 5)
    assert scott.scott_quartic(P, Q, lam, alpha) ** exponent == expected
    with pytest.raises(ValueError, match="alpha must be"):
        scott.scott_quartic(P, Q, lam, -alpha)


@pytest.mark.parametrize("vector", [[6, -1], [8, 1, -1, 1], [-8, -1, 1, -1], [36, 0, -1], [97]])
def test_optimal_ate_is_vercauterens_power_of_tate(vector):
    P, Q, exponent = toy(*BN)
    q, r, k = 103, 97, 12
    multiple = sum(c * q**i for i, c in enumerate(vector)) // r
    derivative = sum(i * c * q**i for i, c in enumerate(vector))
    power = multiple - exponent * derivative * pow(k * q**k, -1, r)
    assert ate.optimal_ate(P, Q, vector, q) ** exponent == Q.tate_pairing(P, r, k) ** power


def test_ate_and_twisted_ate():
    P, Q, exponent = toy(*BN)
    assert ate.optimal_ate(P, Q, [6, -1], 103) == Q._miller_(P, ZZ(6))
    lam = 36  # q^2 mod r
    power = (lam**6 - 1) // 97 * pow(6 * lam**5, -1, 97)
    assert ate.twisted_ate(P, Q, lam) ** exponent == P.tate_pairing(Q, 97, 12) ** power
    assert ate.optimal_ate(0 * P, Q, [6, -1], 103) == ate.twisted_ate(P, 0 * Q, lam) == 1
    with pytest.raises(ValueError, match="trace-zero"):
        ate.optimal_ate(P, P + Q, [6, -1], 103)


def test_a_vanishing_line_is_an_error_not_a_wrong_value():
    P, _, _ = toy(*BN)
    for loop in (*EXACT, variants.bkls, variants.squared_tate):
        with pytest.raises(ZeroDivisionError, match="zero or a pole"):
            loop(P, P, 97)
