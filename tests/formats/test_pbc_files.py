"""PBC parameter files: PBC's own known answers, round trips, and files as people save them."""

import json

import pytest

import sage_pairings as sp
from sage_pairings._sage import GF, ZZ, EllipticCurve, PolynomialRing, _sage

TYPE_A = "type a\nq 1019\nh 60\nr 17\nexp2 4\nexp1 1\nsign1 1\nsign0 -1\n"


def load(tmp_path, text):
    path = tmp_path / "in.param"
    path.write_bytes(text.encode())
    return sp.load_curve(path)


def written(C, tmp_path):
    C.write(tmp_path / "out.param", overwrite=True)
    return (tmp_path / "out.param").read_text()


def values(text):
    return dict(line.split() for line in text.splitlines())


def flatten(nested):
    return [n for item in nested for n in flatten(item)] if isinstance(nested, list) else [nested]


@pytest.mark.parametrize("key", ["a", "d159", "f", "g149"])
def test_pbc_values_over_prime_fields(key, outside, tmp_path):
    record = outside("pbc")["params"][key]
    C = load(tmp_path, record["param"])
    assert values(written(C, tmp_path)) == values(record["param"])
    K, k = C.extension_field(), C.embedding_degree()

    # The tower's basis inside the flat field, by linear algebra on values known in both forms.
    z = C.pairing(C.G1().gen(), C.G2().gen())
    powers = [z**i for i in range(k)]
    inverse = _sage.matrix(C.base_field(), [w.coordinates() for w in powers]).inverse()
    basis = [sum(K(int(c)) * w.field_element() for c, w in zip(row, powers, strict=True))
             for row in inverse]  # fmt: skip

    def element(nested):
        return sum(c * e for c, e in zip(flatten(nested), basis, strict=False))

    E = EllipticCurve(K, [int(a) for a in C.curve().a_invariants()])
    for vector in record["vectors"]:
        P, (x, y), expected = (json.loads(vector[name]) for name in "PQe")
        x, y = element(x), element(y)
        if key == "a":
            Q = E(-x, basis[1] * y)
        else:
            top = basis[2 if key == "f" else k // 2]
            Q = E(x / top**2, y / top**3)
        assert sp.tate_pairing(E(P), Q, C.subgroup_order(), k) == element(expected)


def test_pbc_values_of_type_i(outside, tmp_path):
    record = outside("pbc")["params"]["i"]
    C = load(tmp_path, record["param"])
    assert written(C, tmp_path) == record["param"]

    def elements(text):
        words = [int(word) for word in text.strip(",").split(",")]
        planes = [low + (high << 64) for low, high in zip(words[::2], words[1::2], strict=True)]
        return [
            C.base_field()([(ones >> j & 1) + 2 * (twos >> j & 1) for j in range(97)])
            for ones, twos in zip(planes[::2], planes[1::2], strict=True)
        ]

    for vector in record["vectors"]:
        value = C.pairing(C.G1()(elements(vector["P"])), C.G2()(elements(vector["Q"])))
        assert list(value.coordinates()) == elements(vector["e"])


def type_e():
    r = 2**16 + 2**3 - 1
    h = next(3 * h * h for h in range(2, 999, 2) if ZZ(3 * h * h * r * r + 1).is_prime())
    return sp.PairingCurve(sp.cm_curve(h * r * r + 1, 2), r, h * r * r)


@pytest.mark.parametrize(
    ("letter", "make"),
    [
        ("a", lambda: sp.named_curve("bkls-512")),
        ("a1", lambda: sp.supersingular_prime_curve(40, r=1009 * 1013, seed=1)),
        ("d", lambda: sp.named_curve("mnt6-157")),
        ("d", lambda: sp.cocks_pinch(6, -3, 32, seed=1)),
        ("e", type_e),
        ("f", lambda: sp.named_curve("bn254")),
        ("f", lambda: sp.family("bn").generate(70, seed=2)),
        ("g", lambda: sp.named_curve("freeman-k10")),
        ("i", lambda: sp.named_curve("ss3-97")),
    ],
)
def test_our_curves_round_trip(letter, make, tmp_path):
    C = make()
    text = written(C, tmp_path)
    loaded = load(tmp_path, text)
    assert values(text)["type"] == letter and written(loaded, tmp_path) == text
    for key in ("p", "modulus", "a_invariants", "order", "r"):
        assert loaded.definition().get(key) == C.definition().get(key)
    assert loaded.verify()


def test_type_f_keeps_the_coordinates_of_g2(tmp_path):
    C = sp.named_curve("bn254")
    v = {key: int(n) for key, n in values(written(C, tmp_path)).items() if key != "type"}
    F = GF(v["q"], proof=False)
    s = PolynomialRing(F, "s").gen()
    x, y = (s.parent()(c) for c in C.definition()["generators"][1])
    assert (y**2 - x**3 + (v["alpha0"] + v["alpha1"] * s) * v["b"]) % (s**2 - v["beta"]) == 0


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("bls12-381", "prime order"),
        ("tanaka-k8", "only k = 1, 2, 6, 10 and 12"),
        ("scott-nss-512", "for k = 2"),
        ("ss2-239", "characteristic 3"),
        ("ss3-163", "modulus"),
    ],
)
def test_curves_with_no_type(name, reason, tmp_path):
    with pytest.raises(ValueError, match=f"no PBC type.*{reason}"):
        sp.named_curve(name).write(tmp_path / "c.param")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TYPE_A.replace("\n", "\r\n"),
        TYPE_A.replace("\n", "\r"),
        "# type f, once\n\n" + TYPE_A.replace("\n", "  # q 5\n\n"),
        "A curve for the tests\n" + TYPE_A.replace("r 17", "r 17\nextra 12\n34"),
        TYPE_A.upper(),
        json.dumps(TYPE_A),
        "\n".join(reversed(TYPE_A.splitlines())),
        TYPE_A.replace(" ", " = "),
        TYPE_A.replace(" ", ":\t"),
        TYPE_A.replace("\n", " "),
        TYPE_A.replace("q 1019", "q\n10\n19"),
        TYPE_A.replace("1019", "0x3\nfb"),
        TYPE_A.replace("1019", "1,019").replace("-1", "\u22121").replace("17", "2^4\n + 1"),
        TYPE_A + "q 1019\n",
    ],
)
def test_files_as_people_save_them(text, tmp_path):
    C = load(tmp_path, text)
    assert (C.base_field().order(), C.subgroup_order()) == (1019, 17)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("q 1019\n", "'type' is missing"),
        (TYPE_A + "type f\n", "'type' is given twice"),
        (TYPE_A.replace("type a", "type z"), "unknown PBC type 'z'"),
        (TYPE_A.replace("h 60\n", ""), "key 'h' is missing"),
        (TYPE_A.replace("h 60", "h"), "line 3, key 'h': the value is missing"),
        (TYPE_A + "q 1021\n", "lines 2 and 9"),
        (TYPE_A.replace("1019", "1.019"), "line 2, key 'q'"),
        (TYPE_A.replace("1019", "3fb"), "needs 0x"),
        (TYPE_A.replace("exp2 4", "exp2 5"), "line 4, key 'r'"),
        (TYPE_A.replace("exp2 4", "exp2 10^20"), "line 5, key 'exp2' must be at most"),
        (TYPE_A.replace("1019", "1087").replace("60", "64") + "sign0 1\n", "different values"),
        (TYPE_A.replace("1019", "1155").replace("60", "68"), "'p is prime' fails"),
        (TYPE_A.replace("1019", "101").replace("60", "6"), "'order of the equation' fails"),
        ("type i\nm 97\nt 13\nn (3^97 + 3^49 + 1)/7\nn2 7\n", "'modulus' fails"),
    ],
)
def test_faults_are_named(text, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        load(tmp_path, text)
