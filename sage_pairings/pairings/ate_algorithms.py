"""Registry entries for the ate pairings of ordinary curves."""

from collections.abc import Callable, Sequence
from typing import Any

from .._kernels import core
from ..reference import ate
from . import final_powers
from .algorithm import Algorithm, Case, Lifted, needs
from .ate_vectors import vector_exponent
from .miller_algorithms import NO_VERTICALS, line_loop, tate_power
from .setting import Setting


def supports_ate(s: Setting) -> bool:
    """Whether the curve is ordinary over a prime field, with r prime and r^2 not dividing #E."""
    suitable = s.is_ordinary and s.base.degree == 1 and s.splits and s.has_prime_order
    return suitable and all(s.eigenvalue_defects)


def _plain_vector(s: Setting) -> Sequence[int]:
    return s.trace - 1, -1


def _optimal_vector(s: Setting) -> Sequence[int]:
    assert s.ate_vector
    return s.ate_vector


def _exponent(s: Setting, vector: Sequence[int]) -> int:
    A, B = s.eigenvalue_defects
    return -A * pow(B, -1, s.r) * vector_exponent(vector, s.q, s.k, s.r) % s.r


def _loop(s: Setting, vector: Sequence[int]) -> core.Pairing:
    """Walk along Q on the twist, and evaluate at the image of P there."""
    top = s.top
    if s.twist_degree == 1:
        exact = core.AffineVector(top.kernel, s.whole.plain_group, vector, s.frobenius)
        return core.Pairing(exact, None, s.monomial_embedding(s.base, top.one, top.one), True)
    if len(vector) == 2 and abs(vector[1]) == 1 and s.k % 2 == 0:
        vector = vector[:1]  # the last line is vertical
    # P goes to (x / omega^2 : y / omega^3 : 1). Scaling by omega^3, which the final power
    # removes, keeps the entries sparse when omega is the tower's generator.
    shift = 3 if s.omega_power(1) == top.generator else 0
    X, Y, Z = (s.omega_power(shift - i) for i in (2, 3, 0))
    loop = core.LineLoop(top.kernel, s.second.group, Z, vector, s.frobenius, s.k % 2 == 1)
    return core.Pairing(loop, None, s.monomial_embedding(s.base, X, Y), True)


def _fast_power(s: Setting) -> core.Map:
    return final_powers.final_power(s.top, s.k, s.r, s.family, fast=True)


def _ate(
    name: str, source: str, vector: Callable[[Setting], Sequence[int]], fast: bool = False
) -> Algorithm:
    def multiple(s: Setting) -> int:
        return final_powers.fast_multiple(s.family) if fast else 1

    def exponent(case: Case) -> int:
        s = case.setting
        return _exponent(s, vector(s)) * multiple(s) % s.r

    def reference(L: Lifted) -> Any:
        s = L.case.setting
        return ate.optimal_ate(L.P, L.Q, vector(s), s.q) ** (s.exponent * multiple(s))

    conditions = [_ORDINARY, needs("a curve on which it does not degenerate", exponent)]
    if vector is _optimal_vector:
        conditions.insert(1, needs("k > 2", lambda c: c.setting.ate_vector))
    power = _fast_power if fast else tate_power
    loop = lambda case: _loop(case.setting, vector(case.setting))  # noqa: E731
    return Algorithm(name, source, tuple(conditions), loop, power, reference, exponent)


def _twisted_length(s: Setting) -> int:
    """The least positive or negative loop length that is q^(k/d) mod r."""
    length = pow(s.q, s.k // s.twist_degree, s.r)
    return length if 2 * length < s.r else length - s.r


def _twisted_exponent(case: Case) -> int:
    s = case.setting
    d, length = s.twist_degree, _twisted_length(s)
    return (length**d - 1) // s.r * pow(d * length ** (d - 1), -1, s.r) % s.r


_ORDINARY = needs(
    "an ordinary curve over a prime field, with k > 1, r prime and r^2 not dividing the order",
    lambda c: supports_ate(c.setting),
)

ALGORITHMS = [
    _ate("optimal-ate", "Vercauteren", _optimal_vector),
    _ate("optimal-ate-fast", "Vercauteren, with the cheapest hard part", _optimal_vector, True),
    _ate("ate", "Hess, Smart and Vercauteren", _plain_vector),
    Algorithm(
        "twisted-ate",
        "Hess, Smart and Vercauteren",
        (
            _ORDINARY,
            needs("a twist of degree 3, 4 or 6", lambda c: c.setting.twist_degree > 2),
            needs("a curve on which it does not degenerate", _twisted_exponent),
        ),
        lambda c: line_loop(c.setting, _twisted_length(c.setting), bool(NO_VERTICALS(c))),
        tate_power,
        lambda L: (
            ate.twisted_ate(L.P, L.Q, _twisted_length(L.case.setting)) ** L.case.setting.exponent
        ),
        _twisted_exponent,
    ),
]
