"""The stored formats, rebuilt from docs/protocols.md with Sage's own arithmetic and hashlib."""

from hashlib import shake_256
from itertools import count
from math import gcd

import pytest

import sage_pairings as sp

S = 2**61 - 1


def secret_key(C, s=S):
    return s.to_bytes((C.subgroup_order().nbits() + 7) // 8)


def frame(label, dst, data):
    return b"".join(len(x).to_bytes(8) + x for x in (b"sage-pairings " + label, dst, data))


def masked(label, key, data):
    pad = shake_256(frame(label, b"", key)).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, pad, strict=True))


def draws(seed, bound):
    length = (int(bound).bit_length() + 7) // 8 + 16
    return (int.from_bytes(shake_256(seed + i.to_bytes(8)).digest(length)) % bound for i in count())


def sage_pairing(C, P, Q):
    A, B = C.lift(P, Q)
    tate = A.tate_pairing(B, C.subgroup_order(), C.embedding_degree(), C.base_field().order())
    return C.GT()(tate ** C.tate_exponent())


@pytest.fixture(params=["bkls-512", "scott-nss-512", "mnt6-157"])
def C(request):
    return sp.named_curve(request.param)


def test_signature(C):
    point = S * C.G1().hash_to(b"hello", b"BLS").point()
    assert sp.BLS(C).sign(secret_key(C), b"hello") == C.G1()(point).to_bytes()
    short = sp.BLS(C, x_only=True).sign(secret_key(C), b"hello")
    assert short == int(point[0]).to_bytes((C.base_field().order().nbits() + 7) // 8)
    assert sp.BLS(C).public_key(secret_key(C)) == C.G2()(S * C.G2().gen().point()).to_bytes()


def test_basic_ciphertext(C):
    ibe, H, Q = sp.BasicIdent(C), C.G1().hash_to(b"bob", b"IBE"), C.G2().gen()
    public, key = ibe.public_key(secret_key(C)), ibe.extract(secret_key(C), b"bob")
    assert (public, key) == ((S * Q).to_bytes(), b"\1" + (S * H).to_bytes())
    shared = sage_pairing(C, H, Q) ** (77 * S)
    ciphertext = (77 * Q).to_bytes() + masked(b"IBE H2", shared.to_bytes("full"), b"hello")
    assert ibe.decrypt(public, key, ciphertext) == b"hello"


def test_full_ciphertext(C):
    ibe, H, Q = sp.FullIdent(C), C.G1().hash_to(b"bob", b"IBE"), C.G2().gen()
    sigma, r = bytes(range(32)), C.subgroup_order()
    n = next(n for n in draws(frame(b"IBE H3", sigma, b"hello"), r) if gcd(n, r) == 1)
    shared = sage_pairing(C, H, Q) ** (n * S)
    body = sigma + masked(b"IBE H4", sigma, b"hello")
    ciphertext = (n * Q).to_bytes() + masked(b"IBE H2", shared.to_bytes("full"), body)
    key = ibe.extract(secret_key(C), b"bob")
    assert ibe.decrypt((S * Q).to_bytes(), key, ciphertext) == b"hello"


def test_shared_key(C):
    joux, P, Q = sp.Joux(C), C.G1().gen(), C.G2().gen()
    B, Z = (joux.public_key(secret_key(C, s)) for s in (5, 7))
    assert (5 * P).to_bytes() + (b"" if P == Q else (5 * Q).to_bytes()) == B
    shared = (sage_pairing(C, P, Q) ** (35 * S)).to_bytes("full")
    assert joux.shared_key(secret_key(C), B, Z) == masked(b"Joux", shared, bytes(32))


@pytest.mark.parametrize("name", ["scott-nss-512", "scott-nss-512-quartic"])
def test_an_identity_goes_to_the_twist_exactly_when_x_misses_the_curve(name):
    C = sp.named_curve(name)
    ibe, F, w = sp.FullIdent(C, variant="twist"), C.base_field(), C.extension_field().gen()
    public, sides = ibe.public_key(secret_key(C)), set()
    assert public == (S * C.G2().gen()).to_bytes() + (S * C.G1().gen()).to_bytes()
    for identity in (bytes([i]) for i in range(8)):
        x = F(next(draws(frame(b"curve or twist", b"IBE", identity), F.order())))
        side, G, x = (1, C.G1(), x) if C.curve().is_x_coord(x) else (2, C.G2(), x / F(w**2))
        key = ibe.extract(secret_key(C), identity)
        assert key[0] == side
        assert G.from_bytes(key[1:]).point()[0] == (S * G.cofactor() * G.curve().lift_x(x))[0]
        assert ibe.decrypt(public, key, ibe.encryptor(public)(identity, b"hi")) == b"hi"
        assert ibe.decryptor(public, key)(ibe.encrypt(public, identity, b"hi")) == b"hi"
        sides.add(side)
    assert sides == {1, 2}


def test_degenerate_encryption_pairs_two_points():
    C = sp.named_curve("genus2-103")
    ibe, G = sp.BasicIdent(C, variant="degenerate"), C.G1()
    H, D = G.hash_to(b"bob", b"IBE", degenerate=True), G.hash_to(b"", b"IBE base", degenerate=True)
    public = ibe.public_key(secret_key(C))
    assert S * G.from_bytes(public) == D
    assert ibe.extract(secret_key(C), b"bob") == b"\1" + (S * H).to_bytes()
    pad = masked(b"IBE H2", (C.pairing(H, D) ** 5).to_bytes("full"), b"hi")
    ciphertext = (5 * G.from_bytes(public)).to_bytes() + pad
    assert ibe.decrypt(public, ibe.extract(secret_key(C), b"bob"), ciphertext) == b"hi"


@pytest.mark.parametrize("kind", ["genus 2", "trace zero"])
def test_x_only_signatures_of_every_header_verify(kind):
    C = sp.named_curve("genus2-103")
    if kind == "trace zero":
        C = sp.rubin_silverberg_curve(C.base_field(), 1)
    full, short, secret = sp.BLS(C), sp.BLS(C, x_only=True), secret_key(C)
    verify, headers = short.verifier(short.public_key(secret)), set()
    for message in (bytes([i]) for i in range(32)):
        signature = full.sign(secret, message)
        assert short.sign(secret, message) == signature[-26:]
        assert verify(message, signature[-26:])
        headers.add(signature[:-26])
    assert len(headers) >= 4
