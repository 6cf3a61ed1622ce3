"""The kernels' field arithmetic, on both CPU paths, against Python's integers and Sage."""

import pytest
from toy_curves import dense_field, field, from_number, rng, slow, sparse_field

from sage_pairings._kernels import core
from sage_pairings._sage import GF, ZZ, pari
from sage_pairings.fields.arithmetic import Arithmetic
from sage_pairings.fields.bridge import bridge, kernels_serve, modulus_of
from sage_pairings.fields.tower import Tower, choose_steps

both_paths = pytest.mark.parametrize("tuned", [True, False])


def samples(size, count=4):
    return [0, 1, size - 1, size // 2, *(rng().randrange(size) for _ in range(count))]


def check_prime_field(p, tuned):
    F = Arithmetic(core.PrimeField(p, tuned), 1)
    radix = 1 << 8 * F.size  # the last two samples fill the words of the Montgomery form
    numbers = [*samples(p), -pow(radix, -1, p) % p, (radix // 2 - 1) * pow(radix, -1, p) % p]
    for a in numbers:
        x = F.from_number(a)
        assert F.number(F.neg(x)) == -a % p
        assert not a or F.number(F.inv(x)) == pow(a, -1, p)
        assert F.number(F.power(x, 1001)) == pow(a, 1001, p)
        for b in numbers:
            y = F.from_number(b)
            results = F.add(x, y), F.sub(x, y), F.mul(x, y)
            assert results == tuple(F.from_number(n % p) for n in (a + b, a - b, a * b))


@both_paths
@pytest.mark.parametrize("words", range(1, 14))
def test_prime_fields(words, tuned):
    for bits in (64 * words - 61, 64 * words - 2, 64 * words - 1, 64 * words):
        check_prime_field(int(pari(2**bits).precprime()), tuned)
    check_prime_field(int(pari(2 ** (64 * words - 1) + 1).nextprime()), tuned)


@both_paths
def test_the_largest_prime_field(tuned):
    check_prime_field(2**4096 - 2549, tuned)


def check_against_sage(F, K, convert, count=2):
    elements = [F.from_number(n) for n in samples(F.order, count)]
    images = [convert(x) for x in elements]
    for x, a in zip(elements, images, strict=True):
        assert not a or convert(F.inv(x)) * a == 1
        assert convert(F.power(x, 37)) == a**37
        assert convert(F.frobenius(1)(x)) == a**F.p
        assert convert(F.frobenius(5)(x)) == a**F.p**5
        assert convert(F.frobenius(-1)(x)) ** F.p == a
        assert F.frobenius(F.degree // 2)(F.frobenius(-(F.degree // 2))(x)) == x
        for y, b in zip(elements[-2:], images[-2:], strict=True):
            assert [convert(op(x, y)) for op in (F.add, F.sub, F.mul)] == [a + b, a - b, a * b]
    assert images[0] == 0 and images[1] == K.one()


def check_small_field(K):
    p, m = int(K.characteristic()), int(K.degree())
    for tuned in (True, False):
        F = Arithmetic(core.SmallField(p, modulus_of(K), tuned), m)
        check_against_sage(F, K, lambda x, F=F: bridge(K).from_number(F.number(x)))


BOUNDARIES = [2, 3, 31, 63, 64, 65, 127, 128, 129, 191, 192, 193, 255, 256, 257]


@pytest.mark.parametrize("make", [sparse_field, dense_field])
@pytest.mark.parametrize("p", [2, 3])
@pytest.mark.parametrize("m", [*BOUNDARIES, slow(383), slow(385), slow(512)])
def test_binary_and_ternary_fields(m, p, make):
    check_small_field(make(p, m))


@pytest.mark.parametrize(
    "p, terms",
    [
        (2, {127: 1, 126: 1, 0: 1}),
        (2, {239: 1, 158: 1, 0: 1}),
        (2, {1223: 1, 255: 1, 0: 1}),
        (2, {4096: 1, 27: 1, 15: 1, 1: 1, 0: 1}),
        (3, {97: 1, 85: 2, 0: 2}),
        (3, {509: 1, 151: 2, 0: 1}),
    ],
)
def test_large_degrees_and_high_middle_terms(p, terms):
    check_small_field(field(p, terms))


@pytest.mark.slow
def test_a_ternary_field_near_the_limit():
    # 3 is a primitive root of the prime 4073, so all these coefficients are 1.
    assert pari.Mod(3, 4073).znorder() == 4072
    check_small_field(field(3, [1] * 4073))


PRIMES = [5, 2**61 - 1, 2**64 - 59, 2**127 - 1, 2**255 - 19, 2**256 - 189]


@pytest.mark.parametrize("p", PRIMES)
@pytest.mark.parametrize("m", [2, 3, 4, 7])
def test_extensions_with_any_modulus(p, m):
    K = dense_field(p, m)
    check_against_sage(bridge(K).arithmetic, K, bridge(K).element)


@pytest.mark.parametrize("k", [2, 3, 4, 5, 6, 8, 9, 12, 15, 18])
@pytest.mark.parametrize(
    "p, m", [(2, 1), (2, 4), (3, 1), (3, 3), (5, 2), (103, 1), (2**64 - 59, 1), (2**127 - 1, 1)]
)
def test_towers_are_fields_and_flatten(p, m, k):
    B = bridge(dense_field(p, m) if m > 1 else GF(p))
    tower = Tower(B, choose_steps(B, k, 1))
    tower.check()
    flat = tower.flat(tower.top)
    assert tower.degree == k and flat.sage.order() == p ** (m * k)
    check_against_sage(tower.top, flat.sage, flat.element, 1)
    x = tower.top.from_number(rng().randrange(tower.top.order))
    assert flat.words(flat.element(x)) == x


@pytest.mark.parametrize("p, m, k", [(2, 100, 2), (3, 60, 3)])
def test_a_tower_is_found_where_no_small_trinomial_is_irreducible(p, m, k):
    B = bridge(sparse_field(p, m))
    tower = Tower(B, choose_steps(B, k, 1))
    tower.check()
    assert tower.degree == k


@pytest.mark.parametrize("step", [[[-1], [0]], [[0], [0]], [[1], [0], [2], [0]], [[-8], [0], [0]]])
def test_a_reducible_step_is_refused(step):
    with pytest.raises(ValueError, match="reducible"):
        Tower(bridge(GF(59)), [step]).check()


@pytest.mark.parametrize("p, m", [(2, 1), (2, 8), (2, 70), (3, 1), (3, 4), (3, 40), (7, 2), (7, 9)])
def test_the_bridge_serves_each_of_sages_classes(p, m):
    K = GF((p, m), "a")
    B = bridge(K)
    for n in samples(p**m):
        a = from_number(K, n)
        assert B.number(a) == n and B.element(B.words(a)) == a
        assert B.from_number(n).parent() is K


def test_limits():
    assert not kernels_serve(ZZ) and not kernels_serve(GF(2**4253 - 1, proof=False))
    with pytest.raises(ValueError, match="flat finite field"):
        bridge(ZZ)
    F = bridge(GF(7)).arithmetic
    with pytest.raises(ZeroDivisionError):
        F.inv(F.zero)
    with pytest.raises(ValueError, match="between 0 and q - 1"):
        F.from_number(7)
