"""Our JSON files, the writing of files in general, and the exported scripts."""

import json
import os

import pytest

import sage_pairings as sp
from sage_pairings import _sage
from sage_pairings._sage import GF, EllipticCurve, pari

TOY = (
    '{\n"version": 1,\n"p": "103",\n"a_invariants": [0, 0, 0, 0, 5],\n"order": "97",\n"r": "97"\n}'
)
CURVES = {
    "bls12-381": lambda: sp.named_curve("bls12-381"),
    "ss2-239": lambda: sp.named_curve("ss2-239"),
    "ss3-97": lambda: sp.named_curve("ss3-97"),
    "genus2-79": lambda: sp.named_curve("genus2-79"),
    "trace zero": lambda: sp.rubin_silverberg_curve(GF(2**11, "a"), 1),
    "genus 3": lambda: sp.supersingular_curve(GF(7), 1),
    "k = 1": lambda: sp.cocks_pinch(1, -7, 20, seed=1),
    "k = 5": lambda: sp.cocks_pinch(5, -7, 20, seed=1),
    "composite": lambda: sp.supersingular_prime_curve(40, r=35, seed=1),
}


def load(tmp_path, data):
    path = tmp_path / "curve.json"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return sp.load_curve(path)


def value(C):
    return [str(c) for c in C.pairing(C.G1().gen(), C.G2().gen()).coordinates()]


@pytest.mark.parametrize("name", CURVES)
def test_round_trip(name, tmp_path):
    C = CURVES[name]()
    C.write(tmp_path / "c.json")
    integers = []
    json.loads((tmp_path / "c.json").read_text(), parse_int=integers.append)
    assert integers == ["1"]  # the version
    loaded = sp.load_curve(str(tmp_path / "c.json"))
    assert loaded.definition() == C.definition() and value(loaded) == value(C)
    assert loaded.verify()


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + TOY.replace("\n", "\r\n").encode(),
        TOY.encode("utf-16"),
        TOY.encode("utf-16-be"),
        ("# caf\xe9\n" + TOY).encode("cp1252"),
        "// a curve\n\n" + TOY.replace('"97",', '"97", # prime\n/* "r": "5", */'),
        TOY.upper(),
        f"```json\n{TOY}\n```\n",
        TOY.replace('"p"', '"comment": "mine // not yours", "p"'),
        TOY.replace('"', "\u201c"),
        TOY.replace('"103"', '"0x67"').replace("5]", '"\u221298"]'),
        TOY.replace('"103"', '"1\n03"').replace('"97"\n', '"2^6 + 2^5 + 1",\n'),
    ],
)
def test_files_as_people_save_them(data, tmp_path):
    C = load(tmp_path, data)
    assert (C.base_field().order(), C.curve().a6(), C.subgroup_order()) == (103, 5, 97)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        (b"\x89PNG\0\0", "not a text file"),
        pytest.param(TOY + " " * 2**20, "over 1 MB", id="large"),
        pytest.param("[" * 10**5, "nested too deeply", id="deep"),
        (f"[{TOY}]", "one JSON object"),
        (TOY[:-1], "line 7"),
        (TOY.replace('"103"', "0x67"), "line 3.*double quotes"),
        (TOY.replace('"version": 1', '"version": 2'), "version 2"),
        (TOY.replace('"order"', '"size"'), "unknown key 'size'"),
        (TOY.replace('"order": "97",', ""), "key 'order' is missing"),
        (TOY.replace('"p": "103"', '"p": "103", "P": "107"'), "'p' is given twice"),
        (TOY.replace('"103"', "103.0"), "key 'p': expected an integer"),
        (TOY.replace('"103"', '"2^70000"'), "key 'p'.*over 65536 bits"),
        (TOY.replace('"103"', '"2^60000 + 1"'), "too large"),
        (TOY.replace('"103"', '"-103"'), "at least 2"),
        (TOY.replace("0, 0, 0, 0, 5", "0, 5"), "five numbers"),
        (TOY.replace('"103"', '"105"'), "'p is prime' fails"),
        (TOY.replace("5]", "2]"), "'order of the equation' fails"),
        (TOY.replace('"r"', '"generators": [[[1], [1]], [[1], [1]]], "r"'), "curve.json: "),
        (
            TOY.replace('"r"', '"tower": [[[-1], [0]], [[1], [0], [0], [0], [0], [0]]], "r"'),
            "reduc",
        ),
        (TOY.replace('"r"', '"twist": "D", "r"'), "key 'twist'"),
    ],
)
def test_faults_are_named(data, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        load(tmp_path, data)


def test_a_composite_order_has_to_be_declared(tmp_path):
    record = {"p": 59, "a_invariants": [0, 0, 0, 1, 0], "order": 60, "r": 15}
    with pytest.raises(ValueError, match="'r is prime' fails"):
        load(tmp_path, json.dumps(record))
    assert load(tmp_path, json.dumps(record | {"composite": True})).subgroup_order() == 15


def test_writes_are_atomic_and_do_not_overwrite(tmp_path, monkeypatch):
    C, path = sp.family("bn").curve(1), tmp_path / "c.json"
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        C.write(path)

    def full_disk(descriptor):
        raise OSError("no space left")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="no space"):
        patch.setattr(os, "fsync", full_disk)
        C.write(path, overwrite=True)
    assert path.read_text() == "mine" and os.listdir(tmp_path) == ["c.json"]
    C.write(path, overwrite=True)
    assert sp.load_curve(path).order() == 97 and os.listdir(tmp_path) == ["c.json"]
    with pytest.raises(ValueError, match="cannot tell the format"):
        C.write(tmp_path / "c.txt")
    with pytest.raises(FileNotFoundError, match="folder"):
        C.write(tmp_path / "absent" / "c.json")


