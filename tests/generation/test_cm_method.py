"""The CM method, against point counts."""

from math import isqrt

import pytest

import sage_pairings as sp
from sage_pairings._sage import GF, ZZ, EllipticCurve, pari
from sage_pairings.curves.discriminant import cm_discriminant
from sage_pairings.generation.cocks_pinch import cocks_pinch_parameters
from sage_pairings.pairings.orders import has_order


def count_points(p, a, b):
    values = ((x**3 + a * x + b) % p for x in range(p))
    return 1 + sum(1 if v == 0 else 2 * (pow(v, (p - 1) // 2, p) == 1) for v in values)


def test_every_prime_below_200_and_every_trace():
    for p in (p for p in range(5, 200) if ZZ(p).is_prime()):
        for t in range(-isqrt(4 * p), isqrt(4 * p) + 1):
            E = sp.cm_curve(p, t)
            assert count_points(p, int(E.a4()), int(E.a6())) == p + 1 - t


# One discriminant for each class invariant, and a non-fundamental one.
@pytest.mark.parametrize("D", [-3, -4, -8, -71, -87, -403, -51, -84, -28])
def test_large_fields_without_a_hint(D):
    p, t, *_ = next(cocks_pinch_parameters(3, D, 36, seed=1))
    E = sp.cm_curve(p, t)
    assert pari.ellinit([int(E.a4()), int(E.a6())], p).ellcard() == p + 1 - t
    assert cm_discriminant(p, t) == pari(D).coredisc()


def test_a_is_minus_three_whenever_possible():
    p = 103
    for t in range(1, 21):
        D = cm_discriminant(p, t)
        models = [
            b
            for b in range(p)
            if (b * b - 4) % p
            and count_points(p, -3, b) == p + 1 - t
            and pari.polclass(D)(pari.ellinit([-3, b], p).j()) == 0
        ]
        if D < -4:
            assert (sp.cm_curve(p, t).a4() == -3) == bool(models)


@pytest.mark.parametrize("residue", [1, 5, 7, 11])
def test_trace_zero_over_a_large_field(residue):
    p = next(p for p in range(12 * 2**70 + residue, 2**80, 12) if ZZ(p).is_pseudoprime())
    assert sp.cm_curve(p, 0).is_supersingular()


def test_an_order_that_kills_every_point_is_not_enough():
    # The group is Z/n x Z/n, so n^2 + n and n^2 - n kill it too, and lie in the Hasse interval.
    n = next(n for n in range(2**40, 2**41, 2) if ZZ(n * n + 1).is_pseudoprime())
    p = n * n + 1
    curves = (EllipticCurve(GF(p), [a, 0]) for a in range(1, 100))
    E = next(E for E in curves if E.order() == n * n)
    assert [has_order(E, p, n * n + i * n) for i in (-1, 0, 1)] == [False, True, False]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((3, 1), {}, "at least 5"),
        ((91, 1), {}, "not prime"),
        ((23, 10), {}, "Hasse"),
        ((103, 7), {"D": -7}, "not D = -7 times a square"),
        ((103, 7), {"D": 3}, "did you mean -3"),
        ((1000003, 1), {"max_class_number": 10}, "class number .* above the limit of 10"),
        ((2**255 - 19, 12345), {}, "out of reach"),
    ],
)
def test_refusals(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        sp.cm_curve(*arguments, **options)
