import pickle

import pytest

import sage_pairings as sp
from sage_pairings._sage import _sage

PROTOCOLS = [sp.BLS, sp.BasicIdent, sp.FullIdent, sp.Joux]


@pytest.fixture(params=["bn254", "bkls-512", "genus2-103"])
def C(request):
    return sp.named_curve(request.param)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_constructors(protocol):
    with pytest.raises(TypeError, match="expected a PairingCurve"):
        protocol("bn254")
    scheme = protocol(sp.named_curve("bn254"))
    assert repr(scheme) == f"{protocol.__name__} on bn254"
    secret, public = scheme.keygen()
    assert pickle.loads(pickle.dumps(scheme)).public_key(secret) == public


@pytest.mark.parametrize(
    ("name", "variant", "reason"),
    [
        ("bn254", "twist", "needs k = 2"),
        ("bkls-512", "twist", "quadratic twist"),
        ("ss2-239", "degenerate", "genus > 1"),
        ("bn254", "fast", "unknown variant"),
    ],
)
def test_variants_say_what_they_need(name, variant, reason):
    with pytest.raises(ValueError, match=reason):
        sp.FullIdent(sp.named_curve(name), variant=variant)


@pytest.mark.parametrize("scheme", [sp.BasicIdent, sp.FullIdent])
def test_secrets_do_not_follow_sages_seed(scheme):
    ibe, seen = scheme(sp.named_curve("bn254")), set()
    _, public = ibe.keygen()
    for _ in range(2):
        _sage.set_random_seed(1)
        seen |= {ibe.keygen(), ibe.encrypt(public, b"bob", b"hi")}
    assert len(seen) == 4


