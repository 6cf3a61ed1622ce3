"""G1 and G2 on kernel words: sampling, membership, generators and endomorphisms."""

from collections.abc import Sequence
from functools import cached_property
from math import gcd, prod
from typing import Any

from .._kernels import core
from .._sage import ZZ, pari
from ..fields.roots import Draw, hashed_draws
from ..pairings.algorithm import Case
from ..pairings.equations import Equation
from ..pairings.orders import extension_order
from ..pairings.scalars import Multiplier, Splitting, frobenius_splitting
from ..pairings.setting import Setting
from ..pairings.weil import weil_by_loops
from .construction import twist_order
from .errors import DegenerateCurveError

_NO_POINT = "the group has no element of order r"
_SMALL_PRIMES = int(pari.primes(200).vecprod())


class Subgroup:
    """The points of order dividing r on one curve, whose order is ``cofactor`` times r."""

    def __init__(self, setting: Setting, equation: Equation, order: int) -> None:
        self.setting, self.equation, self.r = setting, equation, setting.r
        self.cofactor = order // self.r
        self.group, self.identity = equation.group, equation.group.identity
        self.generator = self.identity  # set by the curve, which may have been given one

    @cached_property
    def small_primes(self) -> list[int]:
        """The primes of r that are so small that a random element may well miss one."""
        return [int(l) for l in ZZ(gcd(self.r, _SMALL_PRIMES)).prime_divisors()]

    def project(self, element: bytes) -> bytes:
        """A homomorphism from the curve onto the subgroup."""
        return self.equation.multiply(element, self.cofactor) if self.cofactor > 1 else element

    def sample(self, draw: Draw) -> bytes:
        return self.project(self.equation.sample(draw))

    def sample_nonzero(self, draw: Draw) -> bytes:
        for _ in range(200):
            if (element := self.sample(draw)) != self.identity:
                return element
        raise DegenerateCurveError(_NO_POINT)

    def find_generator(self, label: bytes) -> bytes:
        """The first hashed element that misses no small prime of r, if one soon comes."""
        draw = hashed_draws(label)
        for _ in range(128):
            element = self.sample_nonzero(draw)
            multiples = (self.equation.multiply(element, self.r // l) for l in self.small_primes)
            if self.identity not in multiples:
                return element
        if self.equation.genus == 1:
            raise DegenerateCurveError(_NO_POINT)
        return element  # a Jacobian need not be cyclic

    def has_order_r(self, element: bytes) -> bool:
        return self.equation.multiply(element, self.r) == self.identity

    def admits_generator(self, element: bytes) -> bool:
        """Membership, by a test that needs no generator yet."""
        return self.has_order_r(element)

    def contains(self, element: bytes) -> bool:
        """Whether an element of the curve lies in the subgroup."""
        if self.cofactor == 1:
            return True
        if self.splitting and (vector := self._membership_vector):
            image = self.group.combine([element], vector, 2, self.splitting.endomorphism)
            return image == self.identity
        return self.has_order_r(element)

    @cached_property
    def _membership_vector(self) -> Sequence[int] | None:
        found = self.setting.automorphism(self.generator)
        if not found or not self.splitting:
            return None
        return self.splitting.membership_vector(
            [1, int(found.order == 3), 1], self.cofactor * self.r, None
        )

    @cached_property
    def splitting(self) -> Splitting | None:
        s, F = self.setting, self.equation.field
        if s.genus == 1 and (found := s.automorphism(self.generator)):
            return Splitting(
                core.Endomorphism(F.kernel, found.cx, found.cy), found.eigenvalue, 2, s.r
            )
        return None

    @cached_property
    def multiply(self) -> Multiplier:
        return Multiplier(self.group, self.r, self.splitting)


class TwistSubgroup(Subgroup):
    """The trace-zero subgroup, held on a twist."""

    def __init__(self, s: Setting, order: int | None = None) -> None:
        super().__init__(s, s.second, order or twist_order(s, s.k, s.twist_degree) or 0)

    @cached_property
    def splitting(self) -> Splitting | None:
        return frobenius_splitting(self.setting, self.setting.frobenius)

    @cached_property
    def _membership_vector(self) -> Sequence[int] | None:
        s = self.setting
        assert self.splitting
        return self.splitting.membership_vector(
            [s.q, -s.trace, 1], self.cofactor * s.r, s.ate_vector
        )


class TraceZeroSubgroup(TwistSubgroup):
    """The trace-zero subgroup, held over the whole extension field, in the image of pi - 1."""

    def __init__(self, s: Setting) -> None:
        assert s.order
        super().__init__(s, extension_order(s.q, s.trace, s.k) // s.order)

    def project(self, element: bytes) -> bytes:
        return super().project(
            self.group.add(self.setting.frobenius(element), self.group.neg(element))
        )

    def contains(self, element: bytes) -> bool:
        s = self.setting
        return self.has_order_r(element) and s.frobenius(element) == self.equation.multiply(
            element, s.q % s.r
        )

    admits_generator = contains


class CyclicSubgroup(Subgroup):
    """The multiples of a stored generator, for k = 1 on a curve with more points of order r."""

    def sample(self, draw: Draw) -> bytes:
        return self.multiply(self.generator, draw(self.r))

    def find_generator(self, label: bytes) -> bytes:
        """A sum of points, one for each small prime of r and one for the rest of r."""
        draw, total = hashed_draws(label), self.identity
        powers = [int(l ** ZZ(self.r).valuation(l)) for l in self.small_primes]
        rest = self.r // prod(powers)
        for n, step in [*zip(powers, self.small_primes, strict=True), (rest, rest)]:
            if n > 1:
                total = self.group.add(total, self._point_of_order(n, step, draw))
        return total

    def _point_of_order(self, n: int, step: int, draw: Draw) -> bytes:
        """n is a power of ``step``."""
        E, cofactor = self.equation, self.cofactor * self.r
        while (common := gcd(cofactor, n)) > 1:
            cofactor //= common
        for _ in range(128):
            point = E.multiply(E.sample(draw), cofactor)
            while E.multiply(point, n) != self.identity:
                point = E.multiply(point, step)
            if E.multiply(point, n // step) != self.identity:
                return point
        raise DegenerateCurveError(_NO_POINT)

    def contains(self, element: bytes) -> bool:
        if not self.has_order_r(element):
            return False
        value = weil_by_loops(Case(self.setting, element, self.generator))
        return value in (None, self.setting.top.one)  # a line vanishes only on dependent points


def subgroups(s: Setting) -> tuple[Subgroup, Any]:
    """G1 and G2, still without generators."""
    assert s.order
    if s.k == 1:
        kind = Subgroup if gcd(s.r, s.order // s.r) == 1 else CyclicSubgroup
        return kind(s, s.curve, s.order), kind(s, s.curve, s.order)
    first = Subgroup(s, s.curve, s.order)
    if s.distortion:
        return first, first
    return first, TwistSubgroup(s) if s.twist_degree > 1 else TraceZeroSubgroup(s)
