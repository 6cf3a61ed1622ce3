"""Curve equations on kernel words: finding points, checking them, and choosing a group law.

A group element is its coordinates followed by one word, its weight: 0 for the identity, 1 for a
point, and deg u for a Mumford pair.
"""

from collections.abc import Sequence
from functools import cached_property

from .._kernels import core
from ..fields.arithmetic import Arithmetic, window_for
from ..fields.roots import Draw, solve_quadratic

WEIGHT_SIZE = 8


def weight(element: bytes) -> int:
    return int.from_bytes(element[-WEIGHT_SIZE:], "little")


def evaluate(F: Arithmetic, polynomial: Sequence[bytes], x: bytes) -> bytes:
    total = F.zero
    for c in reversed(polynomial):
        total = F.add(F.mul(total, x), c)
    return total


class Equation:
    """y^2 + h(x) y = f(x), with f monic of degree 2g + 1. Coefficients are listed low first."""

    def __init__(self, field: Arithmetic, f: Sequence[bytes], h: Sequence[bytes]) -> None:
        self.field, self.genus = field, len(f) // 2 - 1
        self.f, self.h = [field.embed(c) for c in f], [field.embed(c) for c in h]

    @classmethod
    def weierstrass(cls, F: Arithmetic, invariants: Sequence[bytes]) -> "Equation":
        a1, a2, a3, a4, a6 = invariants
        return cls(F, [a6, a4, a2, F.one], [a3, a1])

    @property
    def invariants(self) -> list[bytes]:
        return [self.h[1], self.f[2], self.h[0], self.f[1], self.f[0]]

    def over(self, extension: Arithmetic) -> "Equation":
        return self if extension is self.field else Equation(extension, self.f, self.h)

    @cached_property
    def is_short(self) -> bool:
        """Whether this is y^2 = x^3 + a x + b in characteristic above 3."""
        F = self.field
        return self.genus == 1 and F.p > 3 and all(a == F.zero for a in self.invariants[:3])

    @cached_property
    def bgos_constant(self) -> int | None:
        """b, if this is y^2 + y = x^3 + x + b or y^2 = x^3 - x + b over GF(2^m) or GF(3^m)."""
        F = self.field
        if self.genus == 1 and F.p <= 3 and F.below is None:
            for b in (0, 1) if F.p == 2 else (1, -1):
                if self.invariants == [F.scalar(a) for a in (0, 0, F.p == 2, -1, b)]:
                    return b
        return None

    @cached_property
    def plain_group(self) -> core.Group:
        """The affine group law, with doubling."""
        if self.genus == 1:
            return core.Weierstrass(self.field.kernel, self.invariants)
        return core.Jacobian(self.field.kernel, self.f, self.h[0])

    @cached_property
    def group(self) -> core.Group:
        """The fastest group law."""
        F = self.field
        if self.is_short:
            return core.ShortCurve(F.kernel, self.invariants)
        if self.bgos_constant is not None:
            return (core.BinaryCurve if F.p == 2 else core.TernaryCurve)(F.kernel, self.invariants)
        if self.genus == 2 and F.p == 2:
            return core.BinaryJacobian(F.kernel, self.f, self.h[0])
        return self.plain_group

    def multiply(self, element: bytes, n: int) -> bytes:
        """n times any element, whatever its order."""
        return self.group.combine([element], [n], window_for(n.bit_length(), self.group.radix))

    def element(self, first: Sequence[bytes], second: Sequence[bytes]) -> bytes:
        """From ([x], [y]) in genus 1, and otherwise from the low coefficients of u and of v."""
        size = self.genus * self.field.size
        halves = (b"".join(half).ljust(size, b"\0") for half in (first, second))
        return b"".join(halves) + len(first).to_bytes(WEIGHT_SIZE, "little")

    def parts(self, element: bytes) -> tuple[list[bytes], list[bytes]]:
        """The inverse of ``element``."""
        coordinates, n = self.field.split(element[:-WEIGHT_SIZE]), weight(element)
        return coordinates[:n], coordinates[self.genus : self.genus + n]

    def point(self, x: bytes, y: bytes) -> bytes:
        """The point, or in higher genus its divisor."""
        return self.element([x if self.genus == 1 else self.field.neg(x)], [y])

    def lift(self, point: bytes, lower: "Equation") -> bytes:
        """The image of a point over a subfield."""
        first, second = ([self.field.embed(c) for c in part] for part in lower.parts(point))
        return self.element(first, second)

    def descend(self, point: bytes, lower: "Equation") -> bytes | None:
        """The inverse of ``lift``, or None if a coordinate lies outside the subfield."""
        first, second = ([c[: lower.field.size] for c in part] for part in self.parts(point))
        below = lower.element(first, second)
        return below if self.lift(below, lower) == point else None

    def contains(self, x: bytes, y: bytes) -> bool:
        F = self.field
        return F.mul(y, F.add(y, evaluate(F, self.h, x))) == evaluate(F, self.f, x)

    def is_mumford_pair(self, u: Sequence[bytes], v: Sequence[bytes]) -> bool:
        """Whether v^2 + h v = f modulo the monic polynomial with low coefficients u."""
        F = self.field
        if len(u) < 2:
            return not u or self.contains(F.neg(u[0]), F.embed(b"".join(v)))
        ring = F.extension(u)
        return self.over(ring).contains(ring.generator, ring.embed(b"".join(v)))

    def ordinates(self, x: bytes) -> list[bytes]:
        """The two y above x, by increasing number, or none."""
        F = self.field
        b = evaluate(F, self.h, x)
        y = solve_quadratic(F, b, evaluate(F, self.f, x))
        return [] if y is None else sorted([y, F.neg(F.add(y, b))], key=F.number)

    def sample_point(self, draw: Draw) -> bytes:
        """Draw x until it lifts, then draw one of the two y. The identity if none lifts."""
        for _ in range(256):
            x = self.field.from_number(draw(self.field.order))
            if ordinates := self.ordinates(x):
                return self.point(x, ordinates[draw(2)])
        return self.group.identity

    def sample(self, draw: Draw) -> bytes:
        """A point; in higher genus, the sum of g + 1 of them, which reaches every divisor shape."""
        total = self.sample_point(draw)
        for _ in range(self.genus if self.genus > 1 else 0):
            total = self.group.add(total, self.sample_point(draw))
        return total
