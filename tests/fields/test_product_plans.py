"""Towers with small constants multiply by plans: hold those to plain C, on extreme operands."""

import random

import pytest

from sage_pairings._kernels import core
from sage_pairings._sage import pari

# Each step is x^d = tail, with the coefficients of the tail as coordinates over GF(p).
TOWERS = {
    "cubic": [[[2], [1], [0]]],
    "flat 7": [[[-3], [1], *[[0]] * 5]],
    "flat 18": [[[-3], [-1], *[[0]] * 16]],
    "quartic": [[[-5], [0]], [[0, 1], [0]]],
    "sextic 1 + u": [[[-1], [0]], [[1, 1], [0], [0]], [[0, 0, 1], [0]]],
    "sextic 9 + u": [[[-1], [0]], [[9, 1], [0], [0]], [[0, 0, 1], [0]]],
    "sextic over u^2 = 7": [[[7], [0]], [[-3, 1], [0], [0]], [[0, 0, 1], [0]]],
    "large constants": [[[-60], [0]], [[1, 1], [0], [0]]],
    "degree 24": [[[13], [0]], [[0, 1], [0]], [[0, 0, 1], [0], [0]], [[0, 0, 0, 0, 1], [0]]],
}


def build(p, steps, tuned):
    F = core.PrimeField(p, tuned)
    for tail in steps:
        F = core.ExtensionField(F, [F.pack(c) for c in tail])
    return F


@pytest.mark.parametrize("words", range(3, 9))
@pytest.mark.parametrize("name", TOWERS)
def test_plans_agree_with_plain_c(name, words):
    R, rng = 2 ** (64 * words), random.Random(words)
    for bound in (R, R // 2, R // 3, R // 4, R // 6, R // 7, R >> 62):
        p = int(pari(bound).precprime())
        fast, plain = (build(p, TOWERS[name], tuned) for tuned in (True, False))

        def words_of(values, size=8 * words):
            return b"".join(n.to_bytes(size, "little") for n in values)

        operands = [fast.one, words_of([p - 1] * fast.count)]
        operands += [words_of(rng.choices((0, 1, p - 1), k=fast.count)) for _ in range(2)]
        operands += [words_of(rng.randrange(p) for _ in range(fast.count))]
        for a in operands:
            assert [fast.mul(a, b) for b in operands] == [plain.mul(a, b) for b in operands]
            assert core.Units(fast).combine([a], [2], 1) == plain.mul(a, a)
            if name.startswith("sextic"):
                squares = (core.Cyclotomic(F, core.Conjugate(F)) for F in (fast, plain))
                assert len({group.combine([a], [4], 1) for group in squares}) == 1


@pytest.mark.parametrize("words", [*range(1, 10), 13])
@pytest.mark.parametrize("tuned", [True, False])
def test_sums_with_one_reduction(words, tuned):
    """A square in GF(p)(u) adds c times a coordinate; the quotient by p is then an estimate."""
    R, rng = 2 ** (64 * words), random.Random(words)
    for bound in (R, R // 2, R // 3, R >> 22, R >> 23, R >> 55):
        p = int(pari(bound).precprime())
        for c in (-64, -7, 5, 63):
            F, inverse = build(p, [[[c], [0]]], tuned), pow(R, -1, p)
            for x in (0, 1, p - 1, rng.randrange(p)):
                for y in (0, p - 1, *((n - x) * pow(c, -1, p) % p for n in (-1, 0, 1))):
                    a, b = x * inverse % p, y * inverse % p  # held as x and y
                    square = core.Units(F).combine([F.pack([a, b])], [2], 1)
                    assert square == F.pack([a * a + c * b * b, 2 * a * b])
