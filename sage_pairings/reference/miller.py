"""Miller's function and the Tate and Weil pairings, right for every pair of points.

A line of Miller's loop may vanish at Q although f_{n,P} does not. So the loop carries the
leading term c t^v of each line, in a local uniformiser t at Q, in place of its value. If
nP = O, the order v of f_{n,P} is a multiple of n, so another t changes c by an n-th power:
c serves as the value in the Tate pairing, with no random shift.

The curve may have any Weierstrass form, over any field; only its addition law is used.

EXAMPLES::

    sage: from sage_pairings.reference.miller import tate_pairing
    sage: P = EllipticCurve(GF(11), [1, 7])(1, 3)
    sage: P.order(), tate_pairing(P, P, 5, 2), P.tate_pairing(P, 5, 1)
    (5, 4, 4)
"""

from typing import Any

from .lines import check_points, slope, steps

Term = tuple[Any, int]  # (c, v) stands for c t^v; t is x - x_Q, or y - y_Q if 2Q = O


def _vertical_term(A: Any, Q: Any) -> Term:
    """The leading term at Q of the vertical line through A."""
    E, x, y = Q.curve(), Q[0], Q[1]
    if A and A[0] != x:
        return x - A[0], 0
    if not A or Q != -Q:
        return E.base_ring().one(), 1 if A else 0
    return 1 / (3 * x**2 + 2 * E.a2() * x + E.a4() - E.a1() * y), 2


def _line_term(A: Any, B: Any, Q: Any) -> Term:
    """The leading term at Q of the line through A and B."""
    m = slope(A, B)
    if m is None:
        return _vertical_term(A or B, Q)
    value = Q[1] - A[1] - m * (Q[0] - A[0])
    if value:
        return value, 0
    if Q == -Q:
        return Q.curve().base_ring().one(), 1
    # l(X) l(-X) is minus the product of three verticals, and l(-Q) is not zero.
    c, v = 1 / (Q[1] - (-Q)[1]), 0
    for point in (A, B, A + B):
        factor, order = _vertical_term(point, Q)
        c, v = c * factor, v + order
    return c, v


def _miller_term(P: Any, Q: Any, n: int) -> Term:
    """The leading term of f_{n,P} at an affine point Q."""
    c, v, T = Q.curve().base_ring().one(), 0, P
    for e, A, B, T in steps(P, abs(n)):
        (above, zeros), (below, poles) = _line_term(A, B, Q), _vertical_term(T, Q)
        c, v = c**e * above / below, e * v + zeros - poles
    if n > 0:
        return c, v
    below, poles = _vertical_term(T, Q)
    return 1 / (c * below), -v - poles


def _check_torsion(P: Any, n: int, name: str) -> None:
    """Check nP = O by additions: Sage's own multiples need PARI, which knows no towers."""
    multiples = [P, *(T for *_, T in steps(P, n))]
    if multiples[-1]:
        raise ValueError(f"the point {name} must be {n}-torsion")


def miller_function(P: Any, Q: Any, n: int) -> Any:
    """The value at Q of the function with divisor n(P) - (nP) - (n - 1)(O), monic at infinity.

    EXAMPLES::

        sage: from sage_pairings.reference.miller import miller_function
        sage: E = EllipticCurve(GF(59), [1, 0])
        sage: P, Q = E(25, 30), E(0, 0)
        sage: miller_function(P, Q, -7) == P._miller_(Q, -7)
        True

    Sage's method divides by zero at 2P, which is neither a zero nor a pole::

        sage: miller_function(P, 2 * P, 5), miller_function(P, P, 5)
        (30, 0)
        sage: miller_function(P, 3 * P, 3)
        Traceback (most recent call last):
        ...
        ZeroDivisionError: f_(3,P) has a pole of order 1 at Q
    """
    check_points(P, Q)
    if n == 0:
        raise ValueError("n must be nonzero")
    if not Q:
        raise ValueError("Q must be nonzero: a Miller function is not evaluated at infinity")
    c, v = _miller_term(P, Q, n)
    if v < 0:
        raise ZeroDivisionError(f"f_({n},P) has a pole of order {-v} at Q")
    return c.parent().zero() if v else c


def tate_pairing(P: Any, Q: Any, n: int, exponent: int) -> Any:
    """The value of f_{n,P} on the class of (Q) - (O), to the power ``exponent`` = (q^k - 1)/n.

    EXAMPLES::

        sage: from sage_pairings.reference.miller import tate_pairing
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1])
        sage: E = EllipticCurve(K, [1, 0])
        sage: tate_pairing(E(25, 30), E(-25, 30 * i), 5, (59^2 - 1) // 5)
        40*i + 42
    """
    check_points(P, Q)
    _check_torsion(P, n, "P")
    return _miller_term(P, Q, n)[0] ** exponent if Q else P.curve().base_ring().one()


def weil_pairing(P: Any, Q: Any, n: int) -> Any:
    """The Weil pairing (-1)^n f_{n,P}(Q) / f_{n,Q}(P) of two n-torsion points.

    EXAMPLES::

        sage: from sage_pairings.reference.miller import weil_pairing
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1])
        sage: E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: weil_pairing(P, Q, 5), weil_pairing(P, 2 * P, 5)
        (56*i + 46, 1)
    """
    check_points(P, Q)
    _check_torsion(P, n, "P")
    _check_torsion(Q, n, "Q")
    if not P or not Q or P == Q:
        return P.curve().base_ring().one()
    return (-1) ** int(n % 2) * _miller_term(P, Q, n)[0] / _miller_term(Q, P, n)[0]
