"""Lossless compression of pairing values on the algebraic tori T2 and T6.

Let x be outside the half-degree subfield H. An element z != 1 of norm one is (g + conj x) / (g + x)
for exactly one g in H: that is compression by 2. If z also has norm one over the subfield of a
third of the degree, g lies on a quadric over K, the subfield of a sixth. The equation is linear
along an isotropic direction rho, so g modulo K rho determines g: that is compression by 3.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations

from ..fields.tower import Tower


class Span:
    """A subspace of the top field over GF(q), in reduced echelon form."""

    def __init__(self, tower: Tower, vectors: Iterable[bytes]) -> None:
        self.base, self.top = tower.base, tower.top
        self.rows: dict[int, bytes] = {}
        for vector in vectors:
            entries = self.base.split(vector := self.reduce(vector))
            pivot = next((i for i, c in enumerate(entries) if c != self.base.zero), None)
            if pivot is not None:
                row = self._scaled(vector, self.base.inv(entries[pivot]))
                for i, other in self.rows.items():
                    self.rows[i] = self.top.sub(
                        other, self._scaled(row, self.base.split(other)[pivot])
                    )
                self.rows = dict(sorted({**self.rows, pivot: row}.items()))

    def _scaled(self, vector: bytes, c: bytes) -> bytes:
        return b"".join(self.base.mul(entry, c) for entry in self.base.split(vector))

    def coordinates(self, vector: bytes) -> list[bytes]:
        entries = self.base.split(vector)
        return [entries[pivot] for pivot in self.rows]

    def vector(self, coordinates: Sequence[bytes]) -> bytes:
        return self.top.sum(map(self._scaled, self.rows.values(), coordinates))

    def reduce(self, vector: bytes) -> bytes:
        return self.top.sub(vector, self.vector(self.coordinates(vector)))


class Torus:
    """Compression by ``factor``, 2 or 3, to k / factor coordinates. The identity has none."""

    def __init__(self, tower: Tower, factor: int) -> None:
        self.tower, self.top, self.factor = tower, tower.top, factor
        base = tower.base
        self._basis = [self.top.embed(base.zero * i + base.one) for i in range(tower.degree)]
        F = self.top
        self.x = next(x for x in self._traces(1 if factor == 2 else 3) if F.conjugate(x) != x)
        self.half = Span(tower, self._traces(2))

    def _conjugates(self, a: bytes, index: int) -> list[bytes]:
        return [self.top.frobenius(i * self.top.degree // index)(a) for i in range(index)]

    def _traces(self, index: int) -> list[bytes]:
        """Elements that span the subfield of this index."""
        return [self.top.sum(self._conjugates(b, index)) for b in self._basis]

    def _defect(self, g: bytes) -> bytes:
        """The cubic norm of g + x, less its conjugate: zero exactly on the quadric."""
        F = self.top
        a, b, c = self._conjugates(F.add(g, self.x), 3)
        norm = F.mul(a, F.mul(b, c))
        return F.sub(norm, F.conjugate(norm))

    @cached_property
    def _isotropic(self) -> bytes:
        """The first sum of basis vectors of H whose second symmetric function over K is zero."""
        F, rows = self.top, list(self.half.rows.values())
        for rho in (F.sum(terms) for size in (1, 2, 3) for terms in combinations(rows, size)):
            a, b, c = self._conjugates(rho, 3)
            if F.add(F.mul(a, F.add(b, c)), F.mul(b, c)) == F.zero:
                return rho
        raise ValueError("compression by 3 needs a tower with a cube root, or a BGOS family")

    @cached_property
    def _spans(self) -> tuple[Span, Span]:
        """What compression drops, and what it keeps."""
        if self.factor == 2:
            return Span(self.tower, []), self.half
        dropped = Span(self.tower, (self.top.mul(c, self._isotropic) for c in self._traces(6)))
        return dropped, Span(self.tower, map(dropped.reduce, self.half.rows.values()))

    def compress_class(self, f: bytes) -> list[bytes]:
        """The coordinates of conj(f) / f, without forming it (Granger, Page and Stam)."""
        return self._compress(self.top.conjugate(f), f)

    def compress(self, z: bytes) -> list[bytes]:
        return self._compress(z, self.top.one)

    def _compress(self, above: bytes, below: bytes) -> list[bytes]:
        F, (dropped, kept) = self.top, self._spans
        if above == below:
            return []
        g = F.div(
            F.sub(F.mul(F.conjugate(self.x), below), F.mul(self.x, above)), F.sub(above, below)
        )
        return kept.coordinates(dropped.reduce(g))

    def decompress(self, coordinates: Sequence[bytes]) -> bytes:
        F, kept = self.top, self._spans[1]
        if not coordinates:
            return F.one
        if len(coordinates) != len(kept.rows):
            raise ValueError(f"expected {len(kept.rows)} coordinates, not {len(coordinates)}")
        g = kept.vector(coordinates)
        if self.factor == 3:
            slope = F.sub(self._defect(F.add(g, self._isotropic)), self._defect(g))
            if slope == F.zero:
                raise ValueError("the coordinates decompress to no element of the torus")
            g = F.sub(g, F.mul(F.div(self._defect(g), slope), self._isotropic))
        return F.div(F.add(g, F.conjugate(self.x)), F.add(g, self.x))
