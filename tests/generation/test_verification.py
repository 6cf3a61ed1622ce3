"""Verification names each fault of the papers' parameters; security figures and estimates."""

import json
from pathlib import Path

import pytest

import sage_pairings as sp
from sage_pairings._sage import GF, QQ, ZZ, EllipticCurve
from sage_pairings.curves.catalogue_data import CURVES
from sage_pairings.curves.security import field_estimate

PRINTED = json.loads((Path(__file__).parents[1] / "data" / "curves_prime.json").read_text())
EQUATION = "order of the equation"
TANAKA = (
    "379906x^6 + 799008x^5 + 705346x^4 + 333614x^3 + 88945x^2 + 12636x + 745",
    "82x^4 + 108x^3 + 54x^2 + 12x + 1",
)


def failed(**numbers):
    return [check.name for check in sp.verify(**numbers).failures()]


def paper(key, **changes):
    return {name: PRINTED[key][name] for name in ("p", "r", "t", "a", "b", "k", "D")} | changes


@pytest.mark.parametrize(
    "key", [pytest.param(k, marks=[pytest.mark.slow] * (k == "leliu_k9")) for k in PRINTED]
)
def test_the_corrected_curves_hold(key):
    report = sp.verify(**paper(key, extension_modulus=PRINTED[key]["modulus"]))
    names = {check.name for check in report.checks()}
    assert report and {EQUATION, "CM equation", "bilinearity", "non-degeneracy"} <= names


def test_bkls_congruences():
    assert failed(p=5, r=3, order=6, a=1) == [EQUATION]
    assert failed(p=7, r=2, order=8, b=1) == [EQUATION]


def test_le_lius_composite_order():
    numbers = paper("leliu_k9", r=PRINTED["leliu_k9"]["r_printed"])
    [failure] = sp.verify(**numbers).failures()
    assert failure[::2] == ("r is prime", "271 divides it")
    assert sp.verify(**numbers, composite=True)
    with pytest.raises(ValueError, match=r"r\(x\) is not prime"):
        sp.family("le-liu-k9").curve(13194139539505)


def test_le_lius_modulus_on_the_nearest_seed():
    p, t, r, *_ = sp.family("le-liu-k9").parameters(13194139541221)
    assert failed(p=p, r=r, t=t, extension_modulus="z^9 + z + 1") == ["extension modulus"]
    assert failed(p=p, r=r, t=t, extension_modulus="z^9 + z + 14") == []


@pytest.mark.parametrize("leading", ["8x^2", "8x^3"])
def test_tanakas_trace(leading):
    with pytest.raises(ValueError, match="does not divide"):
        sp.Family(*TANAKA, f"-{leading} - 108x^2 - 54x - 8")


def test_tanakas_seed_size_and_twists():
    F = sp.Family(*TANAKA, "-82x^3 - 108x^2 - 54x - 8")
    p, r, t = (ZZ(f(ZZ(2400000000010394))) for f in F.polynomials())
    assert failed(p=p, r=r, t=t, a="1/2") == ["p is prime", "r is prime"]
    assert failed(**paper("tanaka_k8", a=QQ("1/2"), r_bits=224)) == ["size of r"]
    for a in (1, 2, 4):
        assert failed(**paper("tanaka_k8", a=a)) == [EQUATION]


def test_freemans_r_printed_as_q():
    numbers = paper("freeman_k10", r=PRINTED["freeman_k10"]["p"])
    assert failed(**numbers) == ["r divides the order", "embedding degree"]
    assert EQUATION in failed(**numbers | {"t": None})


@pytest.mark.parametrize("equation", [{"b": 1}, {"a": -1, "b": 1}])
def test_the_order_over_3_163(equation):
    order = "3^163 + 3^82 + 1"
    [failure] = sp.verify(p=3, m=163, order=order, r=order, k=6, **equation).failures()
    assert failure.name == EQUATION and "quadratic twist" in failure.detail
    assert failed(p=3, m=163, r="(3^163 - 3^82 + 1)/7", r_bits=253, **equation) == ["size of r"]


