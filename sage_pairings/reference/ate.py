"""Ate-type pairings: short Miller loops that Frobenius completes to a pairing.

P lies over GF(q), and Frobenius acts on Q as multiplication by q. Both are given as points of
one curve over GF(q^k). The values are those before the final power.

REFERENCES:

- Hess, Smart and Vercauteren, *The eta pairing revisited*.
- Vercauteren, *Optimal pairings*.
"""

from collections.abc import Sequence
from typing import Any

from .lines import check_points, line, vertical
from .miller import miller_function


def optimal_ate(P: Any, Q: Any, vector: Sequence[int], q: int) -> Any:
    """Vercauteren's function for a vector c with sum c_i q^i = 0 mod r, at P.

    Its divisor is sum c_i ((q^i Q) - (O)). The vector [t - 1, -1] gives the ate pairing.

    EXAMPLES::

        sage: from sage_pairings.reference.ate import optimal_ate
        sage: x = polygen(GF(19)); K.<z> = GF(19^12, modulus=x^12 + x^6 + 14)
        sage: E = EllipticCurve(K, [0, 2]); P, Q = E(4, 3), E(-z^8, 3 * z^9 + 5 * z^3)
        sage: optimal_ate(P, Q, [6, -1], 19)^((19^12 - 1) // 13) == P.ate_pairing(Q, 13, 12, 7)
        True
        sage: optimal_ate(P, Q, [5, -1], 19)
        Traceback (most recent call last):
        ...
        ValueError: sum c_i Frobenius^i(Q) is not zero: the vector is wrong, or Q is not trace-zero
    """
    check_points(P, Q)
    E = P.curve()
    f, total = E.base_ring().one(), E(0)
    if not P or not Q:
        return f
    for c in vector:
        if c:
            term = c * Q
            f *= miller_function(Q, P, c) * line(total, term, P) / vertical(total + term, P)
            total += term
        Q = E(Q[0] ** q, Q[1] ** q)
    if total:
        raise ValueError(
            "sum c_i Frobenius^i(Q) is not zero: the vector is wrong, or Q is not trace-zero"
        )
    return f


def twisted_ate(P: Any, Q: Any, lam: int) -> Any:
    """f_{lam,P}(Q), for lam = q^(k/d) mod r on a curve with a twist of degree d.

    EXAMPLES::

        sage: from sage_pairings.reference.ate import twisted_ate
        sage: x = polygen(GF(19)); K.<z> = GF(19^12, modulus=x^12 + x^6 + 14)
        sage: E = EllipticCurve(K, [0, 2]); P, Q = E(4, 3), E(-z^8, 3 * z^9 + 5 * z^3)
        sage: e = lambda P, Q: twisted_ate(P, Q, 19^2 % 13)^((19^12 - 1) // 13)
        sage: e(2 * P, 3 * Q) == e(P, Q)^6 != 1
        True
    """
    check_points(P, Q)
    return miller_function(P, Q, lam) if Q else P.curve().base_ring().one()
