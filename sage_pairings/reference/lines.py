"""What every Miller loop on an elliptic curve is made of: a chain of additions, and its lines.

Lines are monic at infinity, as in Sage. The examples use y^2 = x^3 + x over GF(59).

EXAMPLES::

    sage: from sage_pairings.reference.lines import line, steps, vertical
    sage: E = EllipticCurve(GF(59), [1, 0])
    sage: P, Q = E(25, 30), E(0, 0)
    sage: f = 1
    sage: for e, A, B, C in steps(P, 13):
    ....:     f = f^e * line(A, B, Q) / vertical(C, Q)
    sage: f == P._miller_(Q, 13)
    True
"""

from collections.abc import Iterator
from typing import Any


def check_points(P: Any, *others: Any) -> None:
    """Raise ``ValueError`` unless all the points lie on one curve.

    EXAMPLES::

        sage: from sage_pairings.reference.lines import check_points
        sage: check_points(EllipticCurve(GF(5), [1, 0])(0), EllipticCurve(GF(7), [1, 0])(0))
        Traceback (most recent call last):
        ...
        ValueError: the points must lie on one curve, over one field
    """
    if any(Q.curve() != P.curve() for Q in others):
        raise ValueError("the points must lie on one curve, over one field")


def digits(n: int, base: int = 2) -> list[int]:
    """The digits of a loop length, highest first.

    EXAMPLES::

        sage: from sage_pairings.reference.lines import digits
        sage: digits(13), digits(13, 4)
        ([1, 1, 0, 1], [3, 1])
    """
    if n < 1:
        raise ValueError(f"the length of a Miller loop must be positive, not {n}")
    result = []
    while n:
        n, digit = divmod(n, base)
        result.append(int(digit))
    return result[::-1]


def steps(P: Any, n: int) -> Iterator[tuple[int, Any, Any, Any]]:
    """The double-and-add chain from P to nP, as tuples (e, A, B, A + B).

    A Miller loop raises its value to the power e: 2 in a doubling and 1 in an addition.

    EXAMPLES::

        sage: from sage_pairings.reference.lines import steps
        sage: list(steps(1, 5))
        [(2, 1, 1, 2), (2, 2, 2, 4), (1, 4, 1, 5)]
    """
    T = P
    for bit in digits(n)[1:]:
        yield 2, T, T, (T := T + T)
        if bit:
            yield 1, T, P, (T := T + P)


def slope(A: Any, B: Any) -> Any:
    """The slope of the chord or tangent through A and B, or ``None`` if it is vertical.

    EXAMPLES::

        sage: from sage_pairings.reference.lines import slope
        sage: P = EllipticCurve(GF(59), [1, 0])(25, 30)
        sage: slope(P, P), slope(P, -P)
        (47, None)
    """
    if not A or not B or A == -B:
        return None
    if A[0] != B[0]:
        return (B[1] - A[1]) / (B[0] - A[0])
    a1, a2, a3, a4, _ = A.curve().a_invariants()
    x, y = A[0], A[1]
    return (3 * x**2 + 2 * a2 * x + a4 - a1 * y) / (2 * y + a1 * x + a3)


def vertical(A: Any, Q: Any) -> Any:
    """The vertical line through A, at Q. It is 1 if A is the identity, and never 0.

    EXAMPLES::

        sage: from sage_pairings.reference.lines import vertical
        sage: P = EllipticCurve(GF(59), [1, 0])(25, 30)
        sage: vertical(P, 2 * P)
        10
        sage: vertical(P, -P)
        Traceback (most recent call last):
        ...
        ZeroDivisionError: a line of the loop has a zero or a pole at (25 : 29 : 1)
    """
    return regular(Q[0] - A[0], Q) if A else Q.curve().base_ring().one()


def line(A: Any, B: Any, Q: Any) -> Any:
    """The line through A and B, at Q. It is never 0.

    EXAMPLES::

        sage: from sage_pairings.reference.lines import line
        sage: P = EllipticCurve(GF(59), [1, 0])(25, 30)
        sage: line(P, P, 2 * P) == P._line_(P, 2 * P)
        True
    """
    m = slope(A, B)
    if m is None:
        return vertical(A or B, Q)
    return regular(Q[1] - A[1] - m * (Q[0] - A[0]), Q)


def regular(value: Any, Q: Any) -> Any:
    """Pass on the value of a line at Q, unless Q is a zero or a pole of that line.

    EXAMPLES::

        sage: from sage_pairings.reference.lines import regular
        sage: regular(3, EllipticCurve(GF(59), [1, 0])(25, 30))
        3
    """
    if not Q or not value:
        raise ZeroDivisionError(f"a line of the loop has a zero or a pole at {Q}")
    return value
