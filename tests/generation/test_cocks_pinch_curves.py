"""Cocks-Pinch curves, Scott's variant and supersingular curves, against Sage."""

import pytest

import sage_pairings as sp
from sage_pairings._sage import GF, ZZ, _sage, pari
from sage_pairings.generation.cocks_pinch import cocks_pinch_parameters
from sage_pairings.generation.integers import weight

DISCRIMINANTS = (-3, -4, -7, -8, -11, -15, -23, -163)


def assert_pairs(C, k):
    """Sage agrees on the order, the embedding degree and the Tate pairing, which is not 1."""
    p, r = C.base_field().order(), C.subgroup_order()
    assert pari.ellinit([int(a) for a in C.curve().a_invariants()], p).ellcard() == C.order()
    assert pari.Mod(p, r).znorder() == C.embedding_degree() == k
    P, Q = C.G1().gen(), C.G2().gen()
    value = C.pairing(P, Q)
    assert value != C.GT().one() and C.pairing(2 * P, 3 * Q) == value**6
    A, B = C.lift(P, Q)
    expected = pari(A.curve()).elltatepairing(pari(A), pari(B), r) ** ((p**k - 1) // r)
    assert pari(C.tate_pairing(P, Q).field_element()) == expected


@pytest.mark.parametrize("k", range(1, 25))
def test_every_embedding_degree(k):
    for D in (-3, -4, DISCRIMINANTS[2 + k % 6]):
        C = sp.cocks_pinch(k, D, 24, seed=k)
        assert_pairs(C, k)
        assert C.subgroup_order().nbits() == 24
        assert ((C.trace() ** 2 - 4 * C.base_field().order()) / D).is_square()


@pytest.mark.parametrize("p_bits", [128, 129, 200, 512])
def test_the_size_of_p_is_exact(p_bits):
    found = cocks_pinch_parameters(5, -7, 64, p_bits=p_bits, seed=2)
    assert [next(found).p.bit_length() for _ in range(5)] == [p_bits] * 5


def test_forms_of_r():
    def r(form, k):
        return next(cocks_pinch_parameters(k, -3, 96, r_form=form, seed=1)).r

    terms = [a * 2**i + b for i in range(96) for a in (1, -1) for b in (1, -1)]
    assert r("solinas", 2) - 2**95 in terms or r("solinas", 2) - 2**96 in terms
    assert weight(r("low-weight", 17)) <= 5 < weight(r("random", 17))
    assert sp.cocks_pinch(6, -3, r=2**61 - 1, seed=1).subgroup_order() == 2**61 - 1


def test_toy_sizes_end_with_a_curve_or_a_reason():
    outcomes = set()
    for k in (1, 2, 3, 4, 6):
        for r_bits in (3, 4, 5):
            try:
                assert_pairs(sp.cocks_pinch(k, -7, r_bits, seed=0), k)
                outcomes.add("curve")
            except sp.SearchError:
                outcomes.add("none")
    assert outcomes == {"curve", "none"}


def test_randomness_follows_the_seed_or_sage():
    def p(**options):
        return next(cocks_pinch_parameters(4, -4, 40, **options)).p

    assert p(seed=1) == p(seed=ZZ(1)) != p(seed=2)
    _sage.set_random_seed(5)
    first, second = p(), p()
    _sage.set_random_seed(5)
    assert p() == first != second


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((0, -3, 32), {}, "k must be at least 1"),
        ((6, 3, 32), {}, "not a discriminant"),
        ((6, -1, 32), {}, "did you mean -4"),
        ((6, -3), {}, "exactly one of"),
        ((6, -3, 32), {"r": 13}, "exactly one of"),
        ((6, -3), {"r": 91}, "not a prime"),
        ((5, -3), {"r": 13}, "r = 1 mod 5"),
        ((6, -7), {"r": 13}, "no non-zero square root"),
        ((6, -3, 160), {"p_bits": 256}, "p_bits = 256 is too small"),
        ((6, -3), {"r": 2**127 - 1, "p_bits": 130}, "p_bits is too small"),
        ((6, -3, 160), {"p_bits": 10**6}, "at most"),
        ((6, -3, 32), {"r_form": "sparse"}, "r_form must be one of"),
        ((6, -3, 32), {"workers": 0}, "workers must be at least 1"),
        ((6, -(10**9) - 7, 32), {}, "class number"),
    ],
)
def test_refusals(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        sp.cocks_pinch(*arguments, **options)


def test_a_float_is_not_a_size():
    with pytest.raises(TypeError, match="r_bits must be an integer"):
        sp.cocks_pinch(6, -3, 32.5)


@pytest.mark.parametrize(("D", "j", "residue", "modulus"), [(-3, 0, 7, 12), (-4, 1728, 5, 8)])
def test_nss_curves(D, j, residue, modulus):
    C = sp.nss_curve(D, 30, p_bits=96, seed=1)
    assert_pairs(C, 2)
    assert C.curve().j_invariant() == j and C.base_field().order() % modulus == residue
    sums = [2**a + 2**b for a in range(20) for b in range(a)]
    assert C.subgroup_order() in [n * n + (j == 0) * n + 1 for n in sums]


def test_an_omega_that_would_search_for_ever():
    with pytest.raises(ValueError, match="multiple of 3"):
        sp.nss_curve(-3, 160, omega=3 * 2**90)
    for omega in range(1, 17):
        try:
            assert sp.nss_curve(-4, 20, omega=omega, max_trials=10**4).trace() % omega == 0
        except ValueError as error:
            assert "omega must be" in str(error)


@pytest.mark.parametrize("D", [-3, -4])
def test_supersingular_curves_over_prime_fields(D):
    C = sp.supersingular_prime_curve(80, 32, D=D, seed=3)
    assert_pairs(C, 2)
    assert C.base_field().order().nbits() == 80 and weight(int(C.subgroup_order())) <= 3
    with pytest.raises(ValueError, match="too small"):
        sp.supersingular_prime_curve(33, 32, D=D)


def test_near_prime_orders_of_bgos_table_4():
    found = sp.near_prime_orders(2, range(70, 320), genus=2, max_cofactor=200_000)
    rows = [(c.m, c.b, c.cofactor) for c in found]
    assert {(79, 1, 151681), (103, 0, 13 * 1237), (239, 1, 1)} <= set(rows)
    assert 313 not in [c.m for c in found]


@pytest.mark.parametrize(("p", "constants"), [(2, (0, 1)), (3, (1, -1))])
def test_near_prime_orders_against_point_counts(p, constants):
    expected = []
    for m in (m for m in range(5, 40) if m % 2 and m % p):
        for b in constants:
            E = pari.ellinit([0, 0, 1, 1, b] if p == 2 else [-1, b], pari(GF((p, m), "z").gen()))
            order = ZZ(E.ellcard())
            r = max(order.prime_divisors())
            if order // r <= min(100, r - 1):
                expected.append((m, b, order // r, r))
    found = sp.near_prime_orders(p, range(5, 40), max_cofactor=100)
    assert [c[2:] for c in found] == expected
    assert found[-1].curve().verify()
