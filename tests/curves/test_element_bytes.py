"""Encodings, hashing and compression."""

import pickle
from hashlib import shake_256
from itertools import count, product

import pytest
from toy_curves import check_bytes, dense_field, named_curves, rng, toy

import sage_pairings as sp
from sage_pairings._sage import GF, EllipticCurve


def formats(G):
    for format in (None, "zcash", "full", "torus3"):
        try:
            G.gen().to_bytes(format)
        except ValueError:
            continue
        yield format


def decode(G, data, format):
    """The element, which must have these very bytes, or None."""
    try:
        x = G.from_bytes(data, format)
    except ValueError:
        return None
    assert x.to_bytes(format) == data
    return x


@pytest.mark.parametrize("name", named_curves("ss2-1223", "ss3-509"))
def test_round_trips_and_damaged_bytes(name):
    C = sp.named_curve(name)
    for G in dict.fromkeys([C.G1(), C.G2(), C.GT()]):
        x, identity = G.random_element(), G.one() if G is C.GT() else G.zero()
        for format in formats(G):
            data = x.to_bytes(format)
            assert G.from_bytes(bytearray(data), format) == x
            assert G.from_bytes(identity.to_bytes(format), format) == identity
            for wrong in (b"", data[:-1], data + b"\0", b"\xff" * len(data)):
                assert decode(G, wrong, format) is None
            for place in (0, 1, -1):
                damaged = bytearray(data)
                damaged[place] ^= 1 << rng().randrange(8)
                assert decode(G, bytes(damaged), format) != x
            decode(G, rng().randbytes(len(data)), format)


def small_curves():
    yield toy()
    yield sp.PairingCurve(EllipticCurve(GF(31), [0, 11]), 5)
    yield sp.PairingCurve(EllipticCurve(GF(31), [0, 1]), 6)
    yield sp.PairingCurve(EllipticCurve(GF(19), [0, 2]), 13)
    yield sp.supersingular_curve(dense_field(2, 5), 0)
    yield sp.supersingular_curve(dense_field(3, 5), 1, r=31)


def test_each_element_has_exactly_one_encoding():
    for C in small_curves():
        for G in dict.fromkeys([C.G1(), C.G2()]):
            length = len(G.gen().to_bytes())
            tails = range(256) if length == 2 else range(G.curve().base_ring().order() + 9)
            strings = (bytes([t]) + n.to_bytes(length - 1) for t in range(6) for n in tails)
            found = [x for data in strings if (x := decode(G, data, None)) is not None]
            assert len(found) == len(set(found)) == G.order()


def test_each_divisor_has_exactly_one_encoding():
    G = sp.supersingular_curve(dense_field(2, 5), 1, genus=2).G1()
    strings = product(range(4), range(5), range(33), range(33))
    found = [x for data in strings if (x := decode(G, bytes(data), None)) is not None]
    assert len(found) == len(set(found)) == G.order()


def test_small_random_bytes_to_every_decoder():
    curves = [*small_curves(), sp.rubin_silverberg_curve(dense_field(2, 5), 1)]
    for C in [*curves, sp.supersingular_curve(GF(7), 1)]:
        for G in dict.fromkeys([C.G1(), C.G2(), C.GT()]):
            for format in formats(G):
                length = len(G.gen().to_bytes(format))
                for bound in (2, 4, 7, 32, 256) * 20:
                    decode(G, bytes(rng().randrange(bound) for _ in range(length)), format)


def test_the_reasons():
    G = toy().G1()
    for data, reason in [
        (b"\2", "expected 2 bytes"),
        (b"\2\x3b", "out of range"),
        (b"\0\1", "not canonical"),
        (b"\6\x19", "not canonical"),
        (b"\2\1", "no point"),
        (b"\2\0", "not in the subgroup"),
    ]:
        with pytest.raises(ValueError, match=reason):
            G.from_bytes(data)
    with pytest.raises(TypeError, match="expected bytes"):
        G.from_bytes("0219")
    with pytest.raises(ValueError, match="unknown format"):
        G.gen().to_bytes("sec1")
    with pytest.raises(ValueError, match="three spare bits"):
        sp.named_curve("bn254").G1().gen().to_bytes("zcash")


