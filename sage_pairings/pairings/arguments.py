"""Checking what users pass: integers, and pairs of Sage's points."""

from operator import index
from typing import Any

from .._sage import ZZ, EllipticCurvePoint


def integer(value: Any, name: str, least: int | None = None) -> int:
    """A Python or Sage integer as an ``int``."""
    try:
        n = index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if least is not None and n < least:
        raise ValueError(f"{name} must be at least {least}, not {ZZ(n)}")
    return n


def is_point(P: Any) -> bool:
    return isinstance(P, EllipticCurvePoint)


def is_divisor(D: Any) -> bool:
    """Whether D is an element of one of Sage's hyperelliptic Jacobians."""
    return any("hyperelliptic_curves.jacobian_morphism" in c.__module__ for c in type(D).__mro__)


def on_one_curve(P: Any, Q: Any) -> tuple[Any, Any]:
    """The two points on the curve over the larger of their fields."""
    for name, point in (("P", P), ("Q", Q)):
        if not is_point(point):
            raise TypeError(
                f"{name} must be a point of an elliptic curve over a field, not {point!r}"
            )
        if not point.curve().base_ring().is_finite():
            raise ValueError(f"{name} must be over a finite field, not {point.curve().base_ring()}")
    if P.curve() is Q.curve():
        return P, Q
    small, large = sorted((P.curve(), Q.curve()), key=lambda E: E.base_ring().order())
    F, K = small.base_ring(), large.base_ring()
    if F.characteristic() != K.characteristic() or not (
        F.order() == F.characteristic() or K.has_coerce_map_from(F)
    ):
        raise ValueError(f"Sage knows no embedding of {F} in {K}: map both points to one field")

    def lift(a: Any) -> Any:
        return K(int(a)) if F.order() == F.characteristic() else K(a)

    if tuple(map(lift, small.a_invariants())) != large.a_invariants():
        raise ValueError("P and Q must lie on one curve")
    P, Q = (
        A if A.curve() is large else large.point([lift(c) for c in A], check=False) for A in (P, Q)
    )
    return P, Q
