"""Square roots, and roots of y^2 + y = c, on kernel words."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from hashlib import shake_256
from itertools import count
from typing import Any

from .._kernels import core
from .arithmetic import Arithmetic
from .bridge import bridge, is_finite_field, kernels_serve
from .programs import Value, frobenius_power

Draw = Callable[[int], int]  # bound -> an integer below it


def hashed_draws(seed: bytes) -> Draw:
    """A reproducible source: draw i is SHAKE-256 of seed and i, 16 bytes longer than the bound."""
    counter = count()

    def draw(bound: int) -> int:
        digest = shake_256(seed + next(counter).to_bytes(8)).digest(
            (bound.bit_length() + 7) // 8 + 16
        )
        return int.from_bytes(digest) % bound

    return draw


def _arbitrary_elements(F: Arithmetic) -> Iterator[bytes]:
    draw = hashed_draws(b"")
    while True:
        yield F.from_number(draw(F.order))


def _geometric_power(a: Value, j: int) -> Value:
    """a^(1 + u + ... + u^(j-1)) with u = p^2, in about log j products."""
    if j == 1:
        return a
    half = _geometric_power(a, j // 2)
    whole = half * half.frobenius(j // 2 * 2)
    return whole.frobenius(2) * a if j % 2 else whole


def _by_recurrence(F: Arithmetic, divisor: int) -> core.Map:
    """The power (q - s) / divisor, where s = p mod divisor and m is odd (BKLS, section 4)."""
    a, p = Value.input(F), F.p
    last = a ** (p // divisor)
    if F.degree == 1:
        return last.program()
    rest = _geometric_power(a, F.degree // 2).frobenius(1) ** ((p * p - 1) // divisor)
    return (rest * last if p > divisor else rest).program()


class _TonelliShanks:
    def __init__(self, F: Arithmetic) -> None:
        self.F = F
        self.adicity = ((F.order - 1) & (1 - F.order)).bit_length() - 1
        odd = F.order >> self.adicity
        a = Value.input(F)
        self.half_odd = (
            frobenius_power(a, odd // 2, F.ground.degree) if odd > 1 else a**0
        ).program()
        roots = (F.mul(c, F.mul(h := self.half_odd(c), h)) for c in _arbitrary_elements(F))
        self.root_of_unity = next(
            z for z in roots if z != F.zero and self._log_order(z) == self.adicity
        )

    def _log_order(self, z: bytes) -> int:
        steps = 0
        while z != self.F.one:
            z, steps = self.F.mul(z, z), steps + 1
        return steps

    def __call__(self, a: bytes) -> bytes:
        F, z, room = self.F, self.root_of_unity, self.adicity
        half = self.half_odd(a)
        root = F.mul(a, half)
        error = F.mul(root, half)
        while 0 < (needed := self._log_order(error)) < room:
            z = F.power(z, 1 << (room - needed - 1))
            root, z, room = F.mul(root, z), F.mul(z, z), needed
            error = F.mul(error, z)
        return root


@lru_cache(maxsize=128)
def _candidate_root(F: Arithmetic) -> Callable[[bytes], bytes]:
    """A map that sends each non-zero square to one of its roots."""
    if F.p == 2:
        return F.frobenius(-1)
    if F.order % 4 == 3:
        power = _by_recurrence(F, 4)
        return lambda a: F.mul(a, power(a))
    if F.order % 8 != 5:
        return _TonelliShanks(F)
    power = _by_recurrence(F, 8)

    def atkin(a: bytes) -> bytes:
        twice = F.add(a, a)
        b = power(twice)
        return F.mul(F.mul(a, b), F.sub(F.mul(twice, F.mul(b, b)), F.one))

    return atkin


def square_root(F: Arithmetic, a: bytes) -> bytes | None:
    """A square root of a, if it has one."""
    root = a if a == F.zero else _candidate_root(F)(a)
    return root if F.mul(root, root) == a else None


@lru_cache(maxsize=128)
def _candidate_solution(F: Arithmetic) -> Callable[[bytes], bytes]:
    """A map that solves y^2 + y = c for each c of trace zero."""
    if F.below is None and F.degree % 2:
        return core.HalfTrace(F.kernel)

    def orbit(a: bytes) -> Iterator[bytes]:
        for _ in range(F.degree):
            yield a
            a = F.mul(a, a)

    of_trace_one = next(a for a in _arbitrary_elements(F) if F.sum(orbit(a)) == F.one)

    def hilbert_90(c: bytes) -> bytes:
        y, tail = F.zero, F.one
        for power, weight in zip(orbit(c), orbit(of_trace_one), strict=True):
            tail = F.add(tail, weight)
            y = F.add(y, F.mul(power, tail))
        return y

    return hilbert_90


def solve_quadratic(F: Arithmetic, b: bytes, c: bytes) -> bytes | None:
    """A root of y^2 + b y = c, if there is one. The other is -b - y."""
    if b == F.zero:
        return square_root(F, c)
    if F.p == 2:
        y = F.mul(b, _candidate_solution(F)(c if b == F.one else F.div(c, F.mul(b, b))))
        return y if F.mul(y, F.add(y, b)) == c else None
    half = F.mul(b, F.scalar((F.p + 1) // 2))
    root = square_root(F, F.add(c, F.mul(half, half)))
    return None if root is None else F.sub(root, half)


def _field_of(a: Any) -> Any:
    F = a.parent() if hasattr(a, "parent") else type(a)
    if not is_finite_field(F):
        raise TypeError(f"expected an element of a finite field, not of {F}")
    return F


def sqrt(a: Any) -> Any:
    """A square root of an element of a finite field, in that field.

    For p = 3 mod 4 or p = 5 mod 8 and an odd degree m, the Frobenius recurrence of BKLS takes
    O(log m + log p) products. Other fields use Tonelli and Shanks. A non-square raises
    ``ValueError``.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: F = sp.named_curve("ss3-97").base_field(); z = F.gen()
        sage: sp.sqrt(z^6 + 2*z^3 + 1) in (z^3 + 1, -z^3 - 1)
        True
        sage: sp.sqrt(F(-1))
        Traceback (most recent call last):
        ...
        ValueError: the element is not a square in Finite Field in z of size 3^97
    """
    F = _field_of(a)
    if kernels_serve(F):
        B = bridge(F)
        root = square_root(B.arithmetic, B.words(a))
        if root is not None:
            return B.element(root)
    elif a.is_square():
        return a.sqrt()
    raise ValueError(f"the element is not a square in {F}")
