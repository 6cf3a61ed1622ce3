"""Elements of G1 and G2 as Sage points over the extension field, and back."""

from typing import Any

from ..pairings.setting import Setting
from .sage_curves import SageCurve


def lift(s: Setting, whole: SageCurve, words: bytes, second: bool) -> Any:
    """An element of G1, or with ``second`` one of G2, which is then untwisted or distorted."""
    if s.genus == 1:
        return whole.to_sage(s.embed(words) if second else s.whole.lift(words, s.curve))
    low, v_words = s.curve.parts(words)
    u, v = whole.polynomial([*low, s.base.one]), whole.polynomial(v_words)
    if second and s.distortion:
        c = [whole.element(s.tower.pack(s.top, numbers)) for numbers in s.distortion]
        x = (u.parent().gen() - c[0]) / c[1]
        u = u.parent()(u(x)).monic()
        v = (c[2] + c[3] * x + c[4] * x**2 + c[5] * v(x)) % u
    return whole.divisor(u, v)


def lower(s: Setting, words: bytes, second: bool) -> bytes:
    """The inverse of ``lift`` on an elliptic curve, for a point over the top field."""
    top, curve = s.top, s.second if second else s.curve
    coordinates = sum(s.whole.parts(words), [])
    if not coordinates:
        return curve.group.identity
    x, y = coordinates
    if second and s.distortion:
        c = [s.tower.pack(top, numbers) for numbers in s.distortion]
        x = top.div(top.sub(x, c[0]), c[1])
        y = top.div(top.sub(y, top.add(c[2], top.mul(c[3], x))), c[5])
    elif second:
        x, y = top.mul(x, s.omega_power(-2)), top.mul(y, s.omega_power(-3))
    size = curve.field.size
    if any(a[size:].strip(b"\0") for a in (x, y)):
        raise ValueError(
            f"the point is on the curve, but not in the image of {'G2' if second else 'G1'}"
        )
    return curve.point(x[:size], y[:size])
