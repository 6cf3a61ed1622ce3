"""Towers of extensions of a base field GF(q), and the rule that chooses one.

A tower is a list of steps. A step lists the low coefficients of a monic polynomial over the level
below, each as coordinates over GF(q). The first step's index runs fastest in the basis.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from math import prod
from typing import Any

from .._sage import ZZ
from .arithmetic import Arithmetic
from .bridge import Bridge
from .flat import FlatField
from .roots import hashed_draws

Step = tuple[tuple[int, ...], ...]
Steps = tuple[Step, ...]


class Tower:
    """``base`` is GF(q) and ``top`` its extension of degree ``degree``.

    With ``counting``, both count their operations.
    """

    def __init__(self, bridge: Bridge, steps: Iterable[Any] = (), counting: bool = False) -> None:
        self.bridge, self._flat = bridge, dict[int, FlatField]()
        self.base = bridge.arithmetic
        if counting:
            self.base = Arithmetic.over_prime_field(bridge.p, bridge.modulus, True)
        self.top, self.levels = self.base, {1: self.base}
        steps, canonical = list(steps), []
        for i, step in enumerate(steps):
            coefficients = [self.pack(self.top, c) for c in step]
            canonical.append(tuple(tuple(self.numbers(c)) for c in coefficients))
            self.top = self.top.extension(coefficients, counting and i == len(steps) - 1)
            self.levels[self.top.degree // self.base.degree] = self.top
        self.steps: Steps = tuple(canonical)
        self.degree = max(self.levels)

    def check(self) -> None:
        """Raise ``ValueError`` unless every step is irreducible."""
        for i, level in enumerate(list(self.levels.values())[1:], 1):
            if not level.is_field():
                raise ValueError(f"step {i} of the tower is reducible")

    def pack(self, level: Arithmetic, numbers: Sequence[int]) -> bytes:
        """The element of a level with these leading coordinates. -n stands for minus element n."""
        base = self.base
        if len(numbers) * base.size > level.size:
            expected = level.size // base.size
            raise ValueError(f"expected at most {expected} coordinates, not {len(numbers)}")
        parts = (
            base.from_number(int(n)) if n >= 0 else base.neg(base.from_number(-int(n)))
            for n in numbers
        )
        return level.embed(b"".join(parts))

    def numbers(self, a: bytes) -> list[int]:
        """The numbers of the coordinates over GF(q)."""
        return [self.base.number(c) for c in self.base.split(a)]

    def coordinates(self, a: bytes) -> list[Any]:
        """The coordinates, in Sage's GF(q)."""
        return [self.bridge.from_number(n) for n in self.numbers(a)]

    def flat(self, level: Arithmetic) -> FlatField | Bridge:
        """The converter between a level and one Sage field."""
        if level is self.base:
            return self.bridge
        if level.degree not in self._flat:
            self._flat[level.degree] = FlatField(level, "w" if level is self.top else "u")
        return self._flat[level.degree]


def choose_steps(bridge: Bridge, k: int, twist_degree: int) -> Steps:
    """A tower of degree k: the field of the twist, then a root of degree ``twist_degree``.

    Each step is x^l - c for a prime l, with the first small c that works. If the field of the twist
    has no such tower, it is one step with the first small irreducible polynomial.
    """
    tower = Tower(bridge)
    primes = [int(l) for l, e in ZZ(k // twist_degree).factor() for _ in range(e)]
    while primes:
        if (tower.top.order - 1) % primes[0]:
            tower = _adjoin_any(tower, prod(primes))
            break
        tower = _adjoin_roots(tower, [primes.pop(0)])
    top_degrees = {1: [], 2: [2], 3: [3], 4: [2, 2], 6: [3, 2]}[twist_degree]
    return _adjoin_roots(tower, top_degrees).steps if top_degrees else tower.steps


def _small_elements(tower: Tower) -> Iterator[list[int]]:
    """-1, 2, -2, ... in GF(q); above it x, -x, x + 1, x + 2, ..., with x the top generator."""
    base, top = tower.base, tower.top
    if top is base:
        small = (c for n in range(1, base.p) for c in (-n, n))
        yield from ([c] for c in (small if base.degree == 1 else range(base.p, base.order)))
        return
    assert top.below
    position = top.below.degree // base.degree
    for n, sign in [(0, 1), (0, -1), *((n, 1) for n in range(1, min(base.order, 64)))]:
        yield [n] + [0] * (position - 1) + [sign]
    for n in count(base.order):
        yield tower.numbers(top.from_number(n))


def _adjoin_roots(tower: Tower, degrees: list[int]) -> Tower:
    """Adjoin a root of the first small element that is no l-th power for any l in ``degrees``."""
    F = tower.top
    for numbers in _small_elements(tower):
        c = tower.pack(F, numbers)
        if any(F.power(c, (F.order - 1) // l) == F.one for l in set(degrees)):
            continue
        for l in degrees:
            step = [tower.numbers(tower.top.neg(c))] + [[0]] * (l - 1)
            tower = Tower(tower.bridge, [*tower.steps, step])
            c = tower.top.generator
        return tower
    raise AssertionError("every field has a non-residue")


def _adjoin_any(tower: Tower, degree: int) -> Tower:
    """Trinomials x^d + x^i + c with a small c first; then polynomials with hashed coefficients."""
    F = tower.top
    trinomials = (
        [F.from_number(c)] + [F.one if j == i else F.zero for j in range(1, degree)]
        for i, c in product(range(1, degree), range(1, min(F.order, 8 * degree)))
    )
    draw = hashed_draws(b"tower")
    others = ([F.from_number(draw(F.order)) for _ in range(degree)] for _ in count())
    for candidates in (trinomials, others):
        for coefficients in candidates:
            if F.extension(coefficients).is_field():
                return Tower(tower.bridge, [*tower.steps, map(tower.numbers, coefficients)])
    raise AssertionError("every degree has an irreducible polynomial")
