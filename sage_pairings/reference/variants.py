"""The published variants of Miller's loop.

Each takes two points of one curve over GF(q^k) and returns the value before any final power.
They follow the papers, so they raise ``ZeroDivisionError`` where a line vanishes at the point
of evaluation; :mod:`sage_pairings.reference.miller` has no such exception.

REFERENCES:

- Barreto, Kim, Lynn and Scott (BKLS), *Efficient algorithms for pairing-based cryptosystems*.
- Le and Liu, *Refinements of Miller's algorithm over Weierstrass curves revisited*.
- Antonio, Tanaka and Nakamula, *Comparing implementation efficiency of ordinary and squared
  pairings*.
"""

from collections.abc import Callable
from typing import Any

from .lines import check_points, digits, line, regular, slope, steps, vertical


def _one(P: Any, *others: Any) -> Any:
    """The value with which a loop on these points starts."""
    check_points(P, *others)
    return P.curve().base_ring().one()


def miller_shifted(P: Any, Q: Any, n: int, S: Any) -> Any:
    """The textbook loop: f_{n,P} on (Q + S) - (S), with a division in each step.

    EXAMPLES::

        sage: from sage_pairings.reference.variants import miller_shifted
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: miller_shifted(P, Q, 5, E(0, 0))^696 == P.tate_pairing(Q, 5, 2)
        True
    """
    f, R = _one(P, Q, S), Q + S
    for e, A, B, T in steps(P, n):
        f = f**e * line(A, B, R) * vertical(T, S) / (vertical(T, R) * line(A, B, S))
    return f


def miller_fraction(P: Any, Q: Any, n: int) -> Any:
    """f_{n,P}(Q), with numerator and denominator kept apart (Antonio et al., Algorithm 2).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import miller_fraction
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: miller_fraction(P, Q, 5) == P._miller_(Q, 5)
        True
    """
    f = g = _one(P, Q)
    for e, A, B, T in steps(P, n):
        f, g = f**e * line(A, B, Q), g**e * vertical(T, Q)
    return f / g


def bkls(P: Any, Q: Any, n: int) -> Any:
    """The loop without denominators, for even k and x_Q in GF(q^(k/2)).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import bkls
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: bkls(P, Q, 5)^696 == P.tate_pairing(Q, 5, 2)
        True
    """
    f = _one(P, Q)
    for e, A, B, _ in steps(P, n):
        f = f**e * line(A, B, Q)
    return f