@pytest.mark.parametrize("name", named_curves("ss2-1223", "ss3-509"))
def test_hashing(name):
    C = sp.named_curve(name)
    for G in dict.fromkeys([C.G1(), C.G2()]):
        points = [G.hash_to(b"ab"), G.hash_to(b"b", dst=b"a"), G.hash_to(b"")]
        assert len(set(points)) == 3 and all(points)
        check_bytes(points[0])


def test_hashing_follows_its_documentation():
    C = sp.named_curve("bls12-381")
    p, parts = int(C.base_field().order()), [b"sage-pairings G1", b"tag", b"message"]
    seed = b"".join(len(part).to_bytes(8) + part for part in parts)
    blocks = (shake_256(seed + n.to_bytes(8)) for n in count())
    for block in blocks:
        x = C.base_field()(int.from_bytes(block.digest(48 + 16)) % p)
        if (x**3 + 4).is_square():
            break
    y = sorted(map(int, (x**3 + 4).sqrt(all=True)))[next(blocks).digest(17)[-1] % 2]
    assert C.G1().hash_to(b"message", b"tag").point() == C.cofactor() * C.curve()(x, y)


def test_other_ways_to_hash():
    for C in (sp.named_curve("bkls-512"), toy(), sp.PairingCurve(EllipticCurve(GF(59), [0, 1]), 5)):
        points = {C.G1().hash_to(bytes([n]), method="scott") for n in range(20)}
        assert all(points) and len(points) == min(20, C.subgroup_order() - 1)
        check_bytes(*points)
    G = sp.named_curve("genus2-79").G1()
    assert G.hash_to(b"", degenerate=True).is_degenerate() and not G.hash_to(b"").is_degenerate()
    with pytest.raises(ValueError, match="needs y"):
        G.hash_to(b"", method="scott")
    with pytest.raises(ValueError, match="unknown method"):
        G.hash_to(b"", method="swu")
    with pytest.raises(TypeError, match="encode text"):
        G.hash_to("alice")


@pytest.mark.parametrize(
    "name", ["ss2-239", "ss3-97", "genus2-79", "bkls-512", "mnt6-157", "freeman-k10", "bn254"]
)
def test_compression(name):
    C = sp.named_curve(name)
    GT, k, n = C.GT(), C.embedding_degree(), rng().randrange(C.subgroup_order())
    z = GT.random_element()
    for factor in (2, 3) if k % 6 == 0 else (2,):
        assert len(z.compress(factor)) == k // factor and GT.one().compress(factor) == []
        assert GT.decompress(z.compress(factor)) == z and GT.decompress([]) == 1
        with pytest.raises(ValueError, match="not in GT"):
            GT.decompress([c + 1 for c in z.compress(factor)])
    t = z.trace()
    assert t.field_element() == z.field_element() + 1 / z.field_element()
    assert t**n == (z**n).trace() == t**-n != t and t**0 == GT.one().trace()
    assert GT.trace_from(t.coordinates()) == pickle.loads(pickle.dumps(t)) == t
    with pytest.raises(ValueError, match="not the trace"):
        GT.trace_from([c + 1 for c in t.coordinates()])
    P, Q = C.G1().random_element(), C.G2().random_element()
    for algorithm in {None, "tate", *{"eta", "ate", "squared-weil"} & set(C.algorithms())}:
        for A in (P, 0 * P):
            value = C.pairing(A, Q, algorithm)
            assert C.compressed_pairing(A, Q, algorithm) == value.trace()
            assert C.compressed_pairing(A, Q, algorithm, "torus") == value.compress()


def test_every_value_of_a_small_group_compresses():
    curves = [sp.supersingular_curve(dense_field(3, 5), b) for b in (1, -1)]
    curves += [sp.supersingular_curve(dense_field(2, 5), 1, genus=2)]
    for C in [*curves, sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97)]:
        for z in C.GT():
            assert C.GT().decompress(z.compress(2)) == C.GT().decompress(z.compress(3)) == z


def test_compression_needs_the_right_k():
    for name, factor in [("le-liu-k9", 2), ("ss2-239", 3), ("bn254", 4)]:
        with pytest.raises(ValueError, match="cannot compress"):
            sp.named_curve(name).GT().gen().compress(factor)
    with pytest.raises(ValueError, match="expected 1 coordinates"):
        toy().GT().decompress([1, 2])
    with pytest.raises(ValueError, match="unknown form"):
        toy().compressed_pairing(0, 0, form="xtr")