def run_sage(path):
    from sage.repl.preparse import preparse_file

    names = dict(vars(_sage._sage))
    exec(preparse_file(path.read_text()), names)
    return names


def run_gp(path, expression):
    statements = path.read_text().split("\n", 1)[1].replace("\n", " ")
    return pari(f"my(name, p, order, r, k, z, w, to_F, to_K, E, EK, H, P, Q, tate); {statements}"
                f"{expression}")  # fmt: skip


@pytest.mark.parametrize("name", [name for name in CURVES if "genus" not in name])
def test_scripts_compute_the_same_tate_pairing(name, tmp_path):
    C = CURVES[name]()
    expected = C.tate_pairing(C.G1().gen(), C.G2().gen()).field_element().polynomial().list()
    C.write(tmp_path / "c.sage")
    names = run_sage(tmp_path / "c.sage")
    assert names["tate"](names["P"], names["Q"]).polynomial().list() == expected
    assert str(names["E"].a6()) == str(C.curve().a6())
    C.write(tmp_path / "c.gp")
    result = "lift(tate(P, Q))" if C.embedding_degree() == 1 else "tate(P, Q).pol"
    assert list(run_gp(tmp_path / "c.gp", f"Vecrev({result})")) == [int(c) for c in expected]


def test_scripts_in_genus_2(tmp_path):
    C = sp.near_prime_orders(2, 7, genus=2, max_cofactor=1)[0].curve()
    C.write(tmp_path / "c.sage")
    C.write(tmp_path / "c.gp")
    assert run_sage(tmp_path / "c.sage")["H"].genus() == 2
    for side, expected in zip(run_gp(tmp_path / "c.gp", "H"), ("x^5 + x^3 + 1", "1"), strict=True):
        assert str(side) == expected


def test_a_name_stays_text(tmp_path):
    name = 'a"; r = 0; \\" \' \n r = 0 # 2^3 */ }\u00e9'
    C = sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97, name=name)
    for suffix in ("sage", "gp", "json"):
        C.write(tmp_path / f"c.{suffix}")
    assert run_sage(tmp_path / "c.sage")["name"] == name
    assert bytes(map(int, run_gp(tmp_path / "c.gp", "Vecsmall(name)"))).decode() == name
    assert sp.load_curve(tmp_path / "c.json").name() == name