def test_bad_secret_keys(C):
    bls, r = sp.BLS(C), int(C.subgroup_order())
    length = len(bls.keygen()[0])
    for s in {0, r, r + 1, r // int(C.large_prime())} - {1}:
        with pytest.raises(ValueError, match="below r and prime to r"):
            bls.sign(s.to_bytes(length), b"")
    with pytest.raises(ValueError, match=f"expected {length} bytes, not 1"):
        bls.sign(b"\1", b"")


def test_text_is_not_bytes():
    C = sp.named_curve("bkls-512")
    bls, ibe = sp.BLS(C), sp.FullIdent(C)
    secret, public = bls.keygen()
    signature, key = bls.sign(secret, b"m"), ibe.extract(secret, b"bob")
    calls = [
        (bls.sign, secret, b"m"),
        (bls.verify, public, b"m", signature),
        (bls.verifier(public), b"m", signature),
        (ibe.extract, secret, b"bob"),
        (ibe.encrypt, public, b"bob", b"m"),
        (ibe.decrypt, public, key, ibe.encrypt(public, b"bob", b"m")),
        (sp.Joux(C).shared_key, secret, public, public),
    ]
    for call, *arguments in calls:
        assert call(*map(bytearray, arguments))
        for i in range(len(arguments)):
            with pytest.raises(TypeError, match="must be bytes, not str"):
                call(*arguments[:i], "text", *arguments[i + 1 :])


def test_the_identity_is_no_key(C):
    zero1, zero2 = C.G1().zero().to_bytes(), C.G2().zero().to_bytes()
    bls, ibe, joux = sp.BLS(C), sp.BasicIdent(C), sp.Joux(C)
    (secret, public), (_, share) = bls.keygen(), joux.keygen()
    assert not bls.verify(zero2, b"m", zero1)
    assert not bls.verify_aggregate([(public, b"m"), (zero2, b"n")], bls.sign(secret, b"m"))
    for call, *arguments in [
        (bls.verifier, zero2),
        (ibe.encrypt, zero2, b"bob", b"m"),
        (ibe.decryptor, public, b"\1" + zero1),
        (ibe.decrypt, public, ibe.extract(secret, b"bob"), zero2 + b"m"),
        (joux.shared_key, secret, share, bytes(len(share))),
    ]:
        with pytest.raises(ValueError, match="it is the identity"):
            call(*arguments)


def test_a_key_of_small_order_is_refused():
    C = sp.named_curve("genus2-103")
    weak = C.large_prime() * C.G1().gen()
    with pytest.raises(ValueError, match="small order"):
        sp.BLS(C).verifier(weak.to_bytes())


@pytest.mark.parametrize("x_only", [False, True])
def test_malformed_signatures_are_false(C, x_only):
    bls = sp.BLS(C, x_only=x_only)
    secret, public = bls.keygen()
    good, verify = bls.sign(secret, b"m"), bls.verifier(public)
    other_form = sp.BLS(C, x_only=not x_only).sign(secret, b"m")
    for data in b"", good[:-1], good + b"\0", bytes(len(good)), b"\xff" * len(good), other_form:
        assert verify(b"m", data) is False
        assert bls.verify(public, b"m", data) is False


def test_a_signature_is_unique():
    """The pairing cannot see a point of order 2 that is added to it; the subgroup check does."""
    C = sp.named_curve("bkls-512")
    bls = sp.BLS(C)
    secret, public = bls.keygen()
    S = C.G1().from_bytes(bls.sign(secret, b"m"))
    x = int((S.point() + C.curve()(0, 0))[0]).to_bytes(64)
    for data in b"\2" + x, b"\3" + x, (-S).to_bytes():
        assert not bls.verify(public, b"m", data)
    assert not sp.BLS(C, x_only=True).verify(public, b"m", x)


def test_a_rogue_key_forges_nothing():
    C = sp.named_curve("bn254")
    bls, G2 = sp.BLS(C), C.G2()
    (_, honest), (secret, own) = bls.keygen(), bls.keygen()
    rogue, forged = G2.from_bytes(own) - G2.from_bytes(honest), bls.sign(secret, b"m")
    assert bls.verify((rogue + G2.from_bytes(honest)).to_bytes(), b"m", forged)
    with pytest.raises(ValueError, match="messages must differ"):
        bls.verify_aggregate([(honest, b"m"), (rogue.to_bytes(), b"m")], forged)


def test_bad_aggregates():
    C = sp.named_curve("bn254")
    bls, short = sp.BLS(C), sp.BLS(C, x_only=True)
    secret, public = bls.keygen()
    assert not bls.verify_aggregate([], C.G1().zero().to_bytes())
    assert not bls.verify_aggregate([(public, b"m")], b"short")
    with pytest.raises(ValueError, match="no signatures"):
        bls.aggregate([])
    with pytest.raises(ValueError, match="expected 33 bytes"):
        bls.aggregate([b"short"])
    with pytest.raises(TypeError, match="pairs"):
        bls.verify_aggregate([public], bls.sign(secret, b"m"))
    with pytest.raises(ValueError, match="signs are lost"):
        short.aggregate([short.sign(secret, b"m")])
    with pytest.raises(ValueError, match="signs are lost"):
        short.verify_aggregate([(public, b"m")], short.sign(secret, b"m"))


@pytest.mark.parametrize("message", [b"", b"hello"])
def test_every_change_to_a_full_ciphertext_is_rejected(C, message):
    ibe = sp.FullIdent(C)
    master, public = ibe.keygen()
    decrypt = ibe.decryptor(public, ibe.extract(master, b"bob"))
    good = ibe.encrypt(public, b"bob", message)
    assert decrypt(good) == message
    changed = [good[:i] + bytes([good[i] ^ 1]) + good[i + 1 :] for i in range(len(good))]
    cut = [good[:n] for n in (0, 1, len(public), len(good) - 1)]
    for data in *changed, *cut, good + b"\0", ibe.encrypt(public, b"eve", message):
        with pytest.raises(ValueError, match="bad ciphertext"):
            decrypt(data)


def test_joux_refuses_halves_that_disagree():
    C = sp.named_curve("bn254")
    joux = sp.Joux(C)
    (a, A), (_, B) = joux.keygen(), joux.keygen()
    with pytest.raises(ValueError, match="different secret keys"):
        joux.shared_key(a, B, A[:33] + B[33:])
