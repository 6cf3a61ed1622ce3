"""One equation as a Sage curve, and its kernel elements as Sage's points or Mumford pairs."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from .._sage import ZZ, HyperellipticCurve, PolynomialRing, elliptic_curve
from ..fields.bridge import bridge, is_finite_field, modulus_of
from ..fields.tower import Tower
from ..pairings.arguments import is_divisor, is_point
from ..pairings.equations import Equation


def _is_prime_field(F: Any, p: int) -> bool:
    """Whether F is GF(p) or the integers modulo p."""
    return bool((is_finite_field(F) or hasattr(F, "factored_unit_order")) and F.order() == p)


class SageCurve:
    def __init__(self, tower: Tower, equation: Equation) -> None:
        self.tower, self.equation, self.level = tower, equation, equation.field

    @cached_property
    def flat(self) -> Any:
        return self.tower.flat(self.level)

    def element(self, words: bytes) -> Any:
        """An element of this level or a lower one, in the Sage field."""
        return self.flat.element(self.level.embed(words))

    def polynomial(self, coefficients: Sequence[bytes]) -> Any:
        return PolynomialRing(self.flat.sage, "x")([self.element(c) for c in coefficients])

    def factor(self, coefficients: Sequence[bytes]) -> list[tuple[list[bytes], int]]:
        """The monic irreducible factors of a polynomial, with their multiplicities."""
        factors = self.polynomial(coefficients).factor()
        return [([self.flat.words(c) for c in f], int(e)) for f, e in factors]

    @cached_property
    def curve(self) -> Any:
        E = self.equation
        if E.genus == 1:
            return elliptic_curve(self.flat.sage, [self.element(a) for a in E.invariants])
        return HyperellipticCurve(self.polynomial(E.f), self.polynomial(E.h))

    def divisor(self, u: Any, v: Any) -> Any:
        return self.curve.jacobian()(self.flat.sage)([u, v])

    def to_sage(self, words: bytes) -> Any:
        first, second = self.equation.parts(words)
        if self.equation.genus > 1:
            return self.divisor(self.polynomial([*first, self.level.one]), self.polynomial(second))
        if not first:
            return self.curve(0)
        return self.curve.point(
            [*map(self.element, [*first, *second, self.level.one])], check=False
        )

    def owns(self, F: Any) -> bool:
        """Whether F is this field. Sage tells apart equal fields that were built differently."""
        mine = self.flat.sage
        if F is mine or (_is_prime_field(F, mine.characteristic()) and mine.degree() == 1):
            return True
        return (
            is_finite_field(F) and F.order() == mine.order() and modulus_of(F) == modulus_of(mine)
        )

    def coordinate(self, c: Any) -> bytes:
        """A Sage field element, an integer, or a list of coordinates over the base field."""
        base = self.tower.base
        if isinstance(c, list | tuple):
            if len(c) * base.size != self.level.size:
                raise ValueError(
                    f"a coordinate needs {self.level.size // base.size} entries, not {len(c)}"
                )
            return b"".join(self._base_element(entry) for entry in c)
        if self.level is not base and hasattr(c, "parent") and self.owns(c.parent()):
            return self.flat.words(c)
        return self.level.embed(self._base_element(c))

    def _base_element(self, c: Any) -> bytes:
        own, base = self.tower.bridge, self.tower.base
        F: Any = c.parent() if hasattr(c, "parent") else None
        if isinstance(c, int) or F is ZZ or _is_prime_field(F, base.p):
            return base.scalar(int(c))
        if is_finite_field(F) and F.order() == base.order and modulus_of(F) == own.modulus:
            return bridge(F).words(c)
        raise TypeError(f"expected an element of {own.sage}, not {c!r}")

    def from_pair(self, pair: Sequence[Any]) -> bytes:
        """[x, y] in genus 1, and otherwise [u, v] as polynomials or as lists, low degree first."""
        if len(pair) != 2:
            raise ValueError(f"expected two coordinates, not {len(pair)}")
        if self.equation.genus == 1:
            return self.from_parts(*(self.tower.base.split(self.coordinate(c)) for c in pair))
        lists = (
            c.list() if hasattr(c, "variable_name") else c if isinstance(c, list | tuple) else [c]
            for c in pair
        )
        return self.from_parts(
            *([self.coordinate(c) for c in coefficients] for coefficients in lists)
        )

    def from_parts(self, first: list[bytes], second: list[bytes]) -> bytes:
        """The same from base-field words: coordinates of x and y, or coefficients of u and v."""
        E, F = self.equation, self.level
        if E.genus == 1:
            x, y = (F.embed(b"".join(part)) for part in (first, second))
            if max(len(x), len(y)) > F.size or not E.contains(x, y):
                raise ValueError("the point is not on the curve")
            return E.point(x, y)
        while second and second[-1] == F.zero:
            second = second[:-1]
        if not first or first[-1] != F.one or not len(second) < len(first) <= E.genus + 1:
            raise ValueError(f"a Mumford pair needs a monic u with deg v < deg u <= {E.genus}")
        if not E.is_mumford_pair(first[:-1], second):
            raise ValueError("not a Mumford pair of this curve: u does not divide v^2 + h v - f")
        return E.element(first[:-1], second)

    def from_sage(self, P: Any) -> bytes | None:
        """The words of a Sage point or divisor, or None if it is over another field."""
        if is_point(P):
            curve, F = P.curve(), P.curve().base_ring()
        elif is_divisor(P):
            curve, F = P.parent().curve(), P.parent().value_ring()
        else:
            raise TypeError(
                f"expected a group element, a Sage point or a pair of coordinates, not {P!r}"
            )
        if not self.owns(F):
            return None
        given = [
            [self.coordinate(F(c)) for c in side.list()]
            for side in curve.hyperelliptic_polynomials()
        ]
        mine = [self.equation.f, self.equation.h]
        if any(
            b"".join(a).rstrip(b"\0") != b"".join(b).rstrip(b"\0")
            for a, b in zip(given, mine, strict=True)
        ):
            raise ValueError(
                f"the {'point' if is_point(P) else 'divisor'} belongs to another curve, {curve}"
            )
        if is_point(P) and not P:
            return self.equation.group.identity
        return self.from_pair([P[0], P[1]])
