"""Polynomial families, their seed searches, and the sparse families of MNT and Freeman."""

from itertools import product
from math import isqrt
from random import Random

import pytest

import sage_pairings as sp
from sage_pairings._sage import QQ, ZZ, pari
from sage_pairings.generation.integers import of_weight, weight
from sage_pairings.generation.pell import freeman_parameters, mnt_parameters
from sage_pairings.generation.tasks import pell

x = QQ["x"].gen()
BN = (36 * x**4 + 36 * x**3 + 24 * x**2 + 6 * x + 1, 36 * x**4 + 36 * x**3 + 18 * x**2 + 6 * x + 1)


def assert_consistent(p, t, r, k, D):
    assert ZZ(p).is_pseudoprime() and ZZ(r).is_pseudoprime() and (p + 1 - t) % r == 0
    assert [n for n in range(1, k + 1) if pow(p, n, r) == 1] == [k]
    assert (ZZ(t * t - 4 * p) / D).is_square()


def test_integers_of_each_weight():
    terms = [sign * 2**e for e in range(10) for sign in (1, -1)]
    seen = {0}
    for w in (1, 2, 3):
        new = {sum(choice) for choice in product(terms, repeat=w)} - seen
        seen |= new
        expected = sorted(n for n in new if -70 <= n <= 300)
        assert sorted(of_weight(-70, 300, w, Random(w))) == expected
        assert {weight(n) for n in expected} == {w}


@pytest.mark.parametrize(
    ("name", "p_bits"),
    [("bn", 96), ("bls12", 120), ("bls24", 160), ("bls48", 301), ("kss16", 200), ("kss18", 160)]
    + [("le-liu-k9", 150), ("tanaka-k8", 120)],
)
def test_named_families(name, p_bits):
    F = sp.family(name)
    C = F.generate(p_bits, seed=1)
    p = C.base_field().order()
    assert p.nbits() == p_bits
    assert_consistent(p, C.trace(), C.subgroup_order(), F.embedding_degree(), F.discriminant())
    P, Q = C.G1().gen(), C.G2().gen()
    assert C.pairing(2 * P, Q) == C.pairing(P, Q) ** 2 != C.GT().one()


@pytest.mark.parametrize("name", ["bn", "bls12", "le-liu-k9"])
@pytest.mark.parametrize("options", [{}, {"weight": "any"}, {"weight": 4}, {"two_adicity": 3}])
def test_a_search_finds_every_seed(name, options):
    p, r, _ = sp.family(name).polynomials()
    r_bits = {"bn": 48, "bls12": 44, "le-liu-k9": 62}[name]
    most = options["weight"] if options.get("weight") == 4 else 99
    expected = [
        n
        for n in range(-2100, 2100)
        if p(n) in ZZ and ZZ(r(n)).nbits() == r_bits and weight(n) <= most
        if ZZ(p(n)).is_prime() and ZZ(r(n)).is_prime()
        if (r(n) - 1) % 2 ** options.get("two_adicity", 0) == 0
    ]
    try:
        found = sp.family(name).search(r_bits=r_bits, count=1000, seed=0, **options)
    except sp.SearchError:
        found = []
    assert sorted(found) == expected
    assert expected or options


def test_high_two_adicity_at_full_size():
    [seed] = sp.family("bls12").search(377, two_adicity=47, seed=1)
    p, _, r, *_ = sp.family("bls12").parameters(seed)
    assert p.bit_length() == 377 and (r - 1) % 2**47 == 0


def test_a_family_of_ones_own():
    F = sp.Family(
        "(u^10 + 2u^9 + 5u^8 + 48u^6 + 152u^5 + 240u^4 + 625u² + 2398u + 3125)/980",
        [625, 0, 0, 0, 48, 0, 0, 0, 1],
        (2 * x**5 + 41 * x + 35) / 35,
    )
    assert F.polynomials() == sp.family("kss16").polynomials()
    assert (F.embedding_degree(), F.discriminant()) == (16, -4)


def test_a_family_with_rare_integral_seeds():
    kss36 = sp.Family(
        "(x^14 - 4x^13 + 7x^12 + 683x^8 - 2510x^7 + 4781x^6 + 117649x^2 - 386569x + 823543)/28749",
        "x^12 + 683x^6 + 117649",
        "(2x^7 + 757x + 259)/259",
    )
    assert kss36.embedding_degree() == 36
    [seed] = kss36.search(r_bits=300, weight="any", seed=1)
    assert_consistent(*kss36.parameters(seed))


