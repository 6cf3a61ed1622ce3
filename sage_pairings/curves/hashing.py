"""The input to hashing, and the maps of Scott's section 2, which never have to try again."""

from typing import Any

from ..fields.roots import Draw
from .subgroups import Subgroup


def as_bytes(data: Any, name: str) -> bytes:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"{name} must be bytes, not {type(data).__name__}; encode text first")
    return bytes(data)


def seed(label: str, message: Any, dst: Any) -> bytes:
    """An injective encoding of the three."""
    parts = (
        b"sage-pairings " + label.encode(),
        as_bytes(dst, "dst"),
        as_bytes(message, "the message"),
    )
    return b"".join(len(part).to_bytes(8) + part for part in parts)


def without_retries(subgroup: Subgroup, draw: Draw) -> bytes:
    """On y^2 = x^3 + Ax one of x and -x lifts; on y^2 = x^3 + B every y has one cube root."""
    s, E = subgroup.setting, subgroup.equation
    F = E.field
    if not s.distortion or not E.is_short:
        raise ValueError(
            "method 'scott' needs y^2 = x^3 + Ax with p = 3 mod 4, "
            "or y^2 = x^3 + B with p = 2 mod 3"
        )
    while True:  # again only if the cofactor kills the point
        a = F.from_number(draw(F.order))
        if s.f[1]:
            x = a if E.ordinates(a) else F.neg(a)
            point = E.point(x, E.ordinates(x)[draw(2)])
        else:
            point = E.point(F.power(F.sub(F.mul(a, a), E.f[0]), (2 * F.p - 1) // 3), a)
        if (element := subgroup.project(point)) != subgroup.identity:
            return element
