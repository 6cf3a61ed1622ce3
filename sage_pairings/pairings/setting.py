"""Everything that an algorithm needs to know about a curve, on kernel words."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import gcd
from typing import Any

from .._kernels import core
from .._sage import ZZ
from ..fields.arithmetic import Arithmetic
from ..fields.bridge import Bridge
from ..fields.roots import hashed_draws
from ..fields.tower import Steps, Tower
from ..reference.families import FAMILIES, recognise
from .equations import Equation

Numbers = tuple[int, ...]


@dataclass(frozen=True)
class Automorphism:
    """(x, y) -> (cx x, cy y), which multiplies G1 by ``eigenvalue``: of order 3 or 4."""

    order: int
    eigenvalue: int
    cx: bytes
    cy: bytes


@dataclass
class Setting:
    """The curve y^2 + h y = f over GF(q), a subgroup order r, and the place of the second group.

    That group is on the curve itself and is mapped by ``distortion``, the constants of a kernel
    ``Embedding``. Or it is on a twist of degree ``twist_degree``, mapped by (x omega^2, y omega^3).
    The fields are plain numbers, so ``replace`` makes a variant, such as one that counts.
    """

    bridge: Bridge
    steps: Steps
    f: Numbers
    h: Numbers
    r: int
    order: int | None = None  # unknown for a bare pair of Sage points
    twist_degree: int = 1
    omega: Numbers = (1,)
    distortion: tuple[Numbers, ...] | None = None
    family_constant: int | None = None  # b, on the supersingular families of BGOS
    ate_vector: Numbers | None = None
    given_exponent: int | None = None  # in place of (q^k - 1) / r
    counting: bool = False
    kernels: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        self.tower = tower = Tower(self.bridge, self.steps, self.counting)
        self.steps, self.base, self.top = tower.steps, tower.base, tower.top
        self.q, self.k = self.base.order, tower.degree
        f, h = ([tower.pack(self.base, [c]) for c in side] for side in (self.f, self.h))
        self.f, self.h = (tuple(map(self.base.number, side)) for side in (f, h))
        self.curve = Equation(self.base, f, h)
        self.genus = self.curve.genus
        self._automorphism: list[Automorphism | None] = []

    def variant(self, **changes: Any) -> "Setting":
        return replace(self, **changes)

    @cached_property
    def whole(self) -> Equation:
        """The curve over the field of values."""
        return self.curve.over(self.top)

    def omega_power(self, n: int) -> bytes:
        return self.top.power(self.tower.pack(self.top, self.omega), n)

    @cached_property
    def second(self) -> Equation:
        """The curve that holds G2."""
        if self.distortion:
            return self.curve
        if self.twist_degree == 1:
            return self.whole
        K, top = self.tower.levels[self.k // self.twist_degree], self.top
        a4, a6 = (top.mul(top.embed(self.curve.f[i]), self.omega_power(2 * i - 6)) for i in (1, 0))
        return Equation.weierstrass(K, [K.zero] * 3 + [self.descend(K, a4), self.descend(K, a6)])

    def descend(self, K: Arithmetic, a: bytes) -> bytes:
        """An element of the top field that must lie in its level K."""
        if self.top.embed(a[: K.size]) != a:
            raise ValueError(
                "omega does not define a twist of this degree over a level of the tower"
            )
        return a[: K.size]

    def monomial_embedding(self, K: Arithmetic, cx: bytes, cy: bytes) -> core.Embedding:
        """(x, y) -> (cx x, cy y), from K to the top field."""
        zero = self.top.zero
        return core.Embedding(K.kernel, self.top.kernel, [zero, cx, zero, zero, zero, cy])

    @cached_property
    def embedding(self) -> core.Embedding | None:
        """The map from G2 to the curve over the field of values, if one is needed."""
        if self.distortion:
            constants = [self.tower.pack(self.top, c) for c in self.distortion]
            return core.Embedding(self.base.kernel, self.top.kernel, constants)
        if self.twist_degree == 1:
            return None
        return self.monomial_embedding(self.second.field, self.omega_power(2), self.omega_power(3))

    def embed(self, Q: bytes) -> bytes:
        return self.embedding(Q) if self.embedding else Q

    @cached_property
    def frobenius(self) -> core.Endomorphism:
        """The q-power Frobenius map, carried to the curve of G2."""
        K, top, m = self.second.field, self.top, self.base.degree
        cx, cy = (
            self.descend(K, top.div(top.frobenius(m)(c), c)) for c in map(self.omega_power, (2, 3))
        )
        return core.Endomorphism(K.kernel, cx, cy, K.frobenius(m))

    @cached_property
    def shift(self) -> bytes:
        """The auxiliary point of the algorithms that evaluate at a shifted divisor."""
        return self.whole.sample_point(hashed_draws(b"shift"))

    @cached_property
    def exponent(self) -> int:
        """The final power of the Tate pairing."""
        return self.given_exponent or (self.top.order - 1) // self.r

    def removes(self, index: int) -> bool:
        """Whether the top field has a subfield of this index, which the final power sends to 1."""
        n, p = self.top.degree, self.top.p
        return index > 1 and n % index == 0 and self.exponent % (p ** (n // index) - 1) == 0

    @cached_property
    def trace(self) -> int:
        assert self.order
        return self.q + 1 - self.order

    @cached_property
    def is_ordinary(self) -> bool:
        return self.order is not None and self.genus == 1 and self.trace % self.base.p != 0

    @cached_property
    def has_prime_order(self) -> bool:
        return bool(ZZ(self.r).is_pseudoprime())

    @cached_property
    def family(self) -> tuple[str, int] | None:
        """The name and seed of the curve's polynomial family, if it is a standard one."""
        if not self.is_ordinary or self.base.degree > 1 or self.k < 12:
            return None
        found = recognise(self.q, self.trace, self.r)
        return found if found and FAMILIES[found[0]].k == self.k else None

    @cached_property
    def eigenvalue_defects(self) -> tuple[int, int]:
        """A and B: (lam^k - 1) / r for the eigenvalues lam = 1 and q of Frobenius, lifted mod r^2.

        Then tate(P, Q) = weil(P, Q)^B and tate(Q, P) = weil(P, Q)^-A.
        """
        assert self.order
        q, k, r = self.q, self.k, self.r
        if self.genus > 1:  # the k-th power of Frobenius is -q^(k/2)
            return (-(q ** (k // 2)) - 1) // r % r, (-(q ** (k // 2)) - 1) // r % r
        alpha = 1 - self.order * pow(2 - self.trace, -1, r)
        A, B = ((pow(root, k, r * r) - 1) // r for root in (alpha, self.trace - alpha))
        return A, B

    @cached_property
    def splits(self) -> bool:
        """Whether Frobenius has two distinct eigenvalues modulo every prime of r."""
        return self.order is not None and self.k > 1 and gcd(self.r, self.q - 1) == 1

    def automorphism(self, P: bytes) -> Automorphism | None:
        """The extra automorphism for j = 0 or 1728, where the prime r does not divide q - 1.

        P is a point of order r. All those are multiples of each other, so the first one serves.
        """
        if not self._automorphism:
            self._automorphism.append(self._find_automorphism(P))
        return self._automorphism[0]

    def _find_automorphism(self, P: bytes) -> Automorphism | None:
        F, curve, r = self.base, self.curve, self.r
        if not curve.is_short or F.zero not in curve.f[:2] or not self.has_prime_order:
            return None
        order = 3 if curve.f[1] == F.zero else 4
        if self.q % order != 1 or r % order != 1 or self.q % r == 1:
            return None
        roots = (pow(c, (r - 1) // order, r) for c in range(2, r))
        root = next(z for z in roots if z * z % r != 1)
        eigenvalue = min(root, pow(root, -1, r))
        (x,), (y,) = curve.parts(P)
        image_x, image_y = curve.parts(curve.multiply(P, eigenvalue))
        if not image_x or F.zero in (x, y):
            return None
        cx, cy = F.div(image_x[0], x), F.div(image_y[0], y)
        expected = (cy, F.power(cx, 3)) if order == 3 else (F.neg(cx), F.neg(F.mul(cy, cy)))
        return Automorphism(order, eigenvalue, cx, cy) if expected == (F.one, F.one) else None
