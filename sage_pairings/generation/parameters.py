"""The numbers that a search finds, and the step from them to a curve that pairs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..curves.errors import DegenerateCurveError
from ..curves.pairing_curve import PairingCurve
from .cm import MAX_CLASS_NUMBER, cm_curve
from .search import SearchError

MAX_P_BITS = 4096
MAX_K = 64


class Parameters(NamedTuple):
    """A curve over GF(p) with trace t and CM by D has a subgroup of order r and degree k."""

    p: int
    t: int
    r: int
    k: int
    D: int | None

    def curve(self, max_class_number: Any = MAX_CLASS_NUMBER) -> PairingCurve:
        """The curve with these numbers, by the CM method."""
        E = cm_curve(self.p, self.t, D=self.D, max_class_number=max_class_number)
        return PairingCurve(E, self.r, self.p + 1 - self.t)


def first_curve(
    found: Iterator[Parameters], failure: str, max_class_number: Any = MAX_CLASS_NUMBER
) -> PairingCurve:
    """The first of these curves whose pairing is not degenerate."""
    for parameters in found:
        try:
            return parameters.curve(max_class_number)
        except DegenerateCurveError:
            continue
    raise SearchError(failure)
