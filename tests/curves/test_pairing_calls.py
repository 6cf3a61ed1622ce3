"""Products, batches, fixed arguments and counts."""

from itertools import product

import pytest
from toy_curves import toy

import sage_pairings as sp
from sage_pairings._sage import GF, EllipticCurve

KINDS = ["ss2-239", "ss3-97", "genus2-79", "bkls-512", "scott-nss-512", "mnt6-157", "bn254"]


@pytest.mark.parametrize("name", KINDS)
def test_each_way_to_call_each_algorithm(name):
    C = sp.named_curve(name)
    P, Q = C.G1().random_element(), C.G2().random_element()
    pairs = [(P, Q), (0 * P, Q), (2 * P, Q), (P, 0 * Q)]
    for algorithm in C.algorithms():
        z = C.pairing(P, Q, algorithm)
        assert C.pairing_product(pairs, algorithm) == z**3
        assert C.precompute(P, algorithm)(Q) == C.precompute(Q, algorithm)(P) == z
        assert C.precompute(0 * P, algorithm)(Q) == C.precompute(Q, algorithm)(0 * P) == 1
        assert C.miller_value(P, Q, algorithm).reduce() == z


@pytest.mark.parametrize("name", [*KINDS, "le-liu-k9"])
def test_long_products_and_batches(name):
    C = sp.named_curve(name)
    P, Q, z = C.G1().gen(), C.G2().gen(), C.GT().gen()
    pairs = [(n * P, Q) for n in range(35)]
    assert C.pairing_product(iter(pairs)) == z ** sum(range(35))
    assert C.pairings(pairs, threads=2) == [z**n for n in range(35)]
    assert C.pairing_product([(P, Q), (-P, Q)]) == C.pairing_product([]) == 1
    assert C.pairings([]) == [] and C.pairings(pairs[1:2]) == [z]


def test_precompute_takes_sage_points_of_either_group():
    C = sp.named_curve("bn254")
    P, Q = C.G1().gen(), C.G2().gen()
    A, B = C.lift(P, Q)
    for fixed, other in [(P.point(), Q), (A, B), (Q.point(), P), (B, A), (Q.coordinates(), P)]:
        assert C.precompute(fixed)(other) == C.GT().gen()
    with pytest.raises(ValueError, match="not on the curve"):
        C.precompute([1, 3])
    with pytest.raises(TypeError, match="in G1, not G2"):
        C.precompute(P)(P)


def test_bad_batches():
    C = toy()
    P = C.G1().gen()
    with pytest.raises(TypeError, match="expected pairs"):
        C.pairing_product([P, P])
    with pytest.raises(ValueError, match="threads must be at least 1"):
        C.pairings([(P, P)], threads=0)


@pytest.mark.parametrize(
    "name, algorithm, printed",
    [
        ("bkls-512", "bkls", 4070),
        ("scott-nss-512", "scott-3", 3163),
        ("scott-nss-512", "scott-4", 3329),
    ],
)
def test_scotts_counts(name, algorithm, printed):
    assert (
        printed // 2 < sp.named_curve(name).count_operations(algorithm).base_products() <= printed
    )


@pytest.mark.parametrize(
    "algorithm, squarings, products",
    [("miller-fraction", 2, 2), ("blake-murty-xu", 2, 2), ("bkls-affine", 1, 1)],
)
def test_the_cost_of_a_doubling_step(algorithm, squarings, products):
    C = sp.named_curve("le-liu-k12")
    short, long = (
        C.count_operations(algorithm, loop_length=2**n)["loop"]["full"] for n in (10, 30)
    )
    assert long["squarings"] - short["squarings"] == 20 * squarings
    assert long["multiplications"] - short["multiplications"] == 20 * products


@pytest.mark.parametrize("name", KINDS)
def test_every_algorithm_counts(name):
    C = sp.named_curve(name)
    before = C.GT().gen()
    for algorithm in C.algorithms():
        counts = C.count_operations(algorithm)
        assert counts["loop"]["base"]["multiplications"] > 0
        assert any(counts["final_power"]["base"].values()) == ("weil" not in algorithm)
        assert "final_power" in repr(counts)
    assert C.count_operations() == C.count_operations()
    assert C.pairing(C.G1().gen(), C.G2().gen()) == before


@pytest.mark.parametrize(
    "name, algorithm",
    [("bn254", "ate"), ("scott-nss-512", "scott-3"), ("ss3-97", "bkls"), ("ss2-239", "eta")],
)
def test_only_a_loop_over_r_takes_another_length(name, algorithm):
    with pytest.raises(ValueError, match="does not loop over r"):
        sp.named_curve(name).count_operations(algorithm, loop_length=100)


def test_compare():
    table = sp.compare(toy(), ["miller", "bkls"])
    assert {row["algorithm"] for row in table} == {"miller", "bkls"}
    assert len(repr(table).splitlines()) == table._repr_html_().count("<tr>") == 3
    with pytest.raises(TypeError, match="PairingCurve"):
        sp.compare(toy().curve())


def test_a_fixed_argument_at_every_point():
    """In a tiny field some coordinates are 0 or 1, which the sparse products treat apart."""
    for p, invariants, r in [(37, [12, 30], 13), (19, [0, 2], 13), (59, [1, 0], 15)]:
        C = sp.PairingCurve(EllipticCurve(GF(p), invariants), r)
        for algorithm, P, Q in product(C.algorithms(), list(C.G1())[:4], C.G2()):
            z = C.pairing(P, Q, algorithm)
            assert C.precompute(P, algorithm)(Q) == C.precompute(Q, algorithm)(P) == z


def test_scotts_table_for_a_fixed_point_is_half_the_size():
    C = sp.named_curve("scott-nss-512")
    scott, bkls = (C._choose(name)[1].table_size for name in ("scott-3", "bkls"))
    assert 0.45 < scott / bkls < 0.55