def bkls_tripling(P: Any, Q: Any, n: int) -> Any:
    """:func:`bkls` in base 3 with digits -1, 0, 1, meant for characteristic 3 (BKLS, 5.1).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import bkls_tripling
        sage: K = GF(3^6); E = EllipticCurve(K, [-1, 1]); x = polygen(K)
        sage: P, Q = E(0, 1), E((x^3 - x - 1).any_root(), K(-1).sqrt())
        sage: bkls_tripling(P, Q, 7)^104 == P.tate_pairing(Q, 7, 6)
        True
    """
    f, T = _one(P, Q), P
    length = len(digits(2 * n, 3))  # adding 11...1 in base 3 raises each signed digit by one
    for digit in digits(n + 3**length // 2, 3)[1:]:
        f = f**3 * line(T, T, Q) * line(T + T, T, Q)
        T = T + T + T
        if digit != 1:
            B = P if digit == 2 else -P
            f, T = f * line(T, B, Q), T + B
    return f


def lin_zhao_zhang_wang(P: Any, Q: Any, n: int) -> Any:
    """The loop without divisions on y^2 = x^3 + b, for 3 | k and a trace-zero Q.

    There (x_Q - x_T)(x_Q^2 + x_Q x_T + x_T^2) = y_Q^2 - y_T^2 lies in GF(q^(k/3)).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import lin_zhao_zhang_wang
        sage: x = polygen(GF(19)); K.<z> = GF(19^12, modulus=x^12 + x^6 + 14)
        sage: E = EllipticCurve(K, [0, 2]); P, Q = E(4, 3), E(-z^8, 3 * z^9 + 5 * z^3)
        sage: lin_zhao_zhang_wang(P, Q, 13)^((19^12 - 1) // 13) == P.tate_pairing(Q, 13, 12)
        True
    """
    f = _one(P, Q)
    if any(P.curve().a_invariants()[:4]):
        raise ValueError("the method of Lin, Zhao, Zhang and Wang needs a curve y^2 = x^3 + b")
    for e, A, B, T in steps(P, n):
        f = f**e * line(A, B, Q)
        if T:
            f *= regular(Q[0] ** 2 + Q[0] * T[0] + T[0] ** 2, Q)
    return f


def blake_murty_xu(P: Any, Q: Any, n: int) -> Any:
    """f_{n,P}(Q), with one vertical line always pending (Le and Liu, Algorithm 2).

    The next doubling absorbs it: L(T, T) / (V(T)^2 V(2T)) = 1 / L(-T, -T).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import blake_murty_xu
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: blake_murty_xu(P, Q, 23) == P._miller_(Q, 23)
        True
    """
    g, bits = _one(P, Q), digits(n)
    if n == 1:
        return g
    f, T = line(P, P, Q), P + P
    if bits[1]:
        f, g, T = f * line(T, P, Q), vertical(T, Q), T + P
    for bit in bits[2:]:
        g, T = g**2 * line(-T, -T, Q), T + T
        if bit:
            f, T = f**2 * line(T, P, Q), T + P
        else:
            f = f**2 * vertical(T, Q)
    return f / (g * vertical(T, Q))


def blake_murty_xu_radix4(P: Any, Q: Any, n: int) -> Any:
    """f_{n,P}(Q), two bits at a time (Le and Liu, Algorithm 5).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import blake_murty_xu_radix4
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: blake_murty_xu_radix4(P, Q, 57) == P._miller_(Q, 57)
        True
    """
    f = g = _one(P, Q)
    (first, *rest), T = digits(n, 4), P
    for _ in range(first - 1):
        f, T = f * line(T, P, Q), T + P
        g *= vertical(T, Q)
    for digit in rest:
        f, g, W = f**2 * line(T, T, Q), g**2, T + T
        if digit >= 2:
            f, g, W = f * line(W, P, Q), g * vertical(W, Q), W + P
        f, g, T = f**2, g**2 * line(-W, -W, Q), W + W
        if digit % 2:
            f, T = f * line(T, P, Q), T + P
            g *= vertical(T, Q)
    return f / g


def _parabola(T: Any, P: Any, Q: Any) -> Any:
    """L(T, T) L(2T, P) / V(2T) at Q, as the parabola of Eisentrager, Lauter and Montgomery."""
    E, W = P.curve(), T + T
    m1, m2 = slope(T, T), slope(W, P)
    if m1 is None:
        return vertical(T, Q) * vertical(P, Q)
    if m2 is None:
        return line(T, T, Q)
    quadratic = (Q[0] - T[0]) * (Q[0] + T[0] + W[0] + E.a2() + m1 * m2)
    return regular(quadratic - (m1 + m2 + E.a1()) * (Q[1] - T[1]), Q)


def _le_liu(P: Any, Q: Any, n: int, invert: Callable[[Any], Any]) -> Any:
    """The loop of Le and Liu. While a vertical is pending, f is f_{j,P}(Q) V(T) for T = jP."""
    f, T, pending = _one(P, Q), P, False
    for bit in digits(n)[1:]:
        W = T + T
        if pending:
            f = f**2 * invert(line(-T, -T, Q))
            if bit:
                f *= line(W, P, Q)
        else:
            f = f**2 * (_parabola(T, P, Q) if bit else line(T, T, Q))
        T, pending = (W + P, True) if bit else (W, not pending)
    return f * invert(vertical(T, Q)) if pending else f


def le_liu(P: Any, Q: Any, n: int) -> Any:
    """f_{n,P}(Q), with no vertical line inside the loop (Le and Liu, Algorithm 3).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import le_liu
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: le_liu(P, Q, 57) == P._miller_(Q, 57)
        True
    """
    return _le_liu(P, Q, n, lambda value: 1 / value)


def le_liu_even(P: Any, Q: Any, n: int, conjugate: Callable[[Any], Any]) -> Any:
    """:func:`le_liu` with conjugates over GF(q^(k/2)) in place of inverses (Algorithm 4).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import le_liu_even
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: le_liu_even(P, P + Q, 5, lambda z: z^59)^696 == P.tate_pairing(Q, 5, 2)
        True
    """
    return _le_liu(P, Q, n, conjugate)


def squared_tate(P: Any, Q: Any, n: int) -> Any:
    """f_{n,P}(Q) / f_{n,P}(-Q), in which verticals cancel (Antonio et al., Algorithm 4).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import squared_tate
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: squared_tate(P, Q, 5)^696 == P.tate_pairing(Q, 5, 2)^2
        True
    """
    return bkls(P, Q, n) / bkls(P, -Q, n)


def weil_shifted(P: Any, Q: Any, n: int, S: Any, T: Any) -> Any:
    """The Weil pairing by its definition, on the divisors (P + S) - (S) and (Q + T) - (T).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import weil_shifted
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: weil_shifted(P, Q, 5, E(0, 0), E(i, 0)) == P.weil_pairing(Q, 5)
        True
    """

    def half(P: Any, S: Any, Q: Any, T: Any) -> Any:
        # V(P + S) / L(P, S) moves (P) - (O) to (P + S) - (S).
        shift = [vertical(P + S, X) / line(P, S, X) for X in (Q + T, T)]
        return miller_shifted(P, Q, n, T) * (shift[0] / shift[1]) ** n

    check_points(P, Q, S, T)
    return half(P, S, Q, T) / half(Q, T, P, S)


def weil_optimised(P: Any, Q: Any, n: int, R: Any) -> Any:
    """The Weil pairing with one shift and one division (Antonio et al., Algorithm 1).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import weil_optimised
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: weil_optimised(P, Q, 5, 2 * P - 3 * Q) == P.weil_pairing(Q, 5)
        True
    """
    f = g = _one(P, Q, R)
    X, Y = Q + R, P - R
    for (e, A, B, T), (_, C, D, S) in zip(steps(P, n), steps(Q, n), strict=True):
        f = f**e * line(A, B, X) * vertical(T, R) * line(C, D, -R) * vertical(S, Y)
        g = g**e * vertical(T, X) * line(A, B, R) * vertical(S, -R) * line(C, D, Y)
    return f / g


def squared_weil(P: Any, Q: Any, n: int) -> Any:
    """The square of the Weil pairing, sign included (Antonio et al., Algorithm 3, corrected).

    EXAMPLES::

        sage: from sage_pairings.reference.variants import squared_weil
        sage: K.<i> = GF(59^2, modulus=[1, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(25, 30), E(-25, 30 * i)
        sage: squared_weil(P, Q, 5) == P.weil_pairing(Q, 5)^2
        True
    """
    return (-1) ** int(n % 2) * squared_tate(P, Q, n) / squared_tate(Q, P, n)