@pytest.mark.parametrize(
    ("polynomials", "message"),
    [
        ((BN[0] * x, BN[1], 6 * x**2 + 1), r"p\(x\) must be irreducible"),
        ((*BN, 6 * x**2), "does not divide"),
        ((*BN, 6 * x**2 + 1, 6), "embedding degree is 12"),
        (("x^2 + x + 2", "x^2 + 2", "x + 1"), "no embedding degree"),
        (("2x^2 + x + 2", "x^2 + 1", "x + 1"), "always a multiple of 2"),
        (("x + y", "x", "1"), "more than one variable"),
        (("1/x", "x", "1"), "not a polynomial"),
    ],
)
def test_bad_families(polynomials, message):
    with pytest.raises(ValueError, match=message):
        sp.Family(*polynomials)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sp.family("bls13"), "the families are bn, bls12"),
        (lambda: sp.family("bls12").curve(-0xD201000000010001), "not all integers"),
        (lambda: sp.family("bn").curve(0x44E992B44A6909F2), "is not prime"),
        (lambda: sp.family("bn").curve(1, r=5), "does not divide"),
        (lambda: sp.family("bn").search(), "give p_bits or r_bits"),
        (lambda: sp.family("bn").search(254, r_bits=100), "no integer x"),
        (lambda: sp.family("bn").search(2000, max_trials=1, seed=0), "raise max_trials"),
        (lambda: sp.family("freeman").search(200), "sparse"),
        (lambda: sp.brezing_weng(5, -163), "cocks_pinch takes any"),
        (lambda: sp.mnt_curve(5, 160), "3, 4 or 6"),
        (lambda: sp.mnt_curve(6), "give p_bits"),
        (lambda: sp.mnt_curve(6, 500, max_discriminant=100), "found no MNT curve"),
        (lambda: sp.freeman_curve(D=-1227652867), "class number 5328"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("k", "D", "rho"),
    [(10, -4, "3/2"), (5, -3, "3/2"), (13, -3, "7/6"), (7, -4, "3/2"), (6, -3, "2"), (8, -8, "2")],
)
def test_brezing_weng(k, D, rho):
    F = sp.brezing_weng(k, D)
    assert (F.embedding_degree(), F.discriminant(), str(F.rho())) == (k, D, rho)
    [seed] = F.search(r_bits=16 * F.polynomials()[1].degree(), seed=1)
    assert_consistent(*F.parameters(seed))


def test_pell_against_brute_force_and_pari():
    for n, N in product(range(1, 80), (-40, -24, -20, -8, -1, 1, 4, 16, 36)):
        squares = (N + n * y * y for y in range(320))
        assert pell(n, N, 300) == {
            isqrt(s) for s in squares if 0 <= s <= 300**2 and isqrt(s) ** 2 == s
        }
    n = 15 * 1227652867
    assert {abs(int(X)) for X, _ in pari.Qfb(1, 0, -n).qfbsolve(-20, 3)} <= pell(n, -20, 2**200)


@pytest.mark.parametrize("k", [3, 4, 6])
def test_mnt_finds_every_small_curve(k):
    expected = {
        (p, t)
        for p in range(32, 1024)
        if ZZ(p).is_prime()
        for t in range(-isqrt(4 * p), isqrt(4 * p) + 1)
        for h in (1, 2, 3)
        if t and (p + 1 - t) % h == 0 and ZZ(r := (p + 1 - t) // h).is_prime()
        if r != p and pari.Mod(p, r).znorder() == k
    }
    found = list(mnt_parameters(k, (6, 10), max_cofactor=3, max_discriminant=4096))
    assert {c[:2] for c in found} == expected
    for parameters in found:
        assert_consistent(*parameters)


@pytest.mark.parametrize("k", [3, 4, 6])
def test_mnt_curves_pair(k):
    C = sp.mnt_curve(k, (40, 100))
    assert C.embedding_degree() == k and C.cofactor() <= 4 and C.verify()


def test_freeman_search():
    [found] = freeman_parameters((100, 200), max_discriminant=2 * 10**6)
    assert found.D == -1666603
    assert_consistent(*found)
