"""The byte formats of points and divisors. docs/encodings.md defines them; they never change."""

from collections.abc import Sequence
from typing import Any

from ..fields.arithmetic import Arithmetic
from ..fields.roots import solve_quadratic
from ..pairings.equations import Equation, weight


def field_length(F: Arithmetic) -> int:
    return ((F.order - 1).bit_length() + 7) // 8


def write_elements(F: Arithmetic, elements: Sequence[bytes]) -> bytes:
    return b"".join(F.number(a).to_bytes(field_length(F)) for a in elements)


def read_elements(F: Arithmetic, data: bytes) -> list[bytes]:
    size = field_length(F)
    numbers = [int.from_bytes(data[i : i + size]) for i in range(0, len(data), size)]
    if any(n >= F.order for n in numbers):
        raise ValueError("the bytes are not canonical: a coordinate is out of range")
    return [F.from_number(n) for n in numbers]


class Codec:
    """A format of fixed length, in which each element has one encoding."""

    length: int

    def encode(self, element: bytes) -> bytes:
        raise NotImplementedError

    def parse(self, data: bytes) -> bytes:
        raise NotImplementedError

    def decode(self, data: Any) -> bytes:
        if not isinstance(data, bytes | bytearray | memoryview):
            raise TypeError(f"expected bytes, not {type(data).__name__}")
        data = bytes(data)
        if len(data) != self.length:
            raise ValueError(f"expected {self.length} bytes, not {len(data)}")
        element = self.parse(data)
        if self.encode(element) != data:
            raise ValueError("the bytes are not canonical")
        return element


def sign_of(E: Equation, point: bytes) -> bool:
    """Whether y has the greater number of the two above x."""
    (_, (y,)), (_, (other,)) = E.parts(point), E.parts(E.group.neg(point))
    return E.field.number(y) > E.field.number(other)


def point_above(E: Equation, x: bytes, sign: int) -> bytes:
    if not (ordinates := E.ordinates(x)):
        raise ValueError("the bytes decompress to no point of the curve")
    return E.point(x, ordinates[sign])


class PointCodec(Codec):
    """A tag, 0 for the identity and otherwise 2 + the sign of y, then x."""

    def __init__(self, equation: Equation) -> None:
        self.equation, self.length = equation, 1 + field_length(equation.field)

    def encode(self, element: bytes) -> bytes:
        E = self.equation
        if not weight(element):
            return bytes(self.length)
        return bytes([2 + sign_of(E, element)]) + write_elements(E.field, E.parts(element)[0])

    def parse(self, data: bytes) -> bytes:
        E = self.equation
        if not data[0]:
            return E.group.identity
        return point_above(E, read_elements(E.field, data[1:])[0], data[0] & 1)


class ZcashCodec(Codec):
    """x alone, highest coordinate first; three top bits say compressed, infinite and sign."""

    def __init__(self, equation: Equation) -> None:
        F = equation.field
        self.equation, self.length = equation, F.kernel.count * field_length(F.ground)
        if (
            not equation.is_short
            or F.degree > 2
            or 8 * field_length(F.ground) - F.p.bit_length() < 3
        ):
            raise ValueError(
                "the zcash format needs a curve over GF(p) or GF(p^2), and three spare bits above p"
            )

    def encode(self, element: bytes) -> bytes:
        E, ground = self.equation, self.equation.field.ground
        if not weight(element):
            return b"\xc0" + bytes(self.length - 1)
        data = write_elements(ground, ground.split(E.parts(element)[0][0])[::-1])
        return bytes([data[0] | 0x80 | 0x20 * sign_of(E, element)]) + data[1:]

    def parse(self, data: bytes) -> bytes:
        E = self.equation
        if data[0] & 0x40:
            return E.group.identity
        x = b"".join(read_elements(E.field.ground, bytes([data[0] & 0x1F]) + data[1:])[::-1])
        return point_above(E, x, data[0] >> 5 & 1)


class MumfordCodec(Codec):
    """One byte for deg u, the rank of v, then the g low coefficients of u.

    The rank is among all the v that fit u, ordered by number from the top coefficient down.
    """

    def __init__(self, equation: Equation, factor: Any) -> None:
        self.equation, self._factor = equation, factor
        self._rank_length = (equation.genus + 7) // 8
        self.length = 1 + self._rank_length + equation.genus * field_length(equation.field)

    def _elements_with(self, u: list[bytes]) -> list[bytes]:
        """Each irreducible factor of u carries a place and its opposite: choose one."""
        E, group = self.equation, self.equation.group
        elements = [group.identity]
        for factor, multiplicity in self._factor([*u, E.field.one]):
            K = E.field.extension(factor[:-1]) if len(factor) > 2 else E.field
            ordinates = E.over(K).ordinates(K.generator if len(factor) > 2 else K.neg(factor[0]))
            places = {
                E.multiply(E.element(factor[:-1], E.field.split(y)), multiplicity)
                for y in ordinates
            }
            elements = [group.add(D, place) for D in elements for place in places]
        return sorted(
            (D for D in elements if E.parts(D)[0] == u),
            key=lambda D: write_elements(E.field, E.parts(D)[1][::-1]),
        )

    def encode(self, element: bytes) -> bytes:
        E = self.equation
        u = E.parts(element)[0]
        rank = self._elements_with(u).index(element).to_bytes(self._rank_length)
        return (
            bytes([len(u)])
            + rank
            + write_elements(E.field, u + [E.field.zero] * (E.genus - len(u)))
        )

    def parse(self, data: bytes) -> bytes:
        start = 1 + self._rank_length
        elements = self._elements_with(read_elements(self.equation.field, data[start:])[: data[0]])
        if (rank := int.from_bytes(data[1:start])) >= len(elements):
            raise ValueError("the bytes decompress to no divisor of the curve")
        return elements[rank]


def factor_binary_quadratic(F: Arithmetic, u: list[bytes]) -> list[tuple[list[bytes], int]]:
    """The factors of a monic u of degree at most 2 in characteristic 2, with multiplicities."""
    if len(u) < 3:
        return [(u, 1)] * (len(u) - 1)
    root = solve_quadratic(F, u[1], u[0])
    if root is None:
        return [(u, 1)]
    return (
        [([root, F.one], 2)]
        if u[1] == F.zero
        else [([x, F.one], 1) for x in (root, F.add(root, u[1]))]
    )
