"""Drop-in replacements for the Tate, Weil and Miller methods of Sage's points.

The kernels serve flat finite fields. Beyond their limits, and whenever a line of the loop vanishes
at the second point, the reference algorithms give the same value.
"""

from collections.abc import Collection
from typing import Any

from ..reference import jacobian, miller
from . import registry
from .algorithm import Algorithm, Case
from .arguments import integer, is_divisor, on_one_curve
from .sage_points import field_sizes, final_exponent, kernel_case, require_torsion, to_sage
from .weil import fastest_weil, weil_by_loops

_SAGE_NAMES = (None, "pari", "sage")
_EXACT = {a.name: a for a in registry.ALGORITHMS if a.exact}
_TATE = {"tate", *(a.name for a in registry.ALGORITHMS if a.gives == "tate")}
_WEIL = _EXACT | {a.name: a for a in registry.ALGORITHMS if a.gives == "weil"}
_WEIL["miller"] = _WEIL["miller-weil"]


def _choice(algorithm: Any, names: Collection[str]) -> str | None:
    """The normalised name, or None to leave the choice to the package."""
    if algorithm in _SAGE_NAMES:
        return None
    if (name := registry.normalise(algorithm)) not in names:
        raise ValueError(
            f"algorithm {algorithm!r} does not give this value; "
            f"choose from {', '.join(sorted(names))}"
        )
    return name


def _tate_algorithm(case: Case, name: str | None) -> Algorithm:
    def valid() -> list[str]:
        return [n for n, a in registry.applicable(case).items() if registry.gives_tate(case, a)]

    algorithm = registry.by_name(case, name or "tate", valid)
    if algorithm.exponent(case) != 1:
        raise ValueError(
            f"algorithm {name!r} gives a power of the Tate pairing here; "
            f"choose from {', '.join(valid())}"
        )
    return algorithm


def tate_pairing(
    P: Any, Q: Any, n: Any, k: Any = None, q: Any = None, *, algorithm: str | None = None
) -> Any:
    """The reduced Tate pairing f_{n,P}(Q)^((q^k - 1)/n), as Sage's ``P.tate_pairing(Q, n, k, q)``.

    P has order dividing n and may be over a subfield. Without k and q, q^k is the size of the
    points' field. Elements of Sage's Jacobians are accepted too.
    ``algorithm`` never changes the value.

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
    n, name = integer(n, "n", 1), _choice(algorithm, _TATE)
    if is_divisor(P) and is_divisor(Q):
        K = jacobian.mumford_pairs(P, Q)[0].field
        _choice(algorithm, ["miller"])
        return jacobian.tate_pairing(P, Q, n, final_exponent(K, n, *field_sizes(K, k, q)))
    P, Q = on_one_curve(P, Q)
    K = P.curve().base_ring()
    exponent = final_exponent(K, n, *field_sizes(K, k, q))
    if case := kernel_case(P, Q, n, exponent):
        require_torsion(case)
        if value := _tate_algorithm(case, name).kernel(case)(case.P, case.Q):
            return to_sage(P, value)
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
    n, name = integer(n, "n", 1), _choice(algorithm, _WEIL)
    if is_divisor(P) and is_divisor(Q):
        _choice(algorithm, ["miller"])
        return jacobian.weil_pairing(P, Q, n)
    P, Q = on_one_curve(P, Q)
    if case := kernel_case(P, Q, n):
        if name is None:
            value = fastest_weil(case)  # it checks the orders itself
        else:
            require_torsion(case, also_Q=True)
            entry = _WEIL[name]
            if entry.exact:
                value = weil_by_loops(case, entry)
            else:
                value = entry.kernel(case, False)(case.P, case.Q)
        if value:
            return to_sage(P, value)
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
    n, name = integer(n, "n"), _choice(algorithm, _EXACT)
    P, Q = on_one_curve(P, Q)
    if n and (case := kernel_case(P, Q, abs(n))):
        s = case.setting
        value = registry.by_name(case, name or "miller-fraction").kernel(case, False)(
            case.P, case.Q
        )
        if value and n < 0:  # f_{-n} = 1 / (f_n V(nP))
            for x in s.curve.parts(s.curve.multiply(case.P, n))[0]:
                value = s.top.mul(value, s.top.sub(case.Q[: s.top.size], s.top.embed(x)))
            value = None if value == s.top.zero else s.top.inv(value)
        if value:
            return to_sage(P, value)
    return miller.miller_function(P, Q, n)
