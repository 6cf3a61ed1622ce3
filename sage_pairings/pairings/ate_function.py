"""The drop-in replacement for the ate pairing of Sage's points."""

import warnings
from functools import lru_cache
from math import gcd
from typing import Any

from .._kernels import core
from .._sage import ZZ, elliptic_curve
from ..fields.bridge import is_finite_field
from ..reference import miller
from ..reference.lines import steps
from .algorithm import Case
from .arguments import integer, on_one_curve
from .miller_algorithms import tate_power
from .orders import count_points, has_order, nearest_trace
from .sage_points import field_sizes, final_exponent, kernel_case, require_torsion, to_sage


def _curve_over(E: Any, q: int) -> Any:
    """The curve over its subfield GF(q)."""
    K = E.base_ring()
    if any(a**q != a for a in E.a_invariants()):
        raise ValueError(f"the curve is not defined over GF({ZZ(q)})")
    F, invariants = K, E.a_invariants()
    while not is_finite_field(F) and F.base_ring() is not F and F.base_ring().order() >= q:
        F = F.base_ring()  # down a tower of quotient rings
        invariants = [a.lift()[0] for a in invariants]
    if not is_finite_field(F):
        if F.order() != F.characteristic():
            raise ValueError(f"GF({ZZ(q)}) must lie in the flat field at the foot of the tower")
        F = F.field()
    if q == F.characteristic():
        F = F.prime_subfield()
    elif q != F.order():
        F, inclusion = F.subfield(ZZ(q).exact_log(F.characteristic()), "s", map=True)
        invariants = map(inclusion.section(), invariants)
    return elliptic_curve(F, [F(a) for a in invariants])


@lru_cache(maxsize=32)
def _trace(E: Any, q: int, n: int, claimed: int | None) -> int:
    """The trace over GF(q). Points are counted only if neither n nor the claim settles it."""
    curve = _curve_over(E, q)
    for t in (claimed, nearest_trace(q, n)):
        if t is not None and has_order(curve, q, q + 1 - t):
            return t
    return q + 1 - count_points(curve)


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
    q, k = field_sizes(K, k, q)
    exponent, trace = final_exponent(K, n, q, k), _trace(E, q, n, claimed)
    if claimed not in (None, trace):
        raise ValueError(f"the trace of Frobenius is {ZZ(trace)}, not {claimed}")
    if not P or not Q:
        return K.one()
    if any(c**q != c for c in P):
        raise ValueError(f"P must be defined over GF({ZZ(q)})")
    T, case = trace - 1, kernel_case(P, Q, n, exponent)
    if not _is_eigenvector(case, P, Q, n, q):
        raise ValueError("Q must lie in the kernel of Frobenius - q")
    is_multiple = gcd(q - 1, n) == 1 and (q - T) % n**2 == 0  # P is then n times a point
    if gcd(k, n) == 1 and (is_multiple or pow(T, k, n**2) == 1):
        warnings.warn("the ate pairing is degenerate on this curve: it is always 1", stacklevel=2)
        return K.one()
    if case and (
        value := _kernel(case, T)(case.Q, case.setting.whole.lift(case.P, case.setting.curve))
    ):
        return to_sage(P, value)
    if P == Q and T != 1:  # then T Q = Q, and f_{T,Q} is f_{T-1,Q}
        return miller.tate_pairing(Q, P, abs(T - 1), exponent if T > 1 else -exponent)
    return (miller.miller_function(Q, P, T) if T != 1 else K.one()) ** exponent


def _is_eigenvector(case: Case | None, P: Any, Q: Any, n: int, q: int) -> bool:
    """Whether Frobenius multiplies Q by q. Both orders are checked on the way."""
    if case is None:
        miller.weil_pairing(P, Q, n)
        multiples = [Q, *(T for *_, T in steps(Q, q % n))]
        return bool(Q.curve().point([c**q for c in Q], check=False) == multiples[-1])
    require_torsion(case, also_Q=True)
    s, F = case.setting, case.setting.top
    frobenius = core.Endomorphism(F.kernel, F.one, F.one, F.frobenius(int(ZZ(q).exact_log(F.p))))
    return frobenius(case.Q) == s.whole.multiply(case.Q, q % n)


def _kernel(case: Case, T: int) -> core.Pairing:
    s = case.setting
    if ("ate", T) not in s.kernels:
        loop = core.AffineVector(s.top.kernel, s.whole.plain_group, [T])
        s.kernels["ate", T] = core.Pairing(loop, tate_power(s))
    return s.kernels["ate", T]
