"""Drop-in replacements for the pairing methods of Sage's points.

The kernels serve flat finite fields. Beyond their limits, and whenever a line of the loop vanishes
at the second point, the reference algorithms give the same value.
"""

import warnings
from functools import lru_cache
from math import isqrt
from typing import Any

from .._kernels import core
from .._sage import ZZ, EllipticCurve, pari
from ..fields.bridge import bridge, kernels_serve
from ..reference import jacobian, miller
from ..reference.lines import steps
from . import registry
from .algorithm import Algorithm, Case
from .arguments import integer, is_divisor, on_one_curve
from .miller_algorithms import tate_power
from .orders import has_order
from .setting import Setting

_SAGE_NAMES = (None, "pari", "sage")
_EXACT_NAMES = [algorithm.name for algorithm in registry.ALGORITHMS if algorithm.exact]


@lru_cache(maxsize=32)
def _setting(
    K: Any, invariants: tuple[int, ...], n: int, exponent: int | None, over_prime_field: bool
) -> Setting:
    a1, a2, a3, a4, a6 = invariants
    field = bridge(K.base_ring()) if over_prime_field else bridge(K)
    steps = (tuple((c,) for c in bridge(K).modulus[:-1]),) if over_prime_field else ()
    return Setting(field, steps, (a6, a4, a2, 1), (a3, a1), n, given_exponent=exponent)


def _case(P: Any, Q: Any, n: int, exponent: int | None = None) -> Case | None:
    """Two finite points on kernel words, with P over the prime field if it can be."""
    E = P.curve()
    K = E.base_ring()
    if not P or not Q or not kernels_serve(K):
        return None
    B = bridge(K)
    invariants, first = tuple(map(B.number, E.a_invariants())), [B.number(P[0]), B.number(P[1])]
    over_prime_field = B.p > 3 and B.degree > 1 and max(*invariants, *first) < B.p
    s = _setting(K, invariants, n, exponent, over_prime_field)
    return Case(
        s,
        s.curve.point(*map(s.base.from_number, first)),
        s.whole.point(B.words(Q[0]), B.words(Q[1])),
    )


def _element(P: Any, words: bytes) -> Any:
    return bridge(P.curve().base_ring()).element(words)


def _require_torsion(case: Case, also_Q: bool = False) -> None:
    s = case.setting
    for name, curve, point in [("P", s.curve, case.P), ("Q", s.whole, case.Q)][: 1 + also_Q]:
        if curve.multiply(point, s.r) != curve.group.identity:
            raise ValueError(f"the point {name} must be {ZZ(s.r)}-torsion")


