"""The trace-zero subgroup of y^2 + y = x^3 + x + b over GF(q^3), q = 2^m (BGOS, section 9).

Write x = x0 + x1 theta + x2 theta^2 with theta^3 = theta + 1. On the subgroup, x2 is a root of
Y^4 + x1^2 Y^2 + (x0^4 + x0 + 1 + x1^4), so x0, x1 and two bits determine a point. The pairing runs
in a flat GF(2^3m) with a sparse modulus.
"""

from functools import reduce
from operator import xor
from typing import Any

from .._sage import pari
from ..fields.bridge import Bridge, bridge
from ..fields.moduli import sparse_modulus
from ..fields.roots import solve_quadratic
from ..pairings.arguments import integer
from ..pairings.equations import Equation, weight
from ..pairings.orders import keeping_random_state
from ..reference.supersingular import check_parameters, group_order
from .construction import family_setting
from .encodings import Codec, field_length, point_above, read_elements, sign_of, write_elements
from .pairing_curve import PairingCurve
from .supersingular import family_constant

MAX_M = 700


def _apply(rows: list[int], vector: int) -> int:
    return reduce(xor, (row for i, row in enumerate(rows) if vector >> i & 1), 0)


def _invert(rows: list[int]) -> list[int]:
    """The inverse of a matrix over GF(2), with a row in each integer."""
    n = len(rows)
    work = [row | 1 << (n + i) for i, row in enumerate(rows)]
    for i in range(n):
        j = next(j for j in range(i, n) if work[j] >> i & 1)
        work[i], work[j] = work[j], work[i]
        work = [row ^ work[i] if j != i and row >> i & 1 else row for j, row in enumerate(work)]
    return [row >> n for row in work]


class _TraceZeroCodec(Codec):
    """A tag, 0 for the identity and otherwise 4 + 2 (which root) + (sign of y), then x0 and x1."""

    def __init__(self, equation: Equation, small: Bridge, large: Bridge) -> None:
        self.equation, self._F, K = equation, small.arithmetic, equation.field
        self.length = 1 + 2 * field_length(self._F)
        z, theta = (self._least_root(large, f) for f in (small.modulus, (1, 1, 0, 1)))
        powers = [K.power(z, i) for i in range(small.degree)]
        self._to_flat = [K.number(K.mul(K.power(theta, j), a)) for j in range(3) for a in powers]
        self._from_flat = _invert(self._to_flat)

    @staticmethod
    @keeping_random_state()
    def _least_root(large: Bridge, f: Any) -> bytes:
        K = large.arithmetic
        generator = pari.ffgen(pari.Polrev(list(large.modulus)) * pari.Mod(1, 2))
        embedding = pari.ffembed(pari.ffgen(pari.Polrev(list(f)) * pari.Mod(1, 2)), generator)
        roots = [K.from_number(int(pari("a -> fromdigits(Vec(a.pol), 2)")(embedding[1])))]
        while len(roots) < len(f) - 1:
            roots.append(K.mul(roots[-1], roots[-1]))
        return min(roots, key=K.number)

    def _candidates(self, x0: bytes, x1: bytes) -> list[bytes]:
        F = self._F
        fourth_power = F.frobenius(2)
        square = solve_quadratic(F, F.mul(x1, x1), F.sum([fourth_power(F.add(x0, x1)), x0, F.one]))
        if square is None:
            raise ValueError("the bytes decompress to no point of the curve")
        x2 = F.frobenius(-1)(square)
        return sorted([x2, F.add(x2, x1)], key=F.number)

    def encode(self, element: bytes) -> bytes:
        E, F = self.equation, self._F
        if not weight(element):
            return bytes(self.length)
        x = _apply(self._from_flat, E.field.number(E.parts(element)[0][0]))
        x0, x1, x2 = (F.from_number(x >> (i * F.degree) & (F.order - 1)) for i in range(3))
        candidates = self._candidates(x0, x1)
        tag = 4 + 2 * (x2 != candidates[0]) + sign_of(E, element)
        return bytes([tag]) + write_elements(F, [x0, x1])

    def parse(self, data: bytes) -> bytes:
        E, F = self.equation, self._F
        if not data[0]:
            return E.group.identity
        x = read_elements(F, data[1:])
        x.append(self._candidates(*x)[data[0] >> 1 & 1])
        number = sum(F.number(c) << (i * F.degree) for i, c in enumerate(x))
        return point_above(E, E.field.from_number(_apply(self._to_flat, number)), data[0] & 1)


class TraceZeroCurve(PairingCurve):
    """See ``rubin_silverberg_curve``."""

    _small: Bridge

    @classmethod
    def _over(
        cls, small: Bridge, b: int, r: int | None, generators: Any = None, name: str | None = None
    ) -> "TraceZeroCurve":
        m = small.degree
        if small.p != 2 or m > MAX_M:
            raise ValueError(f"the Rubin-Silverberg construction needs GF(2^m) with m <= {MAX_M}")
        check_parameters(2, 2, m, b)
        order = group_order(2, 2, m, 1 - b)
        if r and order % r:
            raise ValueError(
                f"r = {r} does not divide the order of the trace-zero subgroup, {order}"
            )
        curve = cls.__new__(cls)
        curve._small = small
        large = Bridge(2, sparse_modulus(2, 3 * m), "t")
        curve._build(family_setting(large, b, 1, r or order), generators, name)
        return curve

    def _origin(self) -> tuple[str, Bridge]:
        return "trace-zero", self._small

    def _point_codec(self, equation: Equation) -> Codec:
        return _TraceZeroCodec(equation, self._small, self._setting.bridge)


def rubin_silverberg_curve(F: Any, b: Any, r: Any = None) -> PairingCurve:
    """The trace-zero subgroup of y^2 + y = x^3 + x + b over the cubic extension of F = GF(2^m).

    m is prime to 6. The subgroup has the order of the genus 2 Jacobian with d = 1 - b, and its
    values lie in the same GF(2^12m). ``to_bytes`` gives two elements of F and a tag.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: J = sp.named_curve("genus2-103")
        sage: C = sp.rubin_silverberg_curve(J.base_field(), 1)
        sage: P = C.G1().random_element(); data = P.to_bytes()
        sage: C.subgroup_order() == J.order(), len(data), C.G1().from_bytes(data) == P
        (True, 27, True)
    """
    b = family_constant(F, b)
    return TraceZeroCurve._over(bridge(F), b, None if r is None else integer(r, "r", 2))
