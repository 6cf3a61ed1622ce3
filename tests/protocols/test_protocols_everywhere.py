"""Each protocol on every named curve, and on one curve of every other kind."""

from random import Random

import pytest

import sage_pairings as sp
from sage_pairings._sage import GF, EllipticCurve

# Every r has a prime factor above 2^29, so that no wrong input is accepted by chance.
OTHERS = {
    "duursma-lee": lambda: sp.supersingular_curve(GF(7**5, "z"), 3),
    "rubin-silverberg": lambda: sp.rubin_silverberg_curve(GF(2**23, "z"), 0),
    "genus2-subgroup": lambda: sp.supersingular_curve(
        (J := sp.named_curve("genus2-103")).base_field(), 0, genus=2, r=J.large_prime()
    ),
    "two-large-primes": lambda: sp.supersingular_prime_curve(
        128, r=(2**31 - 1) * (2**61 - 1), seed=1
    ),
    "k1": lambda: sp.cocks_pinch(1, -7, 48, seed=1),
    "k5-no-twist": lambda: sp.cocks_pinch(5, -7, 48, seed=1),
}


CURVES = [
    pytest.param(name, marks=[pytest.mark.slow] * (name == "duursma-lee"))
    for name in [*sp.curve_names(), *OTHERS]
]


@pytest.fixture(scope="module", params=CURVES)
def C(request):
    name = request.param
    return OTHERS[name]() if name in OTHERS else sp.named_curve(name)


def variants(C):
    yield None
    if C.genus() > 1 and C.cofactor() == 1:
        yield "degenerate"
    if C.embedding_degree() == 2 and C.twist():
        yield "twist"


def flipped(data, index):
    changed = bytearray(data)
    changed[index] ^= 1
    return bytes(changed)


@pytest.mark.parametrize("x_only", [False, True])
def test_bls(C, x_only):
    bls = sp.BLS(C, x_only=x_only)
    (secret, public), (other_secret, other_public) = bls.keygen(), bls.keygen()
    signature, verify = bls.sign(secret, b"message"), bls.verifier(public)
    assert bls.verify(public, b"message", signature)
    assert verify(b"message", signature)
    assert not verify(b"massage", signature)
    assert not verify(b"message", bls.sign(other_secret, b"message"))
    assert not verify(b"message", flipped(signature, -1))
    assert not bls.verify(other_public, b"message", signature)


def test_aggregation(C):
    bls = sp.BLS(C)
    (a, A), (b, B) = bls.keygen(), bls.keygen()
    both = bls.aggregate([bls.sign(a, b"yes"), bls.sign(b, b"no")])
    assert bls.verify_aggregate([(A, b"yes"), (B, b"no")], both)
    assert not bls.verify_aggregate([(B, b"yes"), (A, b"no")], both)


@pytest.mark.parametrize("scheme", [sp.BasicIdent, sp.FullIdent])
def test_encryption(C, scheme):
    for variant in variants(C):
        ibe, message = scheme(C, variant=variant), b"a message of some length"
        master, public = ibe.keygen()
        key = ibe.extract(master, b"bob")
        decrypt = ibe.decryptor(public, key)
        assert ibe.decrypt(public, key, ibe.encryptor(public)(b"bob", message)) == message
        ciphertext = ibe.encrypt(public, b"bob", message)
        assert message not in ciphertext
        assert decrypt(ciphertext) == message
        if scheme is sp.BasicIdent:
            assert decrypt(flipped(ciphertext, -1)) == flipped(message, -1)
        else:
            with pytest.raises(ValueError, match="it was changed"):
                decrypt(flipped(ciphertext, -1))


def test_key_agreement(C):
    joux = sp.Joux(C)
    (a, A), (b, B), (c, Z) = joux.keygen(), joux.keygen(), joux.keygen()
    key = joux.shared_key(a, B, Z)
    assert key == joux.shared_key(b, Z, A) == joux.shared_key(c, B, A)
    assert key != joux.shared_key(a, B, B)


def test_random_bytes(C):
    """Each decoder gets noise: of any length, of its own length, and after a valid first byte."""
    random = Random(6)

    def noise(valid):
        yield random.randbytes(random.randrange(2 * len(valid)))
        yield random.randbytes(len(valid))
        yield valid[:1] + random.randbytes(len(valid) - 1)
        yield valid[:-2] + random.randbytes(2)

    for bls in sp.BLS(C), sp.BLS(C, x_only=True):
        secret, public = bls.keygen()
        signature, verify = bls.sign(secret, b""), bls.verifier(public, precompute=False)
        assert not any(verify(b"other", data) for data in noise(signature))
    assert not any(bls.verify(data, b"other", signature) for data in noise(public))

    ibe, joux = sp.FullIdent(C), sp.Joux(C)
    key, ciphertext = ibe.extract(secret, b"bob"), ibe.encrypt(public, b"eve", b"hi")
    for data in noise(ciphertext):
        with pytest.raises(ValueError, match="bad ciphertext"):
            ibe.decrypt(public, key, data)

    # Noise is sometimes a key. If not, the error says whose fault it is.
    decoders = [
        (secret, bls.public_key, "secret key"),
        (public, lambda data: ibe.encryptor(data, precompute=False), "public key"),
        (key, lambda data: ibe.decryptor(public, data, precompute=False), "private key"),
        (joux.public_key(secret), lambda data: joux.shared_key(secret, data, data), "public key"),
    ]
    for valid, decode, name in decoders:
        for data in noise(valid):
            try:
                decode(data)
            except ValueError as error:
                assert str(error).startswith(f"bad {name}: ")
            else:
                assert len(data) == len(valid)


@pytest.mark.parametrize(
    ("build", "rounds"),
    [
        (lambda: sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5), 20),
        (lambda: sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97), 20),
        (lambda: sp.PairingCurve(EllipticCurve(GF(419), [1, 0]), 105), 20),
        (lambda: sp.supersingular_curve(GF(7), 1), 3),
    ],
    ids=["k2", "k12", "composite", "duursma-lee"],
)
def test_toy_curves(build, rounds):
    """Here lines vanish and hashes collide, and honest parties must still succeed."""
    C = build()
    bls, ibe, joux = sp.BLS(C, x_only=True), sp.FullIdent(C), sp.Joux(C)
    for i in range(rounds):
        text, (s, S), (t, T) = bytes([i]), bls.keygen(), joux.keygen()
        assert bls.verifier(S)(text, bls.sign(s, text))
        assert ibe.decrypt(S, ibe.extract(s, text), ibe.encrypt(S, text, text)) == text
        assert joux.shared_key(s, T, T) == joux.shared_key(t, T, joux.public_key(s))
