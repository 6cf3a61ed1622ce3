"""Miller functions as functions, with their divisors, on small curves.

Functions, places and divisors are those of Sage's function fields. This module connects them to
points and Jacobian elements. The degree of f_{n,D} grows like n, so n should be small.
"""

from typing import Any

from .._sage import SageObject
from .cantor import Jacobian, Pair


class Divisors(SageObject):
    """The functions and divisors of an elliptic or odd-degree hyperelliptic curve.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: E = EllipticCurve(GF(11), [1, 7])
        sage: X = sp.Divisors(E)
        sage: P, Q = E(1, 3), E(7, 4)
        sage: f = X.miller_function(P, 5); f
        x*y + 4*x^2 + 3*x + 1
        sage: f.divisor()
        -5*Place (1/x, 1/x^2*y) + 5*Place (x + 10, y + 8)
        sage: X.evaluate(f, X.divisor(Q) - X.divisor(-Q))
        5
    """

    def __init__(self, curve: Any) -> None:
        from sage.rings.function_field.constructor import FunctionField

        self._curve, self._jacobian = curve, Jacobian.of_curve(curve)
        J = self._jacobian
        rational = FunctionField(J.field, "x")
        f, h = (a(rational.gen()) for a in (J.f, J.h))
        self._field = rational.extension(rational["y"]([-f, h, 1]), "y")

    def _repr_(self) -> str:
        return f"Functions and divisors on {self._curve}"

    def coordinates(self) -> tuple[Any, Any]:
        """The functions x and y, from which to build any other.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: x, y = sp.Divisors(EllipticCurve(GF(11), [1, 7])).coordinates()
            sage: (y / (x - 1)).divisor()
            - Place (1/x, 1/x^2*y) - Place (x + 10, y + 3) - Place (x + 10, y + 8)
            + Place (x^3 + x + 7, y)
        """
        return self._field(self._field.base_field().gen()), self._field.gen()

    def divisor(self, D: Any) -> Any:
        """The reduced divisor, of degree 0, of a point, a Jacobian element or a pair [u, v].

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: x = polygen(GF(11))
            sage: X = sp.Divisors(HyperellipticCurve(x^5 + 4))
            sage: X.divisor([x^2 - x, 2 * x + 2])
            -2*Place (1/x, 1/x^3*y) + Place (x, y + 9) + Place (x + 10, y + 7)
        """
        u, v = self._pair(D)
        ideal = self._field.maximal_order().ideal(self._function(u, 0), self._function(-v, 1))
        (infinity,) = self._field.places_infinite()
        return ideal.divisor() - u.degree() * infinity.divisor()

    def miller_function(self, D: Any, n: int) -> Any:
        """The function f_{n,D}, with divisor n D - D_n, where D_n is nD reduced.

        For negative n this is f_{-n,-D}, as in the eta pairing.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: x = polygen(GF(11))
            sage: X = sp.Divisors(HyperellipticCurve(x^5 + 4))
            sage: X.miller_function([x, 2], 5)
            y + 9
        """
        J, pair = self._jacobian, self._pair(D)
        return J.miller(pair if n > 0 else J.negative(pair), abs(n), self._function)[1]

    def evaluate(self, f: Any, divisor: Any) -> Any:
        """The product of f(P)^n over the terms n P of a divisor, conjugate points included.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: X = sp.Divisors(EllipticCurve(GF(11), [1, 7]))
            sage: x, y = X.coordinates()
            sage: f, g = (y - 1) / (y - 2), (x - 1) / (x - 7)
            sage: X.evaluate(f, g.divisor()) == X.evaluate(g, f.divisor())  # Weil reciprocity
            True
            sage: X.evaluate(x, g.divisor() + y.divisor())
            Traceback (most recent call last):
            ...
            ValueError: the function has a zero or a pole on the divisor, at Place (1/x, 1/x^2*y)
        """
        F, f = self._jacobian.field, self._field(f)
        value = F.one()
        for place, multiplicity in divisor.list():
            if f.valuation(place):
                raise ValueError(f"the function has a zero or a pole on the divisor, at {place}")
            K, _, residue = place.residue_field()
            norm = residue(f) ** ((K.order() - 1) // (F.order() - 1))
            descend = F if F.degree() == 1 else F.hom([residue(self._field(F.gen()))]).section()
            value *= descend(norm) ** multiplicity
        return value

    def _function(self, a: Any, b: int) -> Any:
        x, y = self.coordinates()
        return a(x) + b * y

    def _pair(self, D: Any) -> Pair:
        J = self._jacobian
        if len(tuple(D)) == 2:  # a point has three coordinates
            return J.pair(D[0], D[1])
        if D.scheme() != self._curve:
            raise ValueError(f"{D} is not a point of this curve over its base field")
        return J.point(D[0], D[1]) if D[2] else J.zero
