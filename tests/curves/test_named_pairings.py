"""Every algorithm on every named curve, and each registry entry against its readable twin."""

import pytest
from toy_curves import check_algorithms, dense_field, named_curves, true_tate

import sage_pairings as sp
from sage_pairings._sage import GF, EllipticCurve
from sage_pairings.pairings import registry


@pytest.mark.parametrize("name", named_curves("ss2-1223", "ss3-509"))
def test_every_algorithm_is_its_stated_power_of_tate(name):
    C = sp.named_curve(name)
    assert check_algorithms(C, C.G1().random_element(), C.G2().random_element()) != 1


QUICK = ["ss2-239", "ss3-97", "bkls-512", "mnt6-157", "bn254"]


@pytest.mark.parametrize("name", named_curves(*set(sp.curve_names()) - set(QUICK)))
def test_tate_is_sages(name):
    C = sp.named_curve(name)
    if C.base_field().characteristic() <= 3 and C.extension_field().degree() > 2500:
        pytest.skip("Sage takes minutes here; the known answers cover this field")
    P, Q = C.G1().random_element(), C.G2().random_element()
    assert C.tate_pairing(P, Q).field_element() == true_tate(C, P, Q)


def test_the_default_value():
    defaults = {"ss2-239": "eta-t", "ss3-97": "eta-t", "genus2-79": "tate", "bkls-512": "tate"}
    defaults |= {"scott-nss-512-87": "tate", "le-liu-k9-printed": "tate"}
    defaults |= dict.fromkeys(["bn254", "mnt6-157", "le-liu-k9"], "optimal-ate")
    for name, algorithm in defaults.items():
        C = sp.named_curve(name)
        assert C.GT().gen() == C.pairing(C.G1().gen(), C.G2().gen(), algorithm)


def twin_curves():
    yield sp.nss_curve(-3, eigenvalue=2**9, p_bits=64, seed=0)
    yield sp.nss_curve(-4, 20, p_bits=64, seed=0)
    for p, m, b, genus in [(2, 11, 0, 1), (2, 13, 1, 1), (3, 5, 1, 1), (3, 7, -1, 1)]:
        yield sp.supersingular_curve(dense_field(p, m), b, genus)
    for p, m, b, genus in [(2, 5, 0, 2), (2, 7, 1, 2), (7, 1, 1, 3)]:
        yield sp.supersingular_curve(dense_field(p, m), b, genus)
    yield sp.PairingCurve(EllipticCurve(GF(6053), [0, 1]), 1009)
    yield sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97)
    yield sp.cocks_pinch(3, -3, 20, seed=1)
    yield sp.cocks_pinch(4, -4, 20, seed=1)
    yield sp.cocks_pinch(5, -7, 20, seed=1)


def test_each_registry_entry_against_its_twin():
    covered = set()
    for C in twin_curves():
        P, Q = C.G1().hash_to(b"P"), C.G2().hash_to(b"Q")
        if C.genus() == 3:  # its reference takes points
            P, Q = (C.G1().hash_to(label, degenerate=True) for label in (b"P", b"Q"))
        for name, entry in registry.applicable(C._case).items():
            assert C.pairing(P, Q, name).field_element() == C._reference(P, Q, name), (C, name)
            covered.add(entry)
    assert covered == set(registry.ALGORITHMS)


@pytest.mark.parametrize("algorithm", ["optimal-ate", "optimal-ate-fast", "ate", "twisted-ate"])
def test_the_ate_twins_on_a_standard_curve(algorithm):
    C = sp.named_curve("bn254-nogami")
    P, Q = C.G1().gen(), C.G2().gen()
    assert C.pairing(P, Q, algorithm).field_element() == C._reference(P, Q, algorithm)


def test_names():
    assert sp.named_curve(" BLS12_381") is sp.named_curve("bls12-381")
    with pytest.raises(ValueError, match="unknown curve 'x'; choose from ss2-239"):
        sp.named_curve("x")
    with pytest.raises(TypeError, match="string"):
        sp.named_curve(239)
    C = sp.named_curve("bn254")
    P, Q = C.G1().gen(), C.G2().gen()
    assert C.pairing(P, Q, "Optimal_Ate") == C.pairing(P, Q)
    with pytest.raises(ValueError, match="unknown algorithm 'x'; choose from optimal-ate"):
        C.pairing(P, Q, "x")
    with pytest.raises(ValueError, match="it needs a curve from supersingular_curve; choose"):
        C.pairing(P, Q, "eta")
    with pytest.raises(TypeError, match="string"):
        C.pairing(P, Q, ["ate"])
