"""What users may have stored must never change: curves, bytes, hashes, values and pickles.

Running this file adds the records of new curves to tests/data/stored.json. It changes none.
"""

import json
import pickle
from base64 import b64decode, b64encode
from hashlib import sha256

import pytest
from toy_curves import ROOT, data, field

import sage_pairings as sp
from sage_pairings._sage import GF, EllipticCurve

CHOSEN = {  # the rules choose the tower, twist, vector and generators of these
    "toy-k1": lambda: sp.PairingCurve(EllipticCurve(GF(31), [0, 11]), 5),
    "toy-k2": lambda: sp.PairingCurve(EllipticCurve(GF(59), [0, 1]), 5),
    "toy-k12": lambda: sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97),
    "toy-duursma-lee": lambda: sp.supersingular_curve(GF(7), 1),
    "toy-trace-zero": lambda: sp.rubin_silverberg_curve(field(2, {7: 1, 1: 1, 0: 1}), 1),
}
NAMES = [*sp.curve_names(), *CHOSEN]
PICKLED = ["ss3-97", "genus2-79", "bn254", "toy-k1", "toy-trace-zero"]


def curve(name):
    return CHOSEN[name]() if name in CHOSEN else sp.named_curve(name)


def digest(*parts):
    return sha256(b"".join(parts)).hexdigest()[:32]


def record(name):
    C = curve(name)
    P, Q = C.G1().gen(), C.G2().gen()
    z, definition = C.pairing(P, Q), C.definition()
    return {
        "tower": str(C.tower()),
        "twist": str(C.twist()),
        "ate_vector": str(C.ate_vector()),
        "generators": digest(str(definition["generators"]).encode()),
        "definition": digest(json.dumps(definition, sort_keys=True).encode()),
        "G1": (12346 * P).to_bytes().hex(),
        "G2": digest((12346 * Q).to_bytes()),
        "GT": digest(z.to_bytes()),
        "pairing": digest(z.to_bytes("full")),
        "hash_to": digest(*(G.hash_to(b"message", b"tag").to_bytes() for G in (C.G1(), C.G2()))),
    }


def to_pickle(name):
    C = curve(name)
    return [C, C.G2(), 3 * C.G1().gen(), 3 * C.G2().gen(), C.GT().gen() ** 3]


@pytest.mark.parametrize("name", NAMES)
def test_the_record_of_each_curve(name):
    assert record(name) == data("stored")["curves"][name]


@pytest.mark.parametrize("name", PICKLED)
def test_old_pickles_load(name):
    assert pickle.loads(b64decode(data("stored")["pickles"][name])) == to_pickle(name)


if __name__ == "__main__":
    stored = data("stored")
    for name in NAMES:
        stored["curves"].setdefault(name, record(name))
    for name in PICKLED:
        stored["pickles"].setdefault(name, b64encode(pickle.dumps(to_pickle(name), 4)).decode())
    (ROOT / "tests" / "data" / "stored.json").write_text(json.dumps(stored, indent=1) + "\n")
