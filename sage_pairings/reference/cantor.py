"""Cantor's group law and Miller's loop on y^2 + h y = f, on plain Mumford pairs (u, v).

The model has one point at infinity: deg f = 2g + 1 and deg h <= g. Genus 1 is included. A pair
stands for the divisor of the points (x, v(x)) with u(x) = 0, less deg u times infinity.

EXAMPLES::

    sage: from sage_pairings.reference.cantor import Jacobian
    sage: x = polygen(GF(7))
    sage: J = Jacobian(x^5 + x + 3)
    sage: D = J.pair(x - 3, 2)
    sage: J.add(D, D)
    (x^2 + x + 2, 2)
"""

from collections.abc import Callable
from typing import Any

from .._sage import PolynomialRing, current_randstate
from .lines import digits

Pair = tuple[Any, Any]
Evaluate = Callable[[Any, int], Any]  # (a, b) stands for the function a(x) + b y, b = 0 or 1


class Jacobian:
    """The arithmetic of Mumford pairs on y^2 + h y = f, over the field of f.

    EXAMPLES::

        sage: from sage_pairings.reference.cantor import Jacobian
        sage: x = polygen(GF(7))
        sage: Jacobian(x^6 + x + 3)
        Traceback (most recent call last):
        ...
        ValueError: the curve needs an odd-degree model, deg f = 2g + 1 and deg h <= g: ...
    """

    def __init__(self, f: Any, h: Any = 0) -> None:
        self.field = f.base_ring()
        if not self.field.is_finite():
            raise ValueError(f"the curve must be defined over a finite field, not {self.field}")
        # Over extension fields, Sage's default polynomials convert each coefficient slowly.
        kind = {"implementation": "generic"} if self.field.degree() > 1 else {}
        self.ring = PolynomialRing(self.field, "x", **kind)
        self.f, self.h = self.ring(f.list()), self.ring(f.parent()(h).list())
        self.genus = int(f.degree() - 1) // 2
        if f.degree() % 2 == 0 or self.h.degree() > self.genus:
            raise ValueError(
                "the curve needs an odd-degree model, deg f = 2g + 1 and deg h <= g: "
                f"with deg f = {f.degree()} and deg h = {self.h.degree()}, Mumford pairs "
                "have no single point at infinity to refer to"
            )
        self.zero = self.ring.one(), self.ring.zero()

    @classmethod
    def of_curve(cls, curve: Any) -> "Jacobian":
        """The arithmetic on one of Sage's elliptic or hyperelliptic curves.

        EXAMPLES::

            sage: from sage_pairings.reference.cantor import Jacobian
            sage: Jacobian.of_curve(EllipticCurve(GF(7), [1, 3])).f
            x^3 + x + 3
        """
        if not hasattr(curve, "hyperelliptic_polynomials"):
            raise TypeError(f"expected an elliptic or hyperelliptic curve, not {curve!r}")
        return cls(*curve.hyperelliptic_polynomials())

    def norm(self, v: Any) -> Any:
        """The product of y - v(x) and its image under the involution.

        EXAMPLES::

            sage: from sage_pairings.reference.cantor import Jacobian
            sage: x = polygen(GF(7))
            sage: Jacobian(x^5 + x + 3).norm(x)
            6*x^5 + x^2 + 6*x + 4
        """
        return v * (v + self.h) - self.f

    def pair(self, u: Any, v: Any) -> Pair:
        """The reduced pair (u, v), checked, from polynomials, constants or coefficient lists.

        EXAMPLES::

            sage: from sage_pairings.reference.cantor import Jacobian
            sage: x = polygen(GF(7))
            sage: Jacobian(x^5 + x + 3).pair(x - 3, 1)
            Traceback (most recent call last):
            ...
            ValueError: not a Mumford pair of this curve: u does not divide v^2 + h v - f
        """
        u, v = (self.ring(a.list() if hasattr(a, "roots") else a) for a in (u, v))
        if not u or self.norm(v) % u:
            raise ValueError("not a Mumford pair of this curve: u does not divide v^2 + h v - f")
        return self.add((u.monic(), v % u), self.zero)

    def point(self, x: Any, y: Any) -> Pair:
        """The pair of the divisor (x, y) - (infinity).

        EXAMPLES::

            sage: from sage_pairings.reference.cantor import Jacobian
            sage: Jacobian(polygen(GF(7))^5 + 4).point(0, 2)
            (x, 2)
        """
        return self.pair([-x, 1], [y])

    def random_point(self) -> tuple[Any, Any]:
        """A random affine point (x, y).

        EXAMPLES::

            sage: from sage_pairings.reference.cantor import Jacobian
            sage: a, b = Jacobian(polygen(GF(7))^5 + 3).random_point()
            sage: b^2 == a^5 + 3
            True
        """
        for _ in range(1000):
            x = self.field.random_element()
            if ordinates := self.ring([-self.f(x), self.h(x), 1]).roots(multiplicities=False):
                return x, current_randstate().python_random().choice(sorted(ordinates))
        raise ValueError("the curve seems to have no affine point over its field")

    def negative(self, D: Pair) -> Pair:
        """The pair of -D.

        EXAMPLES::

            sage: from sage_pairings.reference.cantor import Jacobian
            sage: x = polygen(GF(7)); J = Jacobian(x^5 + x + 3)
            sage: J.negative(J.pair(x - 3, 2))
            (x + 4, 5)
        """
        u, v = D
        return u, (-v - self.h) % u

    def add(self, D1: Pair, D2: Pair) -> Pair:
        """The reduced pair of D1 + D2.

        EXAMPLES::

            sage: from sage_pairings.reference.cantor import Jacobian
            sage: x = polygen(GF(7)); J = Jacobian(x^5 + x + 3)
            sage: J.add(J.pair(x - 3, 2), J.pair(x - 3, 5))
            (1, 0)
        """
        return self._add(D1, D2, self._ignore)[0]

    def multiple(self, D: Pair, n: int) -> Pair:
        """The reduced pair of nD.

        EXAMPLES::

            sage: from sage_pairings.reference.cantor import Jacobian
            sage: x = polygen(GF(7)); J = Jacobian(x^5 + x + 3)
            sage: J.multiple(J.pair(x - 3, 2), -1)
            (x + 4, 5)
        """
        if n < 0:
            return self.multiple(self.negative(D), -n)
        return self.miller(D, n, self._ignore)[0] if n else self.zero

    def miller(self, D: Pair, n: int, evaluate: Evaluate) -> tuple[Pair, Any]:
        """The reduced pair D_n of nD, and a function with divisor nD - D_n, for n > 0.

        The function is a product of factors a(x) + b y, and is returned as the same product of
        the values ``evaluate(a, b)``. Those may be field elements, or functions themselves.

        EXAMPLES::

            sage: from sage_pairings.reference.cantor import Jacobian
            sage: x = polygen(GF(7)); J = Jacobian(x^5 + x + 3)
            sage: J.miller(J.pair(x - 3, 2), 3, lambda a, b: a(0) + b * 5)
            ((x^2 + x + 1, 4), 1)
        """
        T, value = D, evaluate(self.ring.one(), 0)
        for bit in digits(n)[1:]:
            T, factor = self._add(T, T, evaluate)
            value = value**2 * factor
            if bit:
                T, factor = self._add(T, D, evaluate)
                value *= factor
        return T, value

    def _ignore(self, a: Any, b: int) -> Any:
        return self.field.one()

    def _add(self, D1: Pair, D2: Pair, evaluate: Evaluate) -> tuple[Pair, Any]:
        """The reduced pair D of D1 + D2, and the value of a function of divisor D1 + D2 - D."""
        (u1, v1), (u2, v2) = D1, D2
        common, e1, e2 = u1.xgcd(u2)
        d, c1, c2 = common.xgcd(v1 + v2 + self.h)
        u = (u1 * u2 // d**2).monic()
        v = (c1 * (e1 * u1 * v2 + e2 * u2 * v1) + c2 * (v1 * v2 + self.f)) // d % u
        value = evaluate(d.monic(), 0)
        while u.degree() > self.genus:
            u = (self.norm(v) // u).monic()
            value *= evaluate(-v, 1) / evaluate(u, 0)
            u, v = self.negative((u, v))
        return (u, v), value