def test_the_genus_2_claims_of_bgos():
    orders = {313: "2^626 - 2^470 + 2^313 - 2^157 + 1", 103: "2^206 + 2^155 + 2^103 + 2^52 + 1"}
    assert failed(p=2, m=313, genus=2, b=1, r=orders[313], cofactor=1) == ["r is prime"]
    numbers = {"p": 2, "m": 103, "genus": 2, "r": f"({orders[103]}) / 16081"}
    assert failed(**numbers, b=0, r_bits=192) == ["size of r"]
    assert failed(**numbers, b=1) == ["r divides the order"]
    assert failed(**numbers, b=0, modulus="z^103 + z^8 + 1") == ["modulus"]
    assert failed(**numbers, b=0, modulus="z^103 + z^9 + 1") == []


@pytest.mark.parametrize(
    ("changes", "names"),
    [
        ({"k": 6}, ["embedding degree"]),
        ({"D": -7}, ["CM equation"]),
        ({"cofactor": 2}, ["cofactor"]),
        ({"order": 97, "t": 8}, ["trace"]),
        ({"t": -90, "b": None}, ["Hasse bound"]),
        ({"b": 0}, [EQUATION]),
        ({"p_bits": 8}, ["size of p"]),
    ],
)
def test_each_claim_is_checked(changes, names):
    assert failed(**{"p": 103, "r": 97, "t": 7, "b": 5} | changes) == names


def test_a_degenerate_pairing():
    [failure] = sp.verify(p=11, r=7, a=2, b=7).failures()
    assert "degenerate" in failure.detail


def test_an_order_that_cannot_be_found_is_asked_for():
    with pytest.raises(ValueError, match="give t, order or cofactor"):
        sp.verify(p="2^255 - 19", r=1009, a=3, b=7)


def test_proof():
    numbers = {"p": PRINTED["leliu_k12"]["p"], "r": PRINTED["leliu_k12"]["r"]}
    assert "BPSW" in repr(sp.verify(**numbers))
    assert "BPSW" not in repr(sp.verify(**numbers, proof=True))


QUICK = ("ss2-239", "ss3-97", "genus2-79", "bkls-512", "le-liu-k9-printed", "bls12-381")


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in QUICK else pytest.mark.slow) for n in CURVES]
)
def test_named_curves_verify_and_summarise(name):
    C = sp.named_curve(name)
    assert C.verify(), C.verify()
    assert str(C.subgroup_order()) in repr(C.summary())


def test_the_summary_states_the_twist_and_its_constants():
    facts = sp.named_curve("bn254").summary().facts()
    p, r = facts["p"], facts["r"]
    assert (facts["family"], facts["seed"]) == ("bn", 0x44E992B44A6909F1)
    assert facts["tower"] == ["u^2 + 1", "v^3 - u - 9", "w^2 - v"]
    assert facts["twist"].endswith("omega = w") and facts["G2_cofactor"] == 2 * p - r
    c0, c1 = (GF((p, 2), "u", modulus=[1, 0, 1], proof=False)([9, 1]) ** ((p - 1) // 6)).list()
    assert facts["frobenius_constants"][2] == f"w^(q-1) = {c1}*u + {c0}"
    assert all((a + b * facts["GLV_eigenvalue"]) % r == 0 for a, b in facts["GLV_basis"])


def test_a_faulty_pairing_is_noticed(monkeypatch):
    C = sp.family("bn").curve(1)
    pairing = type(C).pairing
    monkeypatch.setattr(type(C), "pairing", lambda self, P, Q: pairing(self, P, Q) ** 0)
    assert [check.name for check in C.verify().failures()] == ["non-degeneracy"]


def test_security():
    assert sp.named_curve("bn254").security()[:4] == (102, 127, 102, "published")
    assert sp.named_curve("le-liu-k9").security()[:2] == (82, 82)
    assert sp.named_curve("bkls-512").security()[:4] == (80, 80, 80, "estimate")
    assert sp.named_curve("genus2-103").security()[:4] == (None, 96, None, "broken")


def test_a_borrowed_name_brings_no_figure():
    C = sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97, name="bls12-381")
    assert C.security().basis == "estimate" and C.security().bits <= 3


def test_the_documented_errors_of_the_estimate():
    text = (Path(__file__).parents[2] / "docs" / "curves.md").read_text()
    table = text.split("| family | k |")[1].split("\n\n")[0].splitlines()[2:]
    assert len(table) > 15
    for line in table:
        k, p_bits, published, estimate, error = map(int, line.split("|")[2:-1])
        assert field_estimate(p_bits, k) == estimate == published + error
