import pytest
from toy_curves import dense_field, from_number, rng

import sage_pairings as sp
from sage_pairings._sage import GF, ZZ
from sage_pairings.fields.bridge import bridge
from sage_pairings.fields.roots import solve_quadratic

TINY = [(2, 1), (2, 3), (2, 4), (3, 1), (3, 2), (3, 3), (5, 1), (5, 2), (7, 1), (13, 1), (17, 1)]


@pytest.mark.parametrize("p, m", [*TINY, (5, 3), (7, 3), (3, 5), (257, 1), (3, 4)])
def test_every_square_root_in_a_small_field(p, m):
    F = GF((p, m), "a")
    squares = {a * a for a in F}
    for a in F:
        if a in squares:
            assert sp.sqrt(a) ** 2 == a and sp.sqrt(a).parent() is F
        else:
            with pytest.raises(ValueError, match="not a square"):
                sp.sqrt(a)


@pytest.mark.parametrize(
    "p, m",
    [(2, 101), (3, 97), (3, 64), (5, 23), (7, 11), (13, 9), (17, 5), (2**127 - 1, 3)]
    + [(2**255 - 19, 1), (2**255 - 19, 5), (2**224 - 2**96 + 1, 1), (2**61 - 1, 4)],
)
def test_square_roots_in_large_fields(p, m):
    F = dense_field(p, m) if m > 1 else GF(p, proof=False)
    for _ in range(6):
        a = from_number(F, rng().randrange(p**m))
        assert sp.sqrt(a * a) in (a, -a)
        if not a.is_square():
            with pytest.raises(ValueError, match="not a square"):
                sp.sqrt(a)


def test_a_square_root_beyond_the_kernels():
    F = GF(2**4253 - 1, proof=False)
    assert sp.sqrt(F(9)) in (3, -3)
    with pytest.raises(ValueError, match="not a square"):
        sp.sqrt(F(-1))


@pytest.mark.parametrize("a", [4, ZZ(4), 4.0, "4", None, ZZ(4) / 3])
def test_sqrt_takes_only_finite_fields(a):
    with pytest.raises(TypeError, match="finite field"):
        sp.sqrt(a)


@pytest.mark.parametrize("p, m", TINY)
def test_every_quadratic_over_a_small_field(p, m):
    F = GF((p, m), "a")
    B = bridge(F)
    for b in F:
        values = {y * y + b * y for y in F}
        for c in F:
            root = solve_quadratic(B.arithmetic, B.words(b), B.words(c))
            assert (root is not None) == (c in values)
            assert root is None or B.element(root) * (B.element(root) + b) == c


@pytest.mark.parametrize("p, m", [(2, 63), (2, 64), (2, 65), (2, 239), (3, 97)])
def test_quadratics_over_large_fields(p, m):
    F = dense_field(p, m)
    B = bridge(F)
    for b in (F(1), F.random_element()):
        y = F.random_element()
        root = solve_quadratic(B.arithmetic, B.words(b), B.words(y * (y + b)))
        assert B.element(root) in (y, -y - b)
