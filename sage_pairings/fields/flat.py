"""A level of a tower as one flat Sage field, GF(p)(theta).

Let L be the constant coefficient. The series of L(a theta^i) is a fraction whose denominator is
the reversed minimal polynomial of theta, and whose numerator is linear in a. So one rational
reconstruction gives the modulus, and no change-of-basis matrix is ever formed.
"""

from functools import cached_property
from itertools import count
from typing import Any

from .._sage import GF, ZZ, PolynomialRing
from .arithmetic import Arithmetic
from .bridge import Bridge


class FlatField:
    """theta is the top generator if that generates the field; otherwise the first sum that does."""

    def __init__(self, field: Arithmetic, name: str) -> None:
        self.field, self._ring = field, PolynomialRing(GF(field.p, proof=False), "x")
        n = field.degree
        self._theta = next(theta for theta in self._candidates() if self._generates(theta))
        self._denominator = self._find_denominator(self._series(field.one, 2 * n), n)
        modulus = [int(c) for c in self._denominator.reverse(n).monic()]
        self._bridge = Bridge(field.p, modulus, name, proved_bits=64)  # a proof can take seconds
        self.sage = self._bridge.sage

    def _candidates(self) -> Any:
        F = self.field
        yield F.generator
        lower, level = F.zero, F.below
        while level:
            lower, level = F.add(lower, F.embed(level.generator)), level.below
        for n in count():
            yield F.add(F.generator, F.add(lower, F.from_number(n)))

    def _generates(self, theta: bytes) -> bool:
        n = self.field.degree
        return not any(self.field.lies_in(n // int(d), theta) for d in ZZ(n).prime_divisors())

    def _series(self, a: bytes, length: int) -> Any:
        F, ground = self.field, self.field.ground
        terms = []
        for _ in range(length):
            if F.p > 3:
                terms.append(ground.number(a[: ground.size]))
            else:  # the lowest bit of each plane
                terms.append((a[0] & 1) + (F.p == 3 and a[16] & 1))
            a = F.mul(a, self._theta)
        return self._ring(terms)

    def _find_denominator(self, series: Any, n: int) -> Any:
        remainder, following = self._ring.gen() ** (2 * n), series
        before, denominator = self._ring.zero(), self._ring.one()
        while following.degree() >= n:
            quotient, rest = remainder.quo_rem(following)
            remainder, following = following, rest
            before, denominator = denominator, before - quotient * denominator
        return denominator

    def _numerator(self, a: bytes) -> Any:
        n = self.field.degree
        product = (self._series(a, n) * self._denominator).padded_list(2 * n)
        return self._bridge.from_coefficients([int(c) for c in product[n - 1 :: -1]])

    @cached_property
    def _scale(self) -> Any:
        return 1 / self._numerator(self.field.one)

    def element(self, a: bytes) -> Any:
        return self._numerator(a) * self._scale

    def words(self, element: Any) -> bytes:
        F, total = self.field, self.field.zero
        for c in reversed(self._bridge.coefficients(element)):
            total = F.add(F.mul(total, self._theta), F.scalar(c))
        return total
