"""The generators give back the papers' curves, and those of the catalogue, from their inputs."""

import json
import os
from pathlib import Path

import pytest

import sage_pairings as sp
from sage_pairings._sage import ZZ
from sage_pairings.curves.catalogue_data import CURVES
from sage_pairings.generation.pell import freeman_parameters, mnt_parameters

DATA = Path(__file__).parents[1] / "data"
PRINTED = json.loads((DATA / "curves_prime.json").read_text())
K9_R = int(PRINTED["leliu_k9"]["r"])


def numbers(C):
    E = C.curve()
    return [int(n) for n in (C.base_field().order(), C.subgroup_order(), C.trace(), E.a4(), E.a6())]


def printed(key):
    return [int(PRINTED[key][name]) for name in "prtab"]


def catalogued(name):
    d = CURVES[name].definition()
    return [d["p"], d["r"], d["p"] + 1 - d["order"], *d["a_invariants"][3:]]


@pytest.mark.parametrize(
    ("key", "name", "make"),
    [
        (
            "scott_nss512",
            "scott-nss-512",
            lambda: sp.nss_curve(-3, 160, omega=146478930900280023973080438955),
        ),
        ("leliu_k9", "le-liu-k9", lambda: sp.family("le-liu-k9").curve(13194139539505, r=K9_R)),
        ("leliu_k12", "le-liu-k12", lambda: sp.family("bn").curve(0x3FC0100000000000)),
        ("leliu_k18", "le-liu-k18", lambda: sp.family("kss18").curve(5772524183720)),
    ],
)
def test_printed_curves(key, name, make):
    assert numbers(make()) == printed(key) == catalogued(name)


def test_tanakas_curve():
    C = sp.family("tanaka-k8").curve(24000000000010394)
    assert numbers(C)[:3] == printed("tanaka_k8")[:3]
    assert (2 * C.curve().a4()) ** ((C.base_field().order() - 1) // 4) == 1
    assert catalogued("tanaka-k8") == printed("tanaka_k8")


def test_freemans_numbers_from_the_discriminant_alone():
    [found] = freeman_parameters(D=-1227652867)
    p, r, t, a, b = printed("freeman_k10")
    assert (found.p, found.r, found.t) == (p, r, t)
    assert sp.verify(p=found.p, r=found.r, t=found.t, k=10, D=found.D, a=a, b=b)
    assert catalogued("freeman-k10") == printed("freeman_k10")


@pytest.mark.slow
@pytest.mark.skipif(
    not os.environ.get("SAGE_PAIRINGS_FULL_CM"),
    reason="a class polynomial of degree 5328; set SAGE_PAIRINGS_FULL_CM=1",
)
def test_freemans_equation():
    C = sp.freeman_curve(D=-1227652867, max_class_number=5328)
    assert numbers(C)[:4] == printed("freeman_k10")[:4]


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("bkls-512", lambda: sp.supersingular_prime_curve(512, 160, seed=0)),
        ("scott-nss-512-87", lambda: sp.nss_curve(-3, eigenvalue=2**87, p_bits=512, seed=0)),
        ("scott-nss-512-quartic", lambda: sp.nss_curve(-4, 160, p_bits=512, seed=0)),
    ],
)
def test_seeded_searches_of_the_catalogue(name, make):
    assert numbers(make()) == catalogued(name)


def test_scotts_168_bit_order():
    r = ZZ(catalogued("scott-nss-512-87")[1])
    assert 73 * r == 2**174 + 2**87 + 1 and r.nbits() == 168


def test_the_numbers_of_mnt6_157():
    [found] = mnt_parameters(6, 157, D=-8911723, max_cofactor=1)
    assert [found.p, found.r, found.t] == catalogued("mnt6-157")[:3]


@pytest.mark.slow
def test_the_whole_search_for_mnt6_157():
    C = sp.mnt_curve(6, 157, max_cofactor=1, max_discriminant=10**7)
    assert numbers(C) == catalogued("mnt6-157")


def test_small_characteristic_curves_match_the_known_answers():
    records = json.loads((DATA / "curves_small.json").read_text())
    known = {(c["characteristic"], c["genus"], c["m"], c["b"]): c for c in records}
    definitions = [entry.definition() for entry in CURVES.values()]
    for d in (d for d in definitions if d["kind"] == "supersingular"):
        record = known[d["p"], d["genus"], len(d["modulus"]) - 1, d["b"]]
        assert {str(i): c for i, c in enumerate(d["modulus"]) if c} == record["modulus"]
        assert (d["order"], d.get("large_prime", d["r"])) == (
            int(record["order"]),
            int(record["r"]),
        )
