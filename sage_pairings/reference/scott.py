"""Scott's pairing on curves with an automorphism that acts on P as multiplication by lambda.

The loop over lambda^2 + lambda + 1 (or lambda^2 + 1) falls into two loops over lambda. The
points of the second are the images of those of the first, so it needs no arithmetic on the
curve: it evaluates the same lines at an image of Q.

All need an even k and a trace-zero Q, and return the value before the final power. That power
gives the Tate pairing of order lambda^2 + lambda + 1 (or lambda^2 + 1).

REFERENCES:

- Scott, *Faster pairings using an elliptic curve with an efficient endomorphism*.
"""

from typing import Any

from .lines import check_points, line, steps
from .variants import bkls


def _cubic_image(P: Any, Q: Any, lam: int, beta: Any) -> Any:
    """The point (beta x_Q, -y_Q), once beta is known to suit lambda."""
    check_points(P, Q)
    E = P.curve()
    if any(E.a_invariants()[:4]):
        raise ValueError("Scott's algorithms need a curve y^2 = x^3 + B")
    if beta**2 + beta + 1 != 0 or (P and lam * P != E(beta * P[0], P[1])):
        raise ValueError("beta must be the cube root of unity with lam * P = (beta * x, y)")
    return E(beta * Q[0], -Q[1]) if Q else Q


def scott_2(P: Any, Q: Any, lam: int, beta: Any) -> Any:
    """Algorithm 2. It is meant for lambda = 2^n, where Algorithm 3 has no additions to make.

    EXAMPLES::

        sage: from sage_pairings.reference.scott import scott_2
        sage: K.<z> = GF(13^2, modulus=[-2, 0, 1]); E = EllipticCurve(K, [0, 4])
        sage: P, Q, beta = E(8, 10), E(1, 3 * z), K(9)
        sage: scott_2(P, Q, 2, beta)^24 == P.tate_pairing(Q, 7, 2)
        True
    """
    return scott_3(P, Q, lam, beta)


def scott_3(P: Any, Q: Any, lam: int, beta: Any) -> Any:
    """Algorithm 3: the first half of the loop stores the lines of the second.

    EXAMPLES::

        sage: from sage_pairings.reference.scott import scott_3
        sage: K.<z> = GF(13^2, modulus=[-2, 0, 1]); E = EllipticCurve(K, [0, 4])
        sage: P, Q, beta = E(8, 10), E(1, 3 * z), K(9)
        sage: scott_3(P, Q, 2, beta)^24 == P.tate_pairing(Q, 7, 2)
        True
        sage: scott_3(P, Q, 2, beta^2)
        Traceback (most recent call last):
        ...
        ValueError: beta must be the cube root of unity with lam * P = (beta * x, y)
    """
    image = _cubic_image(P, Q, lam, beta)
    f, T, stored = P.curve().base_ring().one(), P, []
    for e, A, B, T in steps(P, lam):  # noqa: B007
        f = f**e * line(A, B, Q)
        stored.append((e, line(A, B, image)))
    f = h = f * line(T, P, Q)
    for e, value in stored:
        f = f**2 * value if e == 2 else f * value * h
    return f


def scott_4(P: Any, Q: Any, lam: int, beta: Any) -> Any:
    """Algorithm 4: two accumulators and a power by lambda, in place of storage.

    EXAMPLES::

        sage: from sage_pairings.reference.scott import scott_4
        sage: K.<z> = GF(13^2, modulus=[-2, 0, 1]); E = EllipticCurve(K, [0, 4])
        sage: P, Q, beta = E(8, 10), E(1, 3 * z), K(9)
        sage: scott_4(P, Q, 2, beta)^24 == P.tate_pairing(Q, 7, 2)
        True
    """
    image = _cubic_image(P, Q, lam, beta)
    return (bkls(P, Q, lam) * line(lam * P, P, Q)) ** lam * bkls(P, image, lam)


def scott_quartic(P: Any, Q: Any, lam: int, alpha: Any) -> Any:
    """The variant for y^2 = x^3 + Ax, where lambda (x, y) = (-x, alpha y) on P.

    EXAMPLES::

        sage: from sage_pairings.reference.scott import scott_quartic
        sage: K.<z> = GF(29^2, modulus=[-2, 0, 1]); E = EllipticCurve(K, [1, 0])
        sage: P, Q = E(13, 8), E(14, 4 * z)
        sage: scott_quartic(P, Q, 2, K(17))^168 == P.tate_pairing(Q, 5, 2)
        True
    """
    check_points(P, Q)
    E = P.curve()
    if any((E.a1(), E.a2(), E.a3(), E.a6())):
        raise ValueError("this variant needs a curve y^2 = x^3 + Ax")
    if alpha**2 != -1 or (P and lam * P != E(-P[0], alpha * P[1])):
        raise ValueError("alpha must be the square root of -1 with lam * P = (-x, alpha * y)")
    image = E(-Q[0], -alpha * Q[1]) if Q else Q
    return bkls(P, Q, lam) ** lam * bkls(P, image, lam)
