"""Multiples in a group of order r, shortened by an endomorphism (Gallant, Lambert and Vanstone)."""

from collections.abc import Callable, Sequence
from math import gcd
from operator import mul

from .._kernels import core
from .._sage import pari
from ..fields.arithmetic import digits, window_for
from .ate_vectors import relation_lattice
from .setting import Setting

MAX_SPLITTING = 8


class Splitting:
    """Writes n as the sum of n_i eigenvalue^i mod r, with each n_i near r^(1/dimension)."""

    def __init__(self, endomorphism: core.Map, eigenvalue: int, dimension: int, r: int) -> None:
        self.endomorphism, self.eigenvalue, self.r = endomorphism, eigenvalue, r
        self.basis = relation_lattice(r, eigenvalue, dimension)
        inverse = pari.matrix(dimension, dimension, [c for row in self.basis for c in row]) ** -1
        self._rounding = [int(2 * r * inverse[0, j]) for j in range(dimension)]
        self._columns = list(zip(*self.basis, strict=True))

    def split(self, n: int) -> list[int]:
        """Babai's rounding."""
        nearest = [(n * c + self.r) // (2 * self.r) for c in self._rounding]
        parts = [-sum(map(mul, nearest, column)) for column in self._columns]
        parts[0] += n
        return parts

    def membership_vector(
        self, relation: Sequence[int], order: int, preferred: Sequence[int] | None
    ) -> Sequence[int] | None:
        """A short c such that sum c_i phi^i kills exactly r points of a group of this order.

        ``relation`` is a polynomial in phi that kills the group. The resultant of the two kills
        whatever both do; for phi's characteristic polynomial it is the degree of the sum.
        """
        for vector in ([preferred] if preferred else []) + self.basis:
            if (
                gcd(int(pari.Polrev(list(vector)).polresultant(pari.Polrev(list(relation)))), order)
                == self.r
            ):
                return vector
        return None


def frobenius_splitting(s: Setting, frobenius: core.Map) -> Splitting | None:
    """For a group on which Frobenius acts as q."""
    dimension = min(int(pari(s.k).eulerphi()), MAX_SPLITTING)
    return Splitting(frobenius, s.q, dimension, s.r) if dimension > 1 else None


class Multiplier:
    """n times an element of order dividing r."""

    def __init__(self, group: core.Group, r: int, splitting: Splitting | None) -> None:
        self.group, self.r, self.splitting = group, r, splitting
        self._bits = r.bit_length() // (len(splitting.basis) if splitting else 1)
        self._window = window_for(r.bit_length(), group.radix)  # the scalars share one table

    def __call__(self, element: bytes, n: int) -> bytes:
        n %= self.r
        if 2 * n > self.r and self.group.signed:
            n -= self.r
        if not self.splitting or n.bit_length() <= self._bits:
            return self.group.combine([element], [n], window_for(n.bit_length(), self.group.radix))
        parts = self.splitting.split(n)
        return self.group.combine([element], parts, self._window, self.splitting.endomorphism)

    def fixed(self, element: bytes) -> Callable[[int], bytes]:
        """A table of multiples of B^i times the element, so that little doubling remains."""
        radix = self.group.radix
        window = {2: 6, 3: 4, 8: 2}[radix]
        base = radix**window
        while base**32 < self.r:
            base *= radix**window
        points = [element]
        while base ** len(points) < self.r:
            points.append(self.group.combine([points[-1]], [base], 1))
        table = core.Table(self.group, points, window)
        return lambda n: table.combine(digits(n % self.r, base, len(points)))
