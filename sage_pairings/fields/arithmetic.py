"""A kernel field, with the Frobenius maps and the groups that belong to it."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cached_property

from .._kernels import core

# For each radix, the sizes of a scalar in bits at which the window grows by one digit.
_WIDER_WINDOW_FROM = {2: (12, 12, 40, 120, 400, 1200), 3: (20, 600, 3000), 8: (900,)}


def digits(n: int, base: int, length: int) -> list[int]:
    """The ``length`` low digits of n, low first."""
    result = []
    for _ in range(length):
        n, digit = divmod(n, base)
        result.append(digit)
    return result


def undigits(coefficients: Sequence[int], base: int) -> int:
    """The number with these digits, low first."""
    n = 0
    for digit in reversed(coefficients):
        n = n * base + digit
    return n


def window_for(bits: int, radix: int = 2) -> int:
    """The window that balances a table's cost against the additions it saves."""
    return 1 + bisect(_WIDER_WINDOW_FROM[radix], bits)


class Arithmetic:
    """One level of a tower. Elements are ``bytes``; a subfield's are a prefix of them.

    An element also has a number, the sum of c_i p^i over its coordinates over GF(p).
    """

    def __init__(self, kernel: core.Field, degree: int, below: "Arithmetic | None" = None) -> None:
        self.kernel, self.degree, self.below = kernel, degree, below
        self.ground: Arithmetic = below.ground if below else self
        self.p, self.order, self.size = kernel.characteristic, kernel.order, kernel.size
        self.zero, self.one = kernel.zero, kernel.one
        self.add, self.sub, self.neg = kernel.add, kernel.sub, kernel.neg
        self.mul, self.inv = kernel.mul, kernel.inv
        self._frobenius: dict[int, core.Map] = {}

    @classmethod
    def over_prime_field(
        cls, p: int, modulus: Sequence[int], counting: bool = False
    ) -> "Arithmetic":
        """GF(p)[z] / (modulus). With ``counting``, its ground field counts operations."""
        m = len(modulus) - 1
        kernel = core.SmallField(p, modulus) if p <= 3 else core.PrimeField(p)
        ground = cls(core.CountingField(kernel) if counting else kernel, m if p <= 3 else 1)
        return ground if p <= 3 or m == 1 else ground.extension(map(ground.scalar, modulus[:-1]))

    def extension(self, coefficients: Iterable[bytes], counting: bool = False) -> "Arithmetic":
        """The quotient by the monic polynomial with these low coefficients."""
        tail = [self.neg(c) for c in coefficients]
        kernel = core.ExtensionField(self.kernel, tail)
        top = Arithmetic(
            core.CountingField(kernel) if counting else kernel, self.degree * len(tail), self
        )
        top.is_binomial = all(c == self.zero for c in tail[1:])
        return top

    is_binomial = False

    def scalar(self, n: int) -> bytes:
        """The image of an integer."""
        return self.kernel.pack([n % self.p])

    def from_number(self, n: int) -> bytes:
        if not 0 <= n < self.order:
            raise ValueError(f"the number of a field element must lie between 0 and q - 1, not {n}")
        return self.kernel.pack(digits(n, self.ground.order, self.kernel.count))

    def number(self, a: bytes) -> int:
        return undigits(self.kernel.unpack(a), self.ground.order)

    def embed(self, a: bytes) -> bytes:
        """The image of an element of a lower level."""
        return a.ljust(self.size, b"\0")

    def split(self, a: bytes) -> list[bytes]:
        """The coordinates over this level of an element of a higher one."""
        return [a[i : i + self.size] for i in range(0, len(a), self.size)]

    def div(self, a: bytes, b: bytes) -> bytes:
        return self.mul(a, self.inv(b))

    def sum(self, terms: Iterable[bytes]) -> bytes:
        total = self.zero
        for term in terms:
            total = self.add(total, term)
        return total

    def power(self, a: bytes, n: int) -> bytes:
        return self.units.combine([a], [n], window_for(n.bit_length(), self.units.radix))

    @cached_property
    def units(self) -> core.Units:
        """The multiplicative group."""
        cubes_freely = self.p == 3 and self.below is None
        return core.Units(self.kernel, None, self.frobenius(1) if cubes_freely else None)

    @cached_property
    def generator(self) -> bytes:
        """The root that this level adjoins."""
        if self.below:
            return self.embed(self.below.zero + self.below.one)
        return self.from_number(self.p) if self.degree > 1 else self.one

    def frobenius(self, j: int) -> core.Map:
        """The map a -> a^(p^j)."""
        j %= self.degree
        if j not in self._frobenius:
            self._frobenius[j] = core.Frobenius(self.kernel, j, self._basis_images(j))
        return self._frobenius[j]

    def _basis_images(self, j: int) -> list[bytes]:
        if self.below is None:
            return [self.one]
        image = self.power(self.generator, self.p) if j == 1 else self._generator_image(j)
        images = [self.embed(b) for b in self.below._basis_images(j % self.below.degree)]
        inner = len(images)
        while len(images) < self.kernel.count:
            images.append(self.mul(images[-inner], image))
        return images

    def _generator_image(self, j: int) -> bytes:
        """Generators over GF(p) have short orbits, however large j is."""
        orbit = [self.generator]
        while len(orbit) <= j:
            following = self.frobenius(1)(orbit[-1])
            if following == orbit[0]:
                break
            orbit.append(following)
        return orbit[j % len(orbit)]

    @cached_property
    def conjugate(self) -> core.Map:
        """The automorphism of order 2."""
        if self.kernel.degree == 2:
            return core.Conjugate(self.kernel)
        return self.frobenius(self.degree // 2)

    def lies_in(self, degree: int, a: bytes) -> bool:
        """Whether a lies in the subfield of this degree over GF(p)."""
        return self.frobenius(degree)(a) == a

    def is_field(self) -> bool:
        """Rabin's test of the top polynomial, given that the level below is a field."""
        assert self.below
        orbit, d = [self.generator], self.kernel.degree
        for _ in range(self.degree):
            orbit.append(self.frobenius(1)(orbit[-1]))
        gaps = [self.sub(orbit[self.below.degree * e], orbit[0]) for e in range(1, d) if d % e == 0]
        invertible = all(g != self.zero and self.mul(g, self.inv(g)) == self.one for g in gaps)
        return invertible and orbit[-1] == orbit[0]
