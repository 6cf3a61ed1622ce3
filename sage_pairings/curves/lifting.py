"""Elements of G1 and G2 as Sage points over the extension field, and back."""

from typing import Any

from ..pairings.equations import Equation, weight
from ..pairings.setting import Setting
from .sage_curves import SageCurve


def _substitute(u: Any, v: Any, x: Any) -> tuple[Any, Any]:
    return u.parent()(u(x)).monic(), u.parent()(v(x))


def _distortion(s: Setting, whole: SageCurve) -> list[Any]:
    return [whole.element(s.tower.pack(s.top, numbers)) for numbers in s.distortion or ()]


def lift(s: Setting, whole: SageCurve, words: bytes, second: bool) -> Any:
    """An element of G1, or with ``second`` one of G2, which is then untwisted or distorted."""
    if s.genus == 1:
        return whole.to_sage(s.embed(words) if second else s.whole.lift(words, s.curve))
    low, v_words = s.curve.parts(words)
    u, v = whole.polynomial([*low, s.base.one]), whole.polynomial(v_words)
    if second:
        c = _distortion(s, whole)
        x = (u.parent().gen() - c[0]) / c[1]
        u, v = _substitute(u, v, x)
        v = u.parent()(c[2] + c[3] * x + c[4] * x**2 + c[5] * v) % u
    return whole.divisor(u, v)


def _undistorted(s: Setting, whole: SageCurve, words: bytes) -> bytes:
    low, v_words = s.whole.parts(words)
    u, v = whole.polynomial([*low, s.top.one]), whole.polynomial(v_words)
    c, x = _distortion(s, whole), u.parent().gen()
    if s.genus == 1:  # the point (x, y) is the divisor (X - x, y)
        u = x - u[0]
    u, v = _substitute(u, v, c[0] + c[1] * x)
    v = (v - c[2] - c[3] * x - c[4] * x**2) % u * ~c[5]
    first = [-u[0]] if s.genus == 1 else u.list()[:-1]
    return s.whole.element(*([whole.coordinate(a) for a in part] for part in (first, v.list())))


def _descended(s: Setting, curve: Equation, words: bytes) -> bytes | None:
    """The element of a curve over a lower level with the same coordinates, if they lie there."""
    size, parts = curve.field.size, s.whole.parts(words)
    if any(a[size:].strip(b"\0") for part in parts for a in part):
        return None
    return curve.element(*([a[:size] for a in part] for part in parts))


def lower(s: Setting, whole: SageCurve, point: Any, second: bool) -> bytes:
    """The inverse of ``lift``. Where G2 is G1, it takes the point distorted or not."""
    words = whole.from_sage(point)
    if words is None:
        raise ValueError("the element is over a field that does not belong to this curve")
    if second and s.distortion:
        found = _descended(s, s.curve, words) or _descended(
            s, s.curve, _undistorted(s, whole, words)
        )
    elif second and weight(words):
        (x,), (y,) = s.whole.parts(words)
        x, y = s.top.mul(x, s.omega_power(-2)), s.top.mul(y, s.omega_power(-3))
        found = _descended(s, s.second, s.whole.point(x, y))
    else:
        found = _descended(s, s.second if second else s.curve, words)
    if found is None:
        raise ValueError(f"the element is on the curve, but not in the image of G{1 + second}")
    return found
