"""Values that were computed elsewhere."""

import pytest
from toy_curves import check_algorithms, data, field, from_number, run_python, slow

import sage_pairings as sp
from sage_pairings._sage import GF, EllipticCurve, elliptic_curve

SMALL = data("vectors_small")
PRIME = data("vectors_prime") + data("vectors_k9_composite")


@pytest.mark.parametrize("record", SMALL, ids=lambda r: f"{r['characteristic']}^{r['m']}")
def test_small_characteristic(record):
    F = field(record["characteristic"], {int(e): c for e, c in record["modulus"].items()})
    C = sp.supersingular_curve(F, record["b"], genus=record["genus"])
    assert C.order() == int(record["N"])

    def read(value):
        if isinstance(value, dict):
            return [read(value["u"]), read(value["v"])]
        return (
            [read(c) for c in value]
            if isinstance(value, list)
            else from_number(C.base_field(), value)
        )

    P, Q, tate = C.G1()(read(record["P"])), C.G2()(read(record["Q"])), read(record["tate"])
    assert C.tate_pairing(P, Q).coordinates() == tate
    for algorithm in {"eta-t", "eta", "bkls"} & set(C.algorithms()):
        assert C.pairing(P, Q, algorithm) == C.GT()(tate) ** C.tate_exponent(algorithm)


@pytest.mark.parametrize("record", PRIME, ids=lambda record: record["name"])
def test_large_characteristic(record):
    p, r, k, a, b = (int(record[key]) for key in "prkab")
    K = field(p, [int(c) for c in record["modulus"]])
    x, y, tate, weil = (
        K([int(c) for c in value]) for value in (*record["Q"], record["tate"], record["weil"])
    )
    P = elliptic_curve(K.base_ring(), [a, b])([int(c) for c in record["P"]])
    Q = elliptic_curve(K, [a, b])(x, y)
    assert sp.tate_pairing(P, Q, r) == sp.tate_pairing(P, Q, r, k, p) == tate
    assert sp.weil_pairing(P, Q, r) == weil
    for algorithm in ("miller", "le-liu", "blake-murty-xu", "blake-murty-xu-radix4"):
        assert sp.tate_pairing(P, Q, r, algorithm=algorithm) == tate
    assert sp.weil_pairing(P, Q, r, algorithm="optimised-weil") == weil


def numbers(value):
    return [numbers(entry) for entry in value] if isinstance(value, list) else int(value, 16)


def points(C, record):
    P, x, y = (numbers(record[key]) for key in ("P", "Q_x", "Q_y"))
    return C.G1()(P if any(P) else 0), C.G2()([x, y] if any(x + y) else 0)


def test_rfc_6508(outside):
    record = outside("standards")["vectors"]["rfc6508_sakke"]
    p, r, P, g, R, K, w = (numbers(record[key]) for key in "prPgRKw")
    C = sp.PairingCurve(elliptic_curve(GF(p, proof=False), [-3, 0]), r)
    for A, B, expected in ((P, P, g), (R, K, w)):
        a, b = check_algorithms(C, C.G1()(A), C.G2()(B)).coordinates()
        assert -b / (1 + a) == expected  # the value is (1 - g i) / (1 + g i)


@pytest.mark.parametrize("name, key", [("bls12-381", "cfrg_BLS12_381"), ("bn462", "cfrg_BN462")])
def test_cfrg(outside, name, key):
    record, C = outside("standards")["vectors"][key], sp.named_curve(name)
    P, Q = points(C, record)
    assert (C.G1().gen(), C.G2().gen()) == (P, Q)
    assert C.pairing(P, Q).coordinates() == numbers(record["value"])


def test_cfrg_bls48_581(outside):
    record = outside("standards")["vectors"]["cfrg_BLS48_581"]
    p, r, t = (numbers(record[key]) for key in ("p", "r", "trace"))
    tower = [
        [[1], [0]],
        [[1, 1], [0]],
        [[0, 0, 1], [0]],
        [[0] * 4 + [1], [0], [0]],
        [[0] * 8 + [1], [0]],
    ]
    twist = {"degree": 6, "omega": [0] * 25 + [1]}
    E = elliptic_curve(GF(p, proof=False), [0, 1])
    C = sp.PairingCurve(E, r, p + 1 - t, tower=tower, twist=twist)
    assert (C.pairing(*points(C, record)) ** 3).coordinates() == numbers(record["value"])


@pytest.mark.parametrize(
    "name, key", [("bn254", "eip197_bn254"), ("bls12-381", "eip2537_bls12_381")]
)
def test_ethereum(outside, name, key):
    C = sp.named_curve(name)
    for case in outside("standards")["vectors"][key]["cases"]:
        pairs = [points(C, pair) for pair in case["pairs"]]
        for algorithm in (None, "optimal-ate-fast", "tate"):
            assert C.pairing_product(pairs, algorithm).is_one() == case["product_is_one"]


def test_the_fast_powers_are_those_of_other_libraries():
    u = -(2**62 + 2**55 + 1)
    for name, power in [("bn254-nogami", 2 * u * (6 * u * u + 3 * u + 1)), ("bls12-381", 3)]:
        C = sp.named_curve(name)
        P, Q = C.G1().random_element(), C.G2().random_element()
        assert C.pairing(P, Q, "optimal-ate-fast") == C.pairing(P, Q) ** power


def test_zcash_bytes_agree_with_arkworks():
    peer = pytest.importorskip("py_arkworks_bls12381")
    C = sp.named_curve("bls12-381")
    for G, theirs in ((C.G1(), peer.G1Point()), (C.G2(), peer.G2Point())):
        for n in (*range(8), 2**63 + 5):
            encoded = bytes((theirs * peer.Scalar(n)).to_compressed_bytes())
            assert (n * G.gen()).to_bytes("zcash") == encoded
            assert G.from_bytes(encoded, "zcash") == n * G.gen()


def test_the_toy_values():
    K = field(59, [1, 0, 1], "i")
    P, Q = EllipticCurve(GF(59), [1, 0])(25, 30), EllipticCurve(K, [1, 0])(-25, K([0, 30]))
    assert sp.weil_pairing(P, Q, 5) == K([46, 56])
    assert sp.tate_pairing(P, Q, 5) == K([42, 40])


ESSENTIAL = "small_characteristic or residue_class or cfrg_BLS12 or ethereum or 512_trace_zero"


@pytest.mark.parametrize("path", ["portable", "no-avx512"])
@pytest.mark.parametrize("chosen", [ESSENTIAL, slow("not other_paths")], ids=["essential", "all"])
def test_the_other_paths(chosen, path):
    files = ["tests/pairings/test_known_answers.py", "tests/pairings/test_eta_families.py"]
    options = ["-q", "-x", "-p", "no:cacheprovider", "-m", "not slow", "-k", chosen]
    code = f"""
import pytest, sage_pairings as sp
assert "AVX-512" not in sp.kernel_info()["extensions"]
assert sp.kernel_info()["path"] == "portable" or {path != "portable"}
raise SystemExit(pytest.main({options + files}))
"""
    run_python("-c", code, SAGE_PAIRINGS_CPU=path, PYTEST_ADDOPTS="")