def _field_sizes(K: Any, k: Any, q: Any) -> tuple[int, int]:
    """q and k. Whatever is left out is chosen to make q^k the size of K."""
    p, size = int(K.characteristic()), int(K.order())
    degree = int(ZZ(size).exact_log(p))
    k = None if k is None else integer(k, "k", 1)
    if q is None:
        if k and degree % k and degree > 1:
            raise ValueError(f"k = {k} does not divide the degree of {K}: give q as well")
        return (size, 1) if k is None else (p ** max(degree // k, 1), k)
    q = integer(q, "q", 2)
    m = int(ZZ(q).exact_log(p))
    if q != p**m or (k is None and degree % m):
        raise ValueError(f"q = {ZZ(q)} is not the size of a subfield of {K}")
    return q, k or degree // m


def _final_exponent(K: Any, n: int, q: int, k: int) -> int:
    """(q^k - 1) / n, reduced for use in K."""
    units = int(K.order()) - 1
    exponent, rest = divmod(pow(q, k, n * units) - 1, n)
    if rest:
        raise ValueError(
            f"n must divide q^k - 1, and {ZZ(n)} does not, with q = {ZZ(q)} and k = {k}"
        )
    return (exponent - 1) % units + 1


def _choice(algorithm: Any, names: list[str]) -> str | None:
    """The normalised name, or None to leave the choice to the package."""
    if algorithm in _SAGE_NAMES:
        return None
    if (name := registry.normalise(algorithm)) not in names:
        raise ValueError(
            f"algorithm {algorithm!r} does not give this value; choose from {', '.join(names)}"
        )
    return name


_TATE_NAMES = sorted(
    {
        a.name
        for a in registry.ALGORITHMS
        if a.power is tate_power and "ate" not in a.name.split("-")
    }
    - {"squared-tate"}
)
_WEIL_NAMES = [*_EXACT_NAMES, "miller", "miller-weil", "optimised-weil"]


def _tate_algorithm(case: Case, name: str | None) -> Algorithm:
    def valid() -> list[str]:
        return [n for n, a in registry.applicable(case).items() if registry.gives_tate(case, a)]

    algorithm = registry.by_name(case, name or "tate", valid)
    if algorithm.exponent(case) != 1:
        raise ValueError(
            f"algorithm {name!r} gives a power of the Tate pairing here; choose from {', '.join(valid())}"
        )
    return algorithm


def tate_pairing(
    P: Any, Q: Any, n: Any, k: Any = None, q: Any = None, *, algorithm: str | None = None
) -> Any:
    """The reduced Tate pairing f_{n,P}(Q)^((q^k - 1)/n), as Sage's ``P.tate_pairing(Q, n, k, q)``.

    P has order dividing n and may be over a subfield. Without k and q, q^k is the size of the
    points' field. Elements of Sage's Jacobians are accepted too. ``algorithm`` never changes the value.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1])
        sage: P, Q = EllipticCurve(GF(59), [1, 0])(25, 30), EllipticCurve(K, [1, 0])(-25, 30*i)
        sage: sp.tate_pairing(P, Q, 5), sp.tate_pairing(P, Q, 5, 2, algorithm="le-liu")
        (40*i + 42, 40*i + 42)
        sage: sp.tate_pairing(P, Q, 3)
        Traceback (most recent call last):
        ...
        ValueError: the point P must be 3-torsion
    """
    n, name = integer(n, "n", 1), _choice(algorithm, _TATE_NAMES)
    if is_divisor(P) and is_divisor(Q):
        K = jacobian.mumford_pairs(P, Q)[0].field
        _choice(algorithm, ["miller"])
        return jacobian.tate_pairing(P, Q, n, _final_exponent(K, n, *_field_sizes(K, k, q)))
    P, Q = on_one_curve(P, Q)
    K = P.curve().base_ring()
    exponent = _final_exponent(K, n, *_field_sizes(K, k, q))
    if case := _case(P, Q, n, exponent):
        _require_torsion(case)
        if value := _tate_algorithm(case, name).kernel(case)(case.P, case.Q):
            return _element(P, value)
    return miller.tate_pairing(P, Q, n, exponent)


def weil_pairing(P: Any, Q: Any, n: Any, *, algorithm: str | None = None) -> Any:
    """The Weil pairing of two n-torsion points or divisors, as Sage's ``P.weil_pairing(Q, n)``.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30*i)
        sage: sp.weil_pairing(P, Q, 5), sp.weil_pairing(P, 2*P, 5)
        (56*i + 46, 1)
    """
    n, name = integer(n, "n", 1), _choice(algorithm, _WEIL_NAMES)
    if is_divisor(P) and is_divisor(Q):
        _choice(algorithm, ["miller"])
        return jacobian.weil_pairing(P, Q, n)
    P, Q = on_one_curve(P, Q)
    if case := _case(P, Q, n):
        if name is None:
            value = registry.weil_value(case)  # these loops check the orders themselves
        else:
            _require_torsion(case, also_Q=True)
            entry = next(
                a
                for a in registry.ALGORITHMS
                if a.name == {"miller": "miller-weil"}.get(name, name)
            )
            value = (
                registry.weil_value(case, entry)
                if entry.exact
                else entry.kernel(case, False)(case.P, case.Q)
            )
        if value:
            return _element(P, value)
    return miller.weil_pairing(P, Q, n)


def miller_function(P: Any, Q: Any, n: Any, *, algorithm: str | None = None) -> Any:
    """f_{n,P}(Q), where f has divisor n(P) - (nP) - (n - 1)(O), as Sage's ``P._miller_(Q, n)``.

    The value is 0 at a zero of f. A pole raises ``ZeroDivisionError``.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: E = EllipticCurve(GF(59), [1, 0]); P, Q = E(25, 30), E(0, 0)
        sage: sp.miller_function(P, Q, 7, algorithm="blake-murty-xu") == P._miller_(Q, 7)
        True
    """
    n, name = integer(n, "n"), _choice(algorithm, _EXACT_NAMES)
    P, Q = on_one_curve(P, Q)
    if n and (case := _case(P, Q, abs(n))):
        s = case.setting
        value = registry.by_name(case, name or "miller-fraction").kernel(case, False)(
            case.P, case.Q
        )
        if value and n < 0:  # f_{-n} = 1 / (f_n V(nP))
            for x in s.curve.parts(s.curve.multiply(case.P, n))[0]:
                value = s.top.mul(value, s.top.sub(case.Q[: s.top.size], s.top.embed(x)))
            value = None if value == s.top.zero else s.top.inv(value)
        if value:
            return _element(P, value)
    return miller.miller_function(P, Q, n)


def _curve_over(E: Any, q: int) -> Any:
    """The curve over its subfield GF(q)."""
    K = E.base_ring()
    if any(a**q != a for a in E.a_invariants()):
        raise ValueError(f"the curve is not defined over GF({ZZ(q)})")
    if q == K.order():
        return E
    if q == K.characteristic():
        F = K.base_ring()
        while F.order() != q:
            F = F.base_ring()
        return EllipticCurve(F, [F(a) for a in E.a_invariants()])
    F, inclusion = K.subfield(ZZ(q).exact_log(K.characteristic()), "s", map=True)
    return EllipticCurve(F, [inclusion.section()(a) for a in E.a_invariants()])


@lru_cache(maxsize=32)
def _trace(E: Any, q: int, n: int, claimed: int | None) -> int:
    """The trace of Frobenius over GF(q). Points are counted only if neither n nor the claim settles it."""
    curve, nearest = _curve_over(E, q), (q + 1 + n // 2) % n - n // 2
    for t in ([] if claimed is None else [claimed]) + ([nearest] if n > 4 * isqrt(q) else []):
        if has_order(curve, q, q + 1 - t):
            return t
    return q + 1 - int(pari(curve).ellcard())


def ate_pairing(P: Any, Q: Any, n: Any, k: Any = None, t: Any = None, q: Any = None) -> Any:
    """f_{t-1,Q}(P)^((q^k - 1)/n), as Sage's ``P.ate_pairing(Q, n, k, t, q)``.

    P is over GF(q), and Frobenius multiplies Q by q. The trace t is derived, or checked if given.
    Without k and q, GF(q) is the smallest field of the curve and P. A warning says when the
    pairing is degenerate.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: C = sp.named_curve("bn254"); r = C.subgroup_order()
        sage: P, Q = C.lift(C.G1().gen(), C.G2().gen())
        sage: sp.ate_pairing(P, Q, r) == P.ate_pairing(Q, r, 12, C.trace())
        True
        sage: sp.ate_pairing(P, Q, r, t=8)
        Traceback (most recent call last):
        ...
        ValueError: the trace of Frobenius is 147946756881789318990833708069417712967, not 8
    """
    n, claimed = integer(n, "n", 1), None if t is None else integer(t, "t")
    P, Q = on_one_curve(P, Q)
    E = P.curve()
    K = E.base_ring()
    if k is None and q is None:
        p = ZZ(K.characteristic())
        sizes = (p**m for m in ZZ(K.order()).exact_log(p).divisors())
        q = next(size for size in sizes if all(a**size == a for a in (*E.a_invariants(), *P)))
    q, k = _field_sizes(K, k, q)
    exponent, trace = _final_exponent(K, n, q, k), _trace(E, q, n, claimed)
    if claimed not in (None, trace):
        raise ValueError(f"the trace of Frobenius is {ZZ(trace)}, not {claimed}")
    if not P or not Q:
        return K.one()
    if any(c**q != c for c in P):
        raise ValueError(f"P must be defined over GF({ZZ(q)})")
    T, case = trace - 1, _case(P, Q, n, exponent)
    if case:
        _require_torsion(case, also_Q=True)
        s, m = case.setting, int(ZZ(q).exact_log(K.characteristic()))
        frobenius = core.Endomorphism(s.top.kernel, s.top.one, s.top.one, s.top.frobenius(m))
        is_eigenvector = frobenius(case.Q) == s.whole.multiply(case.Q, q % n)
    else:
        miller.weil_pairing(P, Q, n)  # checks both orders
        is_eigenvector = (
            E.point([c**q for c in Q], check=False) == [Q, *(T for *_, T in steps(Q, q % n))][-1]
        )
    if not is_eigenvector:
        raise ValueError("Q must lie in the kernel of Frobenius - q")
    if (pow(T, k, n * n) - 1) // n % n == 0 and n > 1:
        warnings.warn("the ate pairing is degenerate on this curve: it is always 1", stacklevel=2)
        return K.one()
    return miller_function(Q, P, T) ** exponent if not case else _ate_value(case, P, Q, T)


def _ate_value(case: Case, P: Any, Q: Any, T: int) -> Any:
    s = case.setting
    if ("ate", T) not in s.kernels:
        loop = core.AffineVector(s.top.kernel, s.whole.plain_group, [T])
        s.kernels["ate", T] = core.Pairing(loop, tate_power(s))
    value = s.kernels["ate", T](case.Q, s.whole.lift(case.P, s.curve))
    return _element(P, value) if value else miller.miller_function(Q, P, T) ** s.exponent
